#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/signature/lookup.h"

// A site is a place in a case on which a verdict is due. Finding the sites takes only name
// lookup, so the model and the reference answer the same list of questions. Which of a site's
// candidates is meant is a rule, and so for each of them to decide.
namespace wrtcheck::ast {

// The declarations that lookup finds for a name. Sites share the list, since overloads can be many.
class Candidates {
 public:
  explicit Candidates(std::vector<DeclRef> found = {})
      : found_(std::make_shared<const std::vector<DeclRef>>(std::move(found))) {}

  [[nodiscard]] auto begin() const { return found_->begin(); }
  [[nodiscard]] auto end() const { return found_->end(); }
  [[nodiscard]] bool empty() const { return found_->empty(); }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(found_->size()); }
  [[nodiscard]] const DeclRef& front() const { return found_->front(); }
  [[nodiscard]] const DeclRef& operator[](std::size_t position) const {
    return found_->at(position);
  }

 private:
  std::shared_ptr<const std::vector<DeclRef>> found_;
};

// `@differentiable` on the site's declaration, or on one of its accessors.
struct AttributeSite {
  const DifferentiableAttribute* attribute;
  const Accessor* accessor = nullptr;
};

// `@derivative` or `@transpose` on the site's declaration.
struct RegistrationSite {
  const RegistrationAttribute* attribute;
  Candidates candidates = Candidates();  // Everything in scope with that name and those labels.
  bool mayBeImported = false;            // The original could also be one that cannot be seen.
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
  std::optional<Type> from{};  // The declared type of a FunctionReference or a Value, canonical.
  std::optional<ParameterType> parameter{};  // As written, if the Value is one.
  const Decl* function = nullptr;            // What a FunctionReference names.
  bool throughType = false;                  // It is named as `Type.member`.
};

// The site's declaration is an `override` or a requirement, and inherits a `@differentiable` name.
struct OverrideSite {
  Candidates candidates;  // The inherited members with its name and labels, nearest first.
};

// The clause of the site's declaration leads to a protocol with this `@differentiable` requirement.
struct WitnessSite {
  DeclRef requirement;
  Candidates
      candidates;  // With that name and those labels: of the type, its superclasses, its protocols.
};

// The site's declaration repeats a name and labels, and a differentiable function type is involved.
struct OverloadSite {
  Candidates candidates;  // All that have them, in source order, itself included.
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

// Whether `type` has a `@differentiable` function type anywhere in it.
[[nodiscard]] bool mentionsDifferentiable(const Type& type);

// In source order.
[[nodiscard]] std::vector<Site> findSites(const Lookup& lookup);

}  // namespace wrtcheck::ast
