#include <fmt/format.h>

#include <algorithm>

#include "generators/program/grammar/programs.h"
#include "harness/engine/attribute.h"
#include "harness/engine/batch.h"
#include "harness/findings/store.h"
#include "harness/subjects/program/unit.h"
#include "harness/subjects/targets.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::harness {
namespace {

using Ending = checks::Observation::Ending;

// What the type checker says of each program that it does not accept.
std::map<std::size_t, checks::Observation> refusalsOf(swift::Compiler& compiler,
                                                      const Programs& programs) {
  const auto typeCheck = [&](const Group& group) {
    const Unit unit(programs, group, "unit");
    swift::Command command = unit.build().commands.at(0);
    std::ranges::replace(command, std::string("-c"), std::string("-typecheck"));
    Attempt attempt{
        {},
        compiler.observe(swift::Stage::Program, swift::recipeOf(unit.build().sources, {command}))};
    if (attempt.failure.ending == Ending::Accepted || group.size() == 1) {
      for (const std::size_t each : group) attempt.observed[each] = attempt.failure;
    } else if (!attempt.failure.errors.empty()) {
      attempt.suspect = unit.ownerOf(attempt.failure.errors.back().message.location);
    }
    return attempt;
  };
  Job job{{}, typeCheck, [](const auto& seen) { return seen.ending != Ending::Accepted; }};
  for (const ProgramPtr& each : programs) {
    const program::Settings& settings = each->tree().settings;
    job.members.push_back({settings.swift6 + 2U * settings.evolution + 4U * settings.builtin +
                           8U * settings.concurrency});
  }
  Planner planner({.startUp = 100, .largestBatch = 100, .casesPerStop = 100, .trustInHazards = 0});
  std::map<std::size_t, checks::Observation> refusals;
  const std::vector<Observed> observed = runInBatches(job, planner, never);
  for (std::size_t i = 0; i < observed.size(); ++i) {
    const checks::Observation seen = observed[i].observation.value_or(checks::Observation{});
    if (seen.ending != Ending::Accepted) refusals[i] = seen;
  }
  return refusals;
}

class GeneratedPrograms : public testing::RealSwift {
 protected:
  // A refusal passes only if the experiments of a campaign show it to be a known bug.
  void expectWellTyped(std::uint64_t usually,
                       const std::function<CasePtr(CasePtr, std::uint64_t)>& vary) {
    const char* wanted = std::getenv("PROGRAMS");
    const std::uint64_t total = wanted != nullptr ? std::stoull(wanted) : usually;
    Judges judges;
    const Target target = openToolchains({folder}, {testing::patience, stop}, judges).at(0);
    const std::vector<Finding> known = loadFindings(WRTCHECK_SOURCE_DIR "/corpus/findings");
    Attributor attributor(target, known);
    Programs programs;
    // The stride takes each program from another block of the swarm.
    for (std::uint64_t number = 0; programs.size() < total; number += 21) {
      const CasePtr made =
          vary(std::make_shared<ProgramCase>(generators::generateProgram(1, number)), number);
      program::Program tree = dynamic_cast<const ProgramCase&>(*made).tree();
      const program::Settings all = tree.settings;
      tree.settings = {.swift6 = all.swift6,
                       .evolution = all.evolution,
                       .builtin = all.builtin,
                       .forwardMode = all.forwardMode,
                       .math = true,
                       .concurrency = all.concurrency};
      if (tree.probe) tree.probe->checksSymbols = false;
      auto program = std::make_shared<const ProgramCase>(std::move(tree));
      if (program->reaches(checks::Check::Gradient)) programs.push_back(std::move(program));
    }
    const auto refusals = refusalsOf(*target.compiler, programs);
    for (const auto& [position, seen] : refusals) {
      const checks::Result result = checks::judgeGradient({}, seen);
      const Failure failure{programs[position], checks::Check::Gradient,
                            std::get<checks::Symptom>(result)};
      const Attribution attribution = attributor.attribute(failure, Size::AsFound);
      EXPECT_TRUE(std::holds_alternative<Known>(attribution))
          << seen.output << programs[position]->text();
    }
    fmt::print("{} of {} programs type-check\n", total - refusals.size(), total);
  }
};

TEST_F(GeneratedPrograms, TypeCheck) {
  expectWellTyped(200, [](CasePtr made, std::uint64_t /*number*/) { return made; });
}

// Otherwise reduction could slip from a bug of the compiler to a mistake of ours.
TEST_F(GeneratedPrograms, TypeCheckWhileTheyShrink) {
  expectWellTyped(60, [](CasePtr made, std::uint64_t number) {
    for (std::uint64_t step = 0; step <= number % 2; ++step) {
      const auto shrinks = made->shrinks({});
      if (!shrinks.empty()) made = shrinks[number % shrinks.size()].result;
    }
    return made;
  });
}

}  // namespace
}  // namespace wrtcheck::harness
