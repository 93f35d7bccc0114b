#include "tests/bench/campaign.h"

#include <fmt/ranges.h>

#include <unordered_set>

#include "generators/program/grammar/programs.h"
#include "generators/signature/seeded.h"
#include "harness/findings/store.h"
#include "harness/subjects/program/program_case.h"
#include "model/syntax/printer.h"
#include "oracles/swift/scratch.h"
#include "tests/bench/measure.h"

namespace wrtcheck::harness {
namespace {

using checks::Check;

constexpr int soloCases = 40;
constexpr std::size_t judgedCases = 20'000;

struct Mix {
  std::string name;
  std::vector<Check> checks;
  std::uint64_t cases;
};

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

// A sample of the campaign's cases.
double checkEachAlone(benchmark::State& state, const Target& target, Judges& judges,
                      const Mix& mix) {
  std::uint64_t taken = 0;
  return measure(state, [&] {
    const std::uint64_t number = ++taken * (mix.cases / soloCases - 1);
    std::vector<Check> checks = mix.checks;
    if (std::erase(checks, Check::Gradient) > 0) {
      const auto program = std::make_shared<ProgramCase>(generators::generateProgram(1, number));
      benchmark::DoNotOptimize(target.programs->examineAlone(program, Check::Gradient));
    }
    std::erase_if(checks, [&](Check each) { return taken % oneCaseIn(each) != 0; });
    const CasePtr signature = generatedCase(generators::generate(1, number), judges);
    benchmark::DoNotOptimize(target.signatures->examine({{signature}}, checks, {}));
    return 1;
  });
}

double judgeDistinctCases(benchmark::State& state) {
  const generators::Policy policy;
  std::vector<ast::Case> cases;
  std::unordered_set<std::string> seen;
  for (std::uint64_t number = 0; cases.size() < judgedCases; ++number) {
    ast::Case next = generators::generate(1, number, policy);
    if (seen.insert(syntax::print(next)).second) cases.push_back(std::move(next));
  }
  return measure(state, [&] {
    Judges judges;  // With nothing cached.
    for (ast::Case& each : cases)
      benchmark::DoNotOptimize(generatedCase(std::move(each), judges)->reaches(Check::Compile));
    return cases.size();
  });
}

}  // namespace

void addCampaignBenchmarks(const Target* target, Judges& judges, CampaignResults& results) {
  add("model_and_reference", 1, [&](auto& state) { results.judged = judgeDistinctCases(state); });
  for (const std::uint64_t cases : {100'000, 1'000'000}) {
    add(fmt::format("memory/{}", cases).c_str(), 1, [&results, cases](auto& state) {
      results.peakBytesByCases[cases] =
          runProgram(state, {"--no-toolchain", "--jobs", "2", "--cases", std::to_string(cases)})
              .peakBytes;
    });
  }
  if (target == nullptr) return;
  for (const Mix& mix :
       {Mix{"legality", {Check::Legality}, 20'000}, Mix{"gradient", {Check::Gradient}, 600},
        Mix{"default", checks::allChecks(), 600}}) {
    add((mix.name + "/batched").c_str(), 1, [&results, target, mix](auto& state) {
      std::vector<std::string_view> names;
      for (const Check check : mix.checks) names.push_back(name(check));
      results.batched[mix.name] = runProgram(
          state, {"--toolchain", target->compiler->toolchain().folder, "--jobs", "1", "--checks",
                  fmt::format("{}", fmt::join(names, ",")), "--cases", std::to_string(mix.cases)});
    });
    add((mix.name + "/alone").c_str(), soloCases, [&results, &judges, target, mix](auto& state) {
      results.alone[mix.name] = checkEachAlone(state, *target, judges, mix);
    });
  }
}

std::string describe(const CampaignResults& results) {
  std::string text;
  if (results.judged > 0)
    text += fmt::format("model and reference: {:.0f} cases per CPU-second\n", results.judged);
  for (const auto& [mix, run] : results.batched) {
    const double rate = static_cast<double>(run.tally.cases) / run.cpuSeconds;
    text += fmt::format("{}: {:.1f} cases per CPU-second", mix, rate);
    if (const auto alone = results.alone.find(mix); alone != results.alone.end())
      text += fmt::format(", {:.1f} times one case at a time", rate / alone->second);
    text += fmt::format(
        "; {:.0f}% of the time is wrtcheck's own, and {:.0f}% of the rest is in batches that "
        "succeed\n",
        100 * run.ownCpuSeconds / run.cpuSeconds,
        100 * run.batchCpuSeconds / (run.cpuSeconds - run.ownCpuSeconds));
  }
  for (const auto& [cases, bytes] : results.peakBytesByCases) {
    text += fmt::format("peak memory in {} cases without a toolchain: {:.0f} MB\n", cases,
                        static_cast<double>(bytes) / 1e6);
  }
  return text;
}

}  // namespace wrtcheck::harness
