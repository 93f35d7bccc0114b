#pragma once

#include "harness/subjects/program/runner.h"

namespace wrtcheck::harness {

class Judges;

// Programs on a real compiler and its runtime.
class ProgramSubject : public Subject {
 public:
  ProgramSubject(std::shared_ptr<swift::Compiler> compiler, std::shared_ptr<Explorer> explorer,
                 std::string label, Judges& judges);

  [[nodiscard]] std::vector<std::vector<Outcome>> examine(const std::vector<Entry>& entries,
                                                          const std::vector<checks::Check>& checks,
                                                          const Bounds& bounds) override;
  [[nodiscard]] SoloRun examineAlone(const CasePtr& testCase, checks::Check check) override;
  [[nodiscard]] CasePtr caseOf(const Variant& variant) override;
  // Follows its commands, so it needs no tree.
  [[nodiscard]] SoloRun replay(const Variant& variant) override;
  [[nodiscard]] CasePtr join(const Cases& cases) override;
  [[nodiscard]] bool isSpent(const Entry& entry) const override;
  void control(Reproducer& reproducer) override;

 private:
  [[nodiscard]] Member memberOf(const ProgramCase& program, std::vector<Trait> hazards) const;
  [[nodiscard]] checks::RightAnswer withLimitations(checks::RightAnswer answer,
                                                    const program::Features& features) const;
  [[nodiscard]] SoloRun follow(Variant variant, const checks::RightAnswer& expected);

  std::shared_ptr<swift::Compiler> compiler_;
  std::shared_ptr<Explorer> explorer_;
  std::string label_;
  Judges& judges_;
  program::Features limitations_;  // Of this version.
  Runner runner_;
};

}  // namespace wrtcheck::harness
