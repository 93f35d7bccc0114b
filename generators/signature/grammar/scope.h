#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "generators/signature/grammar/context.h"

namespace wrtcheck::generators {

// How firmly a type conforms, weakest first.
enum class Certainty : std::uint8_t {
  None,
  Assumed,     // By the `where` clause of the attribute, so not in the signature itself.
  Proven,      // `T.TangentVector` can be written.
  OwnTangent,  // And it equals `T`.
};

struct TypeVariable {
  ast::Type type;
  Certainty certainty;
  bool pinned = false;  // Tied to a class or a concrete type, which more bounds could contradict.
};

// The generic context of one declaration. Generic parameters are introduced when a type calls for
// one, so that none goes unused.
struct Scope {
  std::vector<TypeVariable> variables{};
  ast::Generics generics{};                 // Of the declaration itself.
  std::vector<ast::Requirement> assumed{};  // For the `where` clause of its attribute.
  bool isGeneric = false;                   // It or anything around it has generic parameters.
  bool mayIntroduce = true;
  bool mayAssume = true;
  bool mayExport = true;
  bool exported = false;  // It is public, so it cannot mention the internal support types.
};

// Bounds `subject`, a type variable of `scope`, so that it conforms at least as firmly as `wanted`.
void drawBound(Context& context, Scope& scope, const ast::Type& subject, Certainty wanted);

// A type variable that conforms at least as firmly as `wanted`, or for None does not conform.
// Empty if the scope has none and has no room for another.
[[nodiscard]] std::optional<ast::Type> drawVariable(Context& context, Scope& scope,
                                                    Certainty wanted);

// Adds a generic parameter without bounds.
ast::Type introduceParameter(Scope& scope);

}  // namespace wrtcheck::generators
