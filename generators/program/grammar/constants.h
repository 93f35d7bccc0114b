#pragma once

#include "generators/program/grammar/draft.h"

// Expressions that a derivative does not flow through.
namespace wrtcheck::generators::programs {

// Of a type that has literals, or of a vector.
Expression drawLiteral(Draft& draft, const Type& type);
// Literals and function values, put together.
Expression drawData(Draft& draft, const Type& type);
Expression drawConstant(Draft& draft, const Type& type);
// Never negative.
Expression drawInteger(Draft& draft);
Expression drawCondition(Draft& draft);

[[nodiscard]] Expression lessOf(Expression left, Expression right);

}  // namespace wrtcheck::generators::programs
