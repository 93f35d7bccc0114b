#pragma once

#include "generators/signature/grammar/attributes.h"

namespace wrtcheck::generators {

enum class MapKind : std::uint8_t { Pullback, Differential };

// A function as its derivative sees it.
struct Differentiated {
  Draft draft;
  WrtSelection wrt{};
  ast::Type self{};
  bool mutatesSelf = false;
  bool resultConforms = true;  // Or is a tuple of types that do.
};

// The differential or pullback that the grammar expects to be right, with `X.TangentVector` for
// each tangent. Like a Standing, it only steers: a wrong guess is one more near miss.
[[nodiscard]] ast::FunctionType guessLinearMap(const Support& support,
                                               const Differentiated& function, MapKind kind);

}  // namespace wrtcheck::generators
