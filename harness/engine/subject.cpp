#include "harness/engine/subject.h"

#include <algorithm>

namespace wrtcheck::harness {

std::vector<std::vector<Outcome>> Subject::examine(const std::vector<Entry>& entries,
                                                   const std::vector<checks::Check>& checks,
                                                   const Bounds& /*bounds*/) {
  std::vector<std::vector<Outcome>> outcomes(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    for (const checks::Check check : checks)
      outcomes[i].push_back({examineAlone(entries[i].testCase, check).result});
  }
  return outcomes;
}

SoloRun Subject::replay(const Variant& variant) {
  const CasePtr stored = caseOf(variant);
  if (!stored) return {checks::Inconclusive{checks::Reason::NoAnswer, "it takes a toolchain"}};
  return examineAlone(stored, variant.check);
}

bool Subject::isSameFailure(const checks::Symptom& original, const checks::Symptom& seen) const {
  // Where it takes several quirks, the first is the finding.
  if (isExplainedByQuirks(original) && original.quirks.size() > 1)
    return isExplainedByQuirks(seen) && *seen.quirks.begin() == *original.quirks.begin();
  return seen.kind == original.kind && seen.signature == original.signature &&
         std::ranges::includes(original.quirks, seen.quirks);
}

bool isRight(const checks::Result& result) {
  const auto* doubt = std::get_if<checks::Inconclusive>(&result);
  return std::holds_alternative<checks::Agreed>(result) ||
         (doubt != nullptr && (doubt->reason == checks::Reason::Limitation ||
                               doubt->reason == checks::Reason::Declined));
}

bool isOutOfTime(const checks::Result& result) {
  const auto* doubt = std::get_if<checks::Inconclusive>(&result);
  return doubt != nullptr && doubt->reason == checks::Reason::OutOfTime;
}

SoloRun soloRun(checks::Result result, Variant variant, const std::string& label) {
  variant.version = label;
  if (const auto* symptom = std::get_if<checks::Symptom>(&result)) {
    variant.kind = symptom->kind;
    variant.fingerprint = symptom->signature;
    variant.expected = symptom->expected;
    variant.observed = symptom->observed;
  }
  constexpr std::size_t longestOutput = std::size_t{256} << 10U;
  variant.output.resize(std::min(variant.output.size(), longestOutput));
  return {std::move(result), std::move(variant)};
}

}  // namespace wrtcheck::harness
