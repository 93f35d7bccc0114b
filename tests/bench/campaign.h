#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "harness/findings/summary.h"
#include "harness/targets/toolchain_target.h"

namespace wrtcheck::harness {

// What whole runs of the program have come to.
struct CampaignResults {
  std::map<unsigned, Summary> byJobs;  // With the default checks.
  double alone = 0;  // The same checks without batches, in cases for each CPU-second.
  std::map<std::uint64_t, std::uint64_t> peakBytesByCases;
};

// Running the benchmarks fills in `results`. Without a toolchain, only memory is measured.
void addCampaignBenchmarks(ToolchainTarget* target, CampaignResults& results);

// A line for each thing that was measured.
[[nodiscard]] std::string describe(const CampaignResults& results);

}  // namespace wrtcheck::harness
