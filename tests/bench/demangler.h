#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace wrtcheck::harness {

// Symbols for each CPU-second; 0 for what was not measured.
struct DemanglerRates {
  double ours = 0;
  double swift = 0;
};

// Ours against that of the toolchain in `folder`, on the symbols of generated cases. Running the
// benchmarks fills in `rates`.
void addDemanglerBenchmarks(const std::optional<std::filesystem::path>& folder,
                            DemanglerRates& rates);

// One line, or nothing if ours was not measured.
[[nodiscard]] std::string describe(const DemanglerRates& rates);

}  // namespace wrtcheck::harness
