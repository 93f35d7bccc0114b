#pragma once

#include <optional>
#include <string>
#include <vector>

#include "oracles/reference/environment.h"

// Tangent types. Each function takes and returns reduced types, and may throw Undecidable.
namespace wrtcheck::reference {

// The tangent of a tuple, or of a type that conforms to Differentiable.
[[nodiscard]] std::optional<ast::Type> tangentOf(const Environment& environment,
                                                 const ast::Type& type);
[[nodiscard]] bool hasTangent(const Environment& environment, const ast::Type& type);
[[nodiscard]] bool isOwnTangent(const Environment& environment, const ast::Type& type);

// `TangentVector` of a concrete type for which the case declares none: the library's, or the
// synthesized one. An UnknownType if there is neither.
[[nodiscard]] ast::Type impliedTangent(const Environment& environment, const ast::Type& type);

struct Field {
  std::string name;
  ast::Type type;
  bool operator==(const Field&) const = default;
};

// The stored instance properties of a declared struct or class.
[[nodiscard]] std::vector<Field> storedFields(const Environment& environment,
                                              const ast::Type& type);
// The stored properties of the tangent that the compiler synthesizes for `type`.
[[nodiscard]] std::vector<Field> tangentFields(const Environment& environment,
                                               const ast::Type& type);

}  // namespace wrtcheck::reference
