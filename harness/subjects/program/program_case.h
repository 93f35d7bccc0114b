#pragma once

#include <variant>

#include "generators/program/grammar/programs.h"
#include "harness/engine/subject.h"
#include "model/program/feature.h"
#include "model/program/tree.h"
#include "oracles/checks/gradient.h"

namespace wrtcheck::harness {

// A valid program, with what it should print.
class ProgramCase : public Case {
 public:
  // Throws program::Invalid.
  explicit ProgramCase(program::Program tree);

  [[nodiscard]] const program::Program& tree() const { return tree_; }
  [[nodiscard]] const program::Features& census() const { return census_; }
  // Or why it has no exact one.
  [[nodiscard]] const std::variant<checks::RightAnswer, checks::Inconclusive>& answer() const;

  // Whether it has an answer, with a partial that is not zero.
  [[nodiscard]] bool isTelling() const;

  [[nodiscard]] std::string text() const override;
  [[nodiscard]] std::vector<generators::Shrink<CasePtr>> shrinks(
      const std::set<generators::EditKey>& leftOut) const override;
  [[nodiscard]] std::vector<generators::Place> places() const override;
  [[nodiscard]] std::vector<RewriteName> rewrites() const override;
  [[nodiscard]] CasePtr rewritten(std::string_view rewrite, std::size_t place) const override;
  [[nodiscard]] CasePtr varied(Variation variation) const override;
  [[nodiscard]] bool reaches(checks::Check check) const override;
  [[nodiscard]] bool isRun() const override { return tree_.probe.has_value(); }
  [[nodiscard]] FeatureNames features() const override { return census_.names(); }
  [[nodiscard]] std::vector<std::string> fingerprints(
      const checks::Symptom& symptom) const override;
  void addCoverage(checks::Check check, const checks::Result& result, Tally& tally) const override;

 private:
  program::Program tree_;
  program::Features census_;
  // Made on first use.
  mutable std::optional<std::variant<checks::RightAnswer, checks::Inconclusive>> answer_;
};

using ProgramPtr = std::shared_ptr<const ProgramCase>;
using Programs = std::vector<ProgramPtr>;

// The program of a case: the first of its drafts that is telling. It depends on these alone.
[[nodiscard]] ProgramPtr generatedProgram(std::uint64_t seed, std::uint64_t number,
                                          const generators::Selection& selection);

// Programs that fail only when they are built and run together.
class JoinedPrograms : public Case {
 public:
  explicit JoinedPrograms(Programs members) : members_(std::move(members)) {}

  [[nodiscard]] const Programs& members() const { return members_; }
  [[nodiscard]] std::string text() const override;
  [[nodiscard]] std::vector<generators::Place> places() const override;
  [[nodiscard]] CasePtr rewritten(std::string_view rewrite, std::size_t place) const override;

 private:
  Programs members_;
};

}  // namespace wrtcheck::harness
