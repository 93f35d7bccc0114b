#pragma once

#include "generators/program/grammar/draft.h"

// Values that are put together from their parts.
namespace wrtcheck::generators::programs {

using DrawPart = std::function<Expression(const Type&)>;

// None for a type without parts.
MaybeExpression drawCompound(Draft& draft, const Type& type, const DrawPart& part);

}  // namespace wrtcheck::generators::programs
