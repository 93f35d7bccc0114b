#include <fmt/format.h>

#include <algorithm>

#include "generators/program/edits/shrink.h"
#include "generators/program/grammar/programs.h"
#include "harness/gradients/unit.h"
#include "harness/targets/toolchain_target.h"
#include "model/program/validity.h"
#include "oracles/reference/evaluator/dual.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::harness {
namespace {

using Ending = checks::Observation::Ending;
using program::Feature;
using Group = std::vector<std::size_t>;

// The type checker's complaint about each program that it does not accept.
class TypeChecker {
 public:
  TypeChecker(Compiler& compiler, const std::vector<Experiment>& programs) : compiler_(compiler) {
    std::map<program::Settings, Group> alike;
    for (const Experiment& each : programs) {
      alike[each.program.settings].push_back(programs_.size());
      programs_.push_back(&each);
    }
    for (const auto& entry : alike) check(entry.second);
  }

  [[nodiscard]] const std::map<std::size_t, std::string>& complaints() const { return complaints_; }

 private:
  void check(Group group) {
    if (group.empty()) return;
    const Unit unit(programs_, group, "unit");
    swift::Command command = unit.build().commands.at(0);
    std::ranges::replace(command, std::string("-c"), std::string("-typecheck"));
    const checks::Observation seen = compiler_.observeAlone(
        swift::Stage::Program, swift::recipeOf(unit.build().sources, {command}));
    if (seen.ending == Ending::Accepted) return;
    if (seen.ending == Ending::Rejected) {
      for (const swift::Error& error : seen.errors) {
        // It sums up errors that have lines of their own.
        if (error.message.id == "parser_new_parser_errors" && seen.errors.size() > 1) continue;
        complaints_.try_emplace(unit.ownerOf(error.message.location).value_or(group[0]),
                                error.message.text);
      }
      return;
    }
    if (const auto guilty = group.size() == 1 ? group[0] : unit.suspect(seen.crash)) {
      complaints_[*guilty] = seen.status;
      std::erase(group, *guilty);
    }
    const auto middle = group.begin() + std::ssize(group) / 2;
    check({group.begin(), middle});
    check({middle, group.end()});
  }

  Compiler& compiler_;
  std::vector<const Experiment*> programs_;
  std::map<std::size_t, std::string> complaints_;
};

// Valid and yet refused, as the known list has it.
bool meetsKnownBug(const program::Features& features, const std::string& version) {
  return features.has(Feature::TangentMember) || features.has(Feature::TangentConformance) ||
         (features.has(Feature::Swift6) && isEarlier(version, "6.2")) ||
         (features.has(Feature::StoredFunction) && version.starts_with("6.2")) ||
         (features.has(Feature::AlwaysEmit) && features.has(Feature::Registration)) ||
         (features.has(Feature::Builtin) && features.has(Feature::Wide));
}

class GeneratedPrograms : public testing::RealSwift {
 protected:
  void expectWellTyped(std::uint64_t usually,
                       const std::function<program::Program(std::uint64_t)>& make) {
    const char* wanted = std::getenv("PROGRAMS");
    const std::uint64_t total = wanted != nullptr ? std::stoull(wanted) : usually;
    const Toolchains toolchains = openToolchains({folder}, testing::patience, stop);
    std::size_t refused = 0;
    for (std::uint64_t number = 0, made = 0; made < total;) {
      std::vector<Experiment> programs;
      std::vector<std::uint64_t> numbers;
      // The stride takes each program from another block of the swarm.
      for (; programs.size() < 500 && made < total; number += 21) {
        program::Program tree = make(number);
        const program::Features features = validate(tree);
        const program::Settings all = tree.settings;
        tree.settings = {.swift6 = all.swift6, .evolution = all.evolution, .builtin = all.builtin};
        try {
          programs.emplace_back(std::move(tree), features);
        } catch (const reference::Discarded&) {
          continue;
        }
        numbers.push_back(number);
        ++made;
      }
      const TypeChecker checker(toolchains.front()->compiler(), programs);
      refused += checker.complaints().size();
      for (const auto& [position, complaint] : checker.complaints()) {
        EXPECT_TRUE(meetsKnownBug(programs[position].features, toolchains.front()->label()))
            << "program " << numbers[position] << " of seed 1: " << complaint;
      }
    }
    fmt::print("{} of {} programs type-check\n", total - refused, total);
  }
};

TEST_F(GeneratedPrograms, TypeCheck) {
  expectWellTyped(200, [](std::uint64_t number) { return generators::generateProgram(1, number); });
}

// Otherwise reduction could slip from a bug of the compiler to a mistake of ours.
TEST_F(GeneratedPrograms, TypeCheckWhileTheyShrink) {
  expectWellTyped(60, [](std::uint64_t number) {
    program::Program tree = generators::generateProgram(1, number);
    for (std::uint64_t step = 0; step <= number % 2; ++step) {
      auto edits = generators::shrinksOf(tree);
      if (!edits.empty()) tree = std::move(edits[number % edits.size()].result);
    }
    return tree;
  });
}

}  // namespace
}  // namespace wrtcheck::harness
