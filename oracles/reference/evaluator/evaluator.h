#pragma once

#include <vector>

#include "model/program/tree.h"
#include "oracles/reference/evaluator/dual.h"

namespace wrtcheck::reference {

struct Evaluation {
  double value = 0;
  std::vector<double> partials{};  // For each leaf of the inputs, times the probe's seed.
};

// Runs the probe of a valid program, in forward mode. Throws Discarded.
[[nodiscard]] Evaluation evaluate(const program::Program& program);

}  // namespace wrtcheck::reference
