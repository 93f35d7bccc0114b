#pragma once

#include "generators/program/grammar/draft.h"

// Types that need no declaration of their own, and the choice among all types.
namespace wrtcheck::generators::programs {

enum class Need : std::uint8_t {
  Anything,
  Conforming,  // To Differentiable.
  Plain,       // Without a derivative.
};

Type drawScalarType(Draft& draft);
// `depth` is how deeply it may be nested.
Type drawType(Draft& draft, Need need, unsigned depth);
Type drawTupleType(Draft& draft, unsigned depth);
Type drawFunctionType(Draft& draft, TypeKind kind = TypeKind::Differentiable);

// Whether it is a differentiable type that a program may give members.
[[nodiscard]] bool isExtensible(Draft& draft, const Type& type);

}  // namespace wrtcheck::generators::programs
