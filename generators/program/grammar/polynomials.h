#pragma once

#include "generators/program/grammar/draft.h"

// Bodies that are simple enough for the printer to write their pullbacks.
namespace wrtcheck::generators::programs {

// None if the signature allows none.
std::optional<Block> drawPolynomialBody(Draft& draft, const Function& function);

}  // namespace wrtcheck::generators::programs
