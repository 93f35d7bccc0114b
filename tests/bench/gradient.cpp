#include "tests/bench/gradient.h"

#include <fmt/format.h>

#include "generators/program/grammar/programs.h"
#include "harness/gradients/forecast.h"
#include "harness/gradients/runner.h"
#include "model/program/validity.h"
#include "oracles/reference/evaluator/dual.h"
#include "tests/bench/measure.h"

namespace wrtcheck::harness {
namespace {

constexpr std::uint64_t programsInBlock = 600;
constexpr int programBlocks = 2;
constexpr int soloPrograms = 60;
constexpr double gradientTarget = 15;

void addProgram(std::vector<Experiment>& experiments, std::uint64_t number) {
  program::Program tree = generators::generateProgram(1, number);
  const program::Features features = validate(tree);
  try {
    experiments.emplace_back(std::move(tree), features);
  } catch (const reference::Discarded&) {
    return;
  }
}

// From generating a program to its result, crashes and refusals included.
double runBatched(benchmark::State& state, ToolchainTarget& target) {
  Runner runner(target);
  Forecast forecast;
  std::uint64_t number = 0;
  return measure(state, [&] {
    std::vector<Experiment> block;
    for (std::uint64_t i = 0; i < programsInBlock; ++i) addProgram(block, number++);
    std::vector<const Experiment*> experiments;
    experiments.reserve(block.size());
    for (const Experiment& each : block) experiments.push_back(&each);
    const std::vector<checks::Result> results =
        runner.examine(experiments, {forecast.plan(experiments)});
    for (std::size_t i = 0; i < block.size(); ++i) forecast.record(block[i].features, results[i]);
    return block.size();
  });
}

// A sample from the same swarm blocks.
double runAlone(benchmark::State& state, ToolchainTarget& target) {
  std::uint64_t number = 0;
  return measure(state, [&] {
    std::vector<Experiment> one;
    addProgram(one, number);
    number += programsInBlock * programBlocks / soloPrograms;
    for (const Experiment& each : one)
      benchmark::DoNotOptimize(target.runAlone(standalone(each), each.expected));
    return one.size();
  });
}

}  // namespace

void addGradientBenchmarks(ToolchainTarget& target, GradientRates& rates) {
  add("gradient_batched", programBlocks,
      [&](auto& state) { rates.batched = runBatched(state, target); });
  add("gradient_one_program_per_case", soloPrograms,
      [&](auto& state) { rates.alone = runAlone(state, target); });
}

std::string describe(const GradientRates& rates) {
  if (rates.batched == 0 || rates.alone == 0) return {};
  const double ratio = rates.batched / rates.alone;
  return fmt::format(
      "gradient: {:.1f} cases per CPU-second in batches, {:.2f} with one program per case: {:.1f} "
      "times (target {:.0f}: {})\n",
      rates.batched, rates.alone, ratio, gradientTarget, against(ratio, gradientTarget));
}

}  // namespace wrtcheck::harness
