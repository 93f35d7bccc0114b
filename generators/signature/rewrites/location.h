#pragma once

#include <cstddef>
#include <optional>
#include <variant>
#include <vector>

#include "model/signature/site.h"

// Where the places of a case are. All of this points into the case.
namespace wrtcheck::generators {

struct AtDeclaration {};

// `@differentiable`, `@derivative` or `@transpose`.
struct AtAttribute {
  const ast::Attribute* attribute;
  const ast::Accessor* accessor = nullptr;  // The one that it stands on, if any.
};

// Of the declaration itself.
struct AtParameter {
  std::size_t position;
};

struct AtFunctionType {
  ast::Type type;                   // As written.
  std::vector<ast::Type> around{};  // The types that it is written in, outermost first.
  std::size_t value = 0;            // Which of the declaration's valueTypes() holds it.
};

struct AtTypeParameter {
  AtFunctionType function;
  std::size_t position;
};

// The declaration implements a requirement that has this attribute.
struct AtWitness {
  ast::DeclRef requirement;
  AtAttribute attribute;
  ast::DeclRef conformance;  // The type or extension that states it.
};

struct AtOverride {
  ast::DeclRef overridden;
};

struct Location {
  ast::DeclRef declaration;
  std::variant<AtDeclaration, AtAttribute, AtParameter, AtFunctionType, AtTypeParameter,
               ast::ConversionSite, AtWitness, AtOverride>
      node;

  template <class Node>
  [[nodiscard]] const Node* as() const {
    return std::get_if<Node>(&node);
  }
};

// In the order of placesOf().
[[nodiscard]] std::vector<Location> locationsOf(const ast::Lookup& lookup);

// Those of `decl` and of its accessors.
[[nodiscard]] std::vector<AtAttribute> attributesOf(const ast::Decl& decl);

}  // namespace wrtcheck::generators
