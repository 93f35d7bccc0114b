#pragma once

#include <cstddef>
#include <vector>

#include "model/program/tree.h"

namespace wrtcheck::program {

// A number in the inputs of the probe. Each has a partial derivative.
struct Leaf {
  struct Step {
    const Expression* whole;
    std::size_t operand;
  };
  std::size_t input = 0;
  std::vector<Step> path{};
  const Expression* literal = nullptr;
};

// In the order in which they are written. Throws Invalid if an input is more than data.
[[nodiscard]] std::vector<Leaf> leavesOf(const Program& program);

// Whether the probe prints the function's value, before the partials.
[[nodiscard]] bool printsValue(const Probe& probe);
[[nodiscard]] bool takesSeed(const Probe& probe);

// How far a leaf is moved each way for a finite difference.
inline constexpr double differenceStep = 1.0 / 64;

}  // namespace wrtcheck::program
