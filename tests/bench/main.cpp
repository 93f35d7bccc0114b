#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "tests/bench/campaign.h"
#include "tests/bench/demangler.h"
#include "tests/bench/reduction.h"

namespace wrtcheck::harness {
namespace {

// Takes the toolchain's folder as its one argument besides those of Google Benchmark.
void runBenchmarks(const std::vector<std::string>& arguments) {
  const auto folder = arguments.empty() ? swift::toolchainFolderOnPath()
                                        : swift::toolchainFolder(arguments.front());
  if (arguments.size() > 1 || (!arguments.empty() && !folder)) {
    throw std::invalid_argument("usage: wrtcheck-bench [TOOLCHAIN] [--benchmark_...]");
  }
  const swift::StopFlag stop{false};
  Judges judges;
  const std::vector<Target> toolchains =
      folder ? openToolchains({*folder}, {swift::Seconds(60), stop}, judges)
             : std::vector<Target>{};
  if (!folder) fmt::print("There is no swiftc on PATH, so no compiler is measured.\n");

  CampaignResults campaigns;
  addCampaignBenchmarks(folder ? &toolchains.front() : nullptr, judges, campaigns);
  DemanglerRates demanglers;
  addDemanglerBenchmarks(folder, demanglers);
  Reductions reductions;
  addReductionBenchmarks(folder, reductions);
  benchmark::RunSpecifiedBenchmarks();
  fmt::print("{}", describe(campaigns) + describe(demanglers) + describe(reductions));
}

}  // namespace
}  // namespace wrtcheck::harness

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  try {
    wrtcheck::harness::runBenchmarks({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "wrtcheck-bench: {}\n", error.what());
    return 1;
  }
}
