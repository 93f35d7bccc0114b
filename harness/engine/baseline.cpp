#include "harness/engine/baseline.h"

#include <algorithm>

namespace wrtcheck::harness {
namespace {

bool isAgreed(const checks::Result& result) {
  return std::holds_alternative<checks::Agreed>(result);
}

bool mayBeRegression(const checks::Result& result) {
  return std::holds_alternative<checks::Symptom>(result) || (isRight(result) && !isAgreed(result));
}

checks::Result compared(checks::Result candidate, const checks::Result& baseline) {
  if (isOutOfTime(baseline)) return baseline;
  if (!mayBeRegression(candidate)) return candidate;
  if (const auto* refusal = std::get_if<checks::Inconclusive>(&candidate)) {
    if (!isAgreed(baseline)) return candidate;
    return checks::Symptom{checks::Kind::WrongReject, "newly refused: " + refusal->detail,
                           "What the baseline compiles is refused", "it compiles",
                           describe(*refusal)};
  }
  if (isRight(baseline)) return candidate;
  return checks::Inconclusive{checks::Reason::FailsOnBaseline};
}

class ComparedSubject : public Subject {
 public:
  ComparedSubject(std::shared_ptr<Subject> candidate, std::shared_ptr<Subject> baseline)
      : candidate_(std::move(candidate)), baseline_(std::move(baseline)) {}

  std::vector<std::vector<Outcome>> examine(const std::vector<Entry>& entries,
                                            const std::vector<checks::Check>& checks,
                                            const Bounds& bounds) override {
    auto outcomes = candidate_->examine(entries, checks, bounds);
    // A search has no use for fixes.
    Group asked;
    std::vector<Entry> again;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (bounds.sought && !std::ranges::any_of(outcomes[i], mayBeRegression, &Outcome::result))
        continue;
      asked.push_back(i);
      again.push_back(entries[i]);
    }
    const auto before = baseline_->examine(again, checks, {bounds.deadline});
    for (std::size_t i = 0; i < asked.size(); ++i) {
      for (std::size_t j = 0; j < checks.size(); ++j) {
        Outcome& outcome = outcomes[asked[i]][j];
        const auto* fixed = std::get_if<checks::Symptom>(&before[i][j].result);
        if (fixed != nullptr && isRight(outcome.result)) outcome.onBaseline = *fixed;
        outcome.result = compared(std::move(outcome.result), before[i][j].result);
      }
    }
    return outcomes;
  }

  SoloRun examineAlone(const CasePtr& testCase, checks::Check check) override {
    SoloRun run = candidate_->examineAlone(testCase, check);
    if (!mayBeRegression(run.result)) return run;
    return soloRun(compared(run.result, baseline_->examineAlone(testCase, check).result),
                   run.variant, run.variant.version);
  }

  CasePtr caseOf(const Variant& variant) override { return candidate_->caseOf(variant); }
  SoloRun replay(const Variant& variant) override { return candidate_->replay(variant); }
  CasePtr join(const Cases& cases) override { return candidate_->join(cases); }
  // The baseline has shown that the case is sound, which is all that a control would.

 private:
  std::shared_ptr<Subject> candidate_;
  std::shared_ptr<Subject> baseline_;
};

}  // namespace

Target againstBaseline(Target candidate, const Target& baseline) {
  candidate.signatures =
      std::make_shared<ComparedSubject>(std::move(candidate.signatures), baseline.signatures);
  candidate.programs =
      std::make_shared<ComparedSubject>(std::move(candidate.programs), baseline.programs);
  return candidate;
}

}  // namespace wrtcheck::harness
