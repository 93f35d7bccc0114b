#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <unordered_set>

#include "generators/signature/seeded.h"
#include "harness/targets/toolchain_target.h"
#include "model/syntax/printer.h"
#include "tests/bench/campaign.h"
#include "tests/bench/demangler.h"
#include "tests/bench/gradient.h"
#include "tests/bench/measure.h"
#include "tests/bench/reduction.h"

namespace wrtcheck::harness {
namespace {

constexpr std::uint64_t seed = 1;
constexpr std::size_t blockSize = 4000;
constexpr int blocks = 3;
constexpr int soloCases = 40;
constexpr std::size_t judgedCases = 20'000;
constexpr double ratioTarget = 150;
constexpr double ceilingTarget = 70;
constexpr double judgingTarget = 2000;

// Cases for each CPU-second, ours and the compilers' together.
struct Rates {
  double batched = 0;
  double alone = 0;
  double judged = 0;
  double bare = 0;          // The compiler alone, on all the batches.
  double bareUnbroken = 0;  // Without those that it crashes on.
};

double judgeDistinctCases(benchmark::State& state) {
  const generators::Policy policy;
  std::vector<ast::Case> cases;
  std::unordered_set<std::string> seen;
  for (std::uint64_t number = 0; cases.size() < judgedCases; ++number) {
    ast::Case next = generators::generate(seed, number, policy);
    if (seen.insert(syntax::print(next)).second) cases.push_back(std::move(next));
  }
  return measure(state, [&] {
    Judges judges;  // With nothing cached.
    for (ast::Case& each : cases) {
      const auto specimen = judges.prepare(Program(std::move(each)));
      benchmark::DoNotOptimize(ast::firstConflict(specimen->intended, specimen->reference));
    }
    return cases.size();
  });
}

// From generating a case to its assessment, crashes included.
double checkLegality(benchmark::State& state, Target& target, std::size_t casesAtOnce) {
  const generators::Policy policy;
  Judges judges;
  std::uint64_t number = 0;
  return measure(state, [&] {
    Specimens specimens;
    while (specimens.size() < casesAtOnce) {
      specimens.push_back(judges.prepare(Program(generators::generate(seed, number++, policy))));
    }
    return target.examine(specimens, {checks::Check::Legality}, judges, {}).size();
  });
}

void checkLegalityInBatches(benchmark::State& state, ToolchainTarget& target, Rates& rates) {
  const Compiler::Effort before = target.compiler().effort()[swift::Stage::Typecheck];
  rates.batched = checkLegality(state, target, blockSize);
  const Compiler::Effort after = target.compiler().effort()[swift::Stage::Typecheck];
  const swift::Seconds spent = after.cpu - before.cpu;
  rates.bare = blocks * blockSize / spent.count();
  rates.bareUnbroken = blocks * blockSize / (spent - (after.lost - before.lost)).count();
}

void printRates(const Rates& rates, const Toolchains& toolchains) {
  if (rates.batched > 0 && rates.alone > 0) {
    const double ratio = rates.batched / rates.alone;
    fmt::print(
        "\nlegality on Swift {}: {:.0f} cases per CPU-second in batches, {:.1f} with one process "
        "per case: {:.0f} times (target {:.0f}: {})",
        toolchains.front()->label(), rates.batched, rates.alone, ratio, ratioTarget,
        against(ratio, ratioTarget));
  } else if (toolchains.empty()) {
    fmt::print("\nlegality: not measured, since there is no swiftc on PATH");
  }
  if (rates.bare > 0) {
    const double percent = 100 * rates.batched / rates.bare;
    fmt::print(
        "\nlegality against the bare compiler on the same batches, at {:.0f} cases per CPU-second: "
        "{:.0f}% (target {}%: {}). Without the batches that crash, it does {:.0f}",
        rates.bare, percent, ceilingTarget, against(percent, ceilingTarget), rates.bareUnbroken);
  }
  if (rates.judged > 0) {
    fmt::print(
        "\nmodel and reference: {:.0f} distinct cases a second on one core (target {:.0f}: {})",
        rates.judged, judgingTarget, against(rates.judged, judgingTarget));
  }
  fmt::print("\n");
}

// Takes the toolchain's folder as its one argument besides those of Google Benchmark.
void runBenchmarks(const std::vector<std::string>& arguments) {
  const auto folder = arguments.empty() ? swift::toolchainFolderOnPath()
                                        : swift::toolchainFolder(arguments.front());
  if (arguments.size() > 1 || (!arguments.empty() && !folder)) {
    throw std::invalid_argument("usage: wrtcheck-bench [TOOLCHAIN] [--benchmark_...]");
  }
  const swift::StopFlag stop{false};
  const Toolchains toolchains =
      folder ? openToolchains({*folder}, swift::Seconds(60), stop) : Toolchains{};

  Rates rates;
  add("model_and_reference", 1, [&](auto& state) { rates.judged = judgeDistinctCases(state); });
  if (folder) {
    ToolchainTarget& target = *toolchains.front();
    add("legality_batched", blocks,
        [&](auto& state) { checkLegalityInBatches(state, target, rates); });
    add("legality_one_process_per_case", soloCases,
        [&](auto& state) { rates.alone = checkLegality(state, target, 1); });
  }
  GradientRates gradients;
  if (folder) addGradientBenchmarks(*toolchains.front(), gradients);
  CampaignResults campaigns;
  addCampaignBenchmarks(folder ? toolchains.front().get() : nullptr, campaigns);
  DemanglerRates demanglers;
  addDemanglerBenchmarks(folder, demanglers);
  Reductions reductions;
  addReductionBenchmarks(folder, reductions);
  benchmark::RunSpecifiedBenchmarks();
  printRates(rates, toolchains);
  fmt::print("{}", describe(gradients) + describe(campaigns) + describe(demanglers) +
                       describe(reductions));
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
