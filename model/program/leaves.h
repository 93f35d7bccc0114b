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

// The tangent that a result is pulled back from, before it is multiplied by the probe's seed. Each
// number has a weight of its own, every optional a value, and every array two elements.
struct Cotangent {
  Type type;
  double weight = 1;  // Of a scalar.
  std::vector<Cotangent> parts{};
  FieldId field{};  // Of a part of a struct or a class.
};
[[nodiscard]] Cotangent cotangentOf(const Program& program, const Type& result);

// A program with functions of the C library rounds all that it prints to a multiple of this. Its
// answer is exact again, unless an error could tip the rounding.
inline constexpr double resolution = 1.0 / 64;
[[nodiscard]] bool usesMath(const Program& program);

// How far a leaf is moved each way for a finite difference.
inline constexpr double differenceStep = 1.0 / 64;

}  // namespace wrtcheck::program
