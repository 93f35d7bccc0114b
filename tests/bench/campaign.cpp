#include "tests/bench/campaign.h"

#include <fmt/format.h>

#include "generators/program/grammar/programs.h"
#include "generators/signature/seeded.h"
#include "harness/findings/store.h"
#include "harness/gradients/experiment.h"
#include "model/program/validity.h"
#include "oracles/reference/evaluator/dual.h"
#include "oracles/swift/scratch.h"
#include "tests/bench/measure.h"

namespace wrtcheck::harness {
namespace {

constexpr std::uint64_t mixedCases = 1200;
constexpr int soloMixedCases = 40;
constexpr double mixTarget = 20;
constexpr double ownPercentTarget = 10;
constexpr double twoJobsTarget = 1.8;
constexpr double megabytesTarget = 300;

Summary runProgram(benchmark::State& state, std::vector<std::string> arguments) {
  const swift::ScratchFolder folder;
  const swift::StopFlag stop{false};
  arguments.insert(arguments.begin(), {"run", "--seed", "1", "--out", "out", "--no-reduce"});
  Summary summary;
  measure(state, [&] {
    const swift::ProcessResult result = swift::runProcess(
        {WRTCHECK_PROGRAM, arguments, folder.path(), {}, {.time = std::chrono::hours(2)}}, stop);
    if (result.ending != swift::ProcessResult::Ending::Exited || result.code > 1)
      throw std::runtime_error("a campaign has failed: " + result.err);
    summary = loadResults(folder.path() / "out").summary;
    return summary.tally.cases;
  });
  return summary;
}

double checkEachAlone(benchmark::State& state, ToolchainTarget& target) {
  const generators::Policy policy;
  Judges judges;
  std::vector<checks::Check> checks = checks::allChecks();
  std::erase(checks, checks::Check::Gradient);
  std::uint64_t number = 0;
  return measure(state, [&] {
    number += mixedCases / soloMixedCases;
    const auto specimen = judges.prepare(Program(generators::generate(1, number, policy)));
    benchmark::DoNotOptimize(target.examine({specimen}, checks, judges, {.sample = true}));
    const program::Program tree = generators::generateProgram(1, number);
    try {
      const Experiment experiment(tree, validate(tree));
      benchmark::DoNotOptimize(target.runAlone(standalone(experiment), experiment.expected));
    } catch (const reference::Discarded&) {
      return 1;
    }
    return 1;
  });
}

}  // namespace

void addCampaignBenchmarks(ToolchainTarget* target, CampaignResults& results) {
  for (const std::uint64_t cases : {100'000, 1'000'000}) {
    add(fmt::format("memory/{}", cases).c_str(), 1, [&results, cases](auto& state) {
      results.peakBytesByCases[cases] =
          runProgram(state, {"--no-toolchain", "--jobs", "2", "--cases", std::to_string(cases)})
              .peakBytes;
    });
  }
  if (target == nullptr) return;
  for (const unsigned jobs : {1, 2}) {
    add(fmt::format("default_mix/jobs:{}", jobs).c_str(), 1, [&results, target, jobs](auto& state) {
      results.byJobs[jobs] =
          runProgram(state, {"--toolchain", target->compiler().toolchain().folder, "--jobs",
                             std::to_string(jobs), "--cases", std::to_string(mixedCases)});
    });
  }
  add("default_mix_one_process_per_case", soloMixedCases,
      [&results, target](auto& state) { results.alone = checkEachAlone(state, *target); });
}

std::string describe(const CampaignResults& results) {
  std::string text;
  if (!results.byJobs.empty()) {
    const Summary& run = results.byJobs.begin()->second;
    const double rate = static_cast<double>(run.tally.cases) / run.cpuSeconds;
    if (results.alone > 0) {
      text += fmt::format(
          "default checks: {:.1f} cases per CPU-second in a campaign, {:.2f} one at a time: {:.1f} "
          "times (target {}: {})\n",
          rate, results.alone, rate / results.alone, mixTarget,
          against(rate / results.alone, mixTarget));
    }
    const double percent = 100 * run.ownCpuSeconds / run.cpuSeconds;
    text +=
        fmt::format("wrtcheck's own part of that campaign's CPU time: {:.1f}% (target {}%: {})\n",
                    percent, ownPercentTarget, against(ownPercentTarget, percent));
  }
  if (results.byJobs.size() == 2) {
    const double gain = results.byJobs.at(1).seconds / results.byJobs.at(2).seconds;
    text += fmt::format("2 jobs against 1: {:.2f} times (target {}: {})\n", gain, twoJobsTarget,
                        against(gain, twoJobsTarget));
  }
  for (const auto& [cases, bytes] : results.peakBytesByCases) {
    const double megabytes = static_cast<double>(bytes) / 1e6;
    text += fmt::format("peak memory in {} cases without a toolchain: {:.0f} MB (target {}: {})\n",
                        cases, megabytes, megabytesTarget, against(megabytesTarget, megabytes));
  }
  return text;
}

}  // namespace wrtcheck::harness
