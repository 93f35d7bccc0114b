#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/signature/lookup.h"

// A site is a place in a case on which a verdict is due. Finding the sites takes only name
// lookup, so the model and the reference answer the same list of questions.
namespace wrtcheck::ast {

// `@differentiable` on the site's declaration, or on one of its accessors.
struct AttributeSite {
  const DifferentiableAttribute* attribute;
  const Accessor* accessor = nullptr;
};

// `@derivative` or `@transpose` on the site's declaration.
struct RegistrationSite {
  const RegistrationAttribute* attribute;
  std::vector<DeclRef> candidates{};  // Everything in scope with that name and those labels.
  bool mayBeImported = false;         // The original could also be one that cannot be seen.
};

// A function type with `@differentiable` or a `@noDerivative` parameter, or a MisplacedAttribute.
struct TypeSite {
  Type type;                 // As written.
  bool inSignature = false;  // Inside the parameters or result of a function, init or subscript.
  bool autoclosure = false;  // It is the type of an `@autoclosure` parameter.
};

// An initializer or a returned expression where either side has a differentiable function type.
struct ConversionSite {
  enum class Source : std::uint8_t { Closure, KeyPath, FunctionReference, Value, Unknown };
  enum class Use : std::uint8_t { Initializer, DefaultArgument, Return };
  Source source;
  Use use;
  Type to;                     // Canonical.
  std::optional<Type> from{};  // Canonical; for a FunctionReference or a Value.
  bool nonEscaping = false;    // The Value is a parameter of function type without `@escaping`.
};

// The site's declaration overrides, or restates in a protocol, ones that have `@differentiable`.
struct OverrideSite {
  std::vector<DeclRef> overridden;
};

// The site's declaration states a conformance, and this requirement of it has `@differentiable`.
struct WitnessSite {
  DeclRef requirement;
  std::optional<DeclRef> witness{};  // None if no single member plainly matches.
};

// The site's declaration has the signature of an earlier one, but for the differentiability of
// function types in it.
struct OverloadSite {
  DeclRef earlier;
};

struct Site {
  DeclRef place;  // The innermost declaration at or around the site.
  Origin origin;
  std::variant<AttributeSite, RegistrationSite, TypeSite, ConversionSite, OverrideSite, WitnessSite,
               OverloadSite>
      node;

  template <class Node>
  [[nodiscard]] const Node* as() const {
    return std::get_if<Node>(&node);
  }
};

// In source order.
[[nodiscard]] std::vector<Site> findSites(const Lookup& lookup);

}  // namespace wrtcheck::ast
