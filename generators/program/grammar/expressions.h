#pragma once

#include "generators/program/grammar/draft.h"

// Expressions that a derivative flows through.
namespace wrtcheck::generators::programs {

// `depth` is how deeply operations may be nested.
Expression drawValue(Draft& draft, const Type& type, unsigned depth);
// What the library makes of arrays.
MaybeExpression drawCollection(Draft& draft, const Type& type, unsigned depth);
// Adds to a scalar a multiple of each variable that nothing has read.
Expression withUnusedVariables(Draft& draft, Expression sum);
// Times a literal.
Expression scaled(Draft& draft, Expression value);

}  // namespace wrtcheck::generators::programs
