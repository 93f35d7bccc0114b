#pragma once

#include "generators/program/grammar/draft.h"

// Scalars that the library works out, and has derivatives of its own for.
namespace wrtcheck::generators::programs {

// A function of the C library, with arguments that are likely to be in its domain.
MaybeExpression drawMath(Draft& draft, const Type& type);
// `gradient(at:of:)`, in code that is differentiated itself.
MaybeExpression drawInnerGradient(Draft& draft, const Type& type);

}  // namespace wrtcheck::generators::programs
