#pragma once

#include <vector>

#include "model/program/math_function.h"
#include "oracles/reference/evaluator/dual.h"

namespace wrtcheck::reference {

// A function of the C library, with bounds on the errors of its value and derivative. They hold if
// the library and Swift's formula for the derivative are right to `libraryRoundings` roundings.
// Throws Discarded near a jump or a pole.
[[nodiscard]] Dual elementary(program::MathFunction function, const std::vector<Dual>& arguments);

inline constexpr double libraryRoundings = 32;

}  // namespace wrtcheck::reference
