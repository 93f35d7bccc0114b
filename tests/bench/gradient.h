#pragma once

#include <string>

#include "harness/targets/toolchain_target.h"

namespace wrtcheck::harness {

// Programs for each CPU-second; 0 for what was not measured.
struct GradientRates {
  double batched = 0;
  double alone = 0;
};

// Running the benchmarks fills in `rates`.
void addGradientBenchmarks(ToolchainTarget& target, GradientRates& rates);

// One line, or nothing if either was not measured.
[[nodiscard]] std::string describe(const GradientRates& rates);

}  // namespace wrtcheck::harness
