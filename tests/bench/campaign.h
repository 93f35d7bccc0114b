#pragma once

#include <map>
#include <string>

#include "harness/subjects/targets.h"

namespace wrtcheck::harness {

// What whole runs of the program have come to. Rates are in cases for each CPU-second.
struct CampaignResults {
  std::map<std::string, Summary> batched;  // By the name of the checks.
  std::map<std::string, double> alone;     // The same checks with one process for each case.
  std::map<std::uint64_t, std::uint64_t> peakBytesByCases;
  double judged = 0;  // By the model and the reference.
};

// Running the benchmarks fills in `results`. `target` is null if there is no toolchain.
void addCampaignBenchmarks(const Target* target, Judges& judges, CampaignResults& results);

// A line for each thing that was measured.
[[nodiscard]] std::string describe(const CampaignResults& results);

}  // namespace wrtcheck::harness
