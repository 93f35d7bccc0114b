#pragma once

#include <vector>

#include "model/program/tree.h"
#include "oracles/reference/evaluator/dual.h"

namespace wrtcheck::reference {

struct Evaluation {
  double value = 0;
  // For each leaf of the inputs: times the probe's seed, and after its steps and its move.
  std::vector<double> partials{};
  std::optional<double> along{};  // The square of the gradient, which a differential has to give.
};

// Runs the probe of a valid program, in forward mode. Throws Discarded.
[[nodiscard]] Evaluation evaluate(const program::Program& program);

}  // namespace wrtcheck::reference
