#include "harness/subjects/signature/quirks.h"

#include <fmt/format.h>

#include "harness/engine/replay.h"

namespace wrtcheck::harness {
namespace {

using spec::Quirks;

Quirks toggled(Quirks quirks, spec::Quirk quirk) {
  if (quirks.erase(quirk) == 0) quirks.insert(quirk);
  return quirks;
}

// Each way to be wrongly accepted or refused deserves its own reproducer. The many ways in which a
// quirk changes one error into another do not.
std::string quirkSignature(const checks::Symptom& symptom, checks::Check check) {
  std::string quirk = fingerprintOf(*symptom.quirks.begin());
  if (symptom.quirks.size() > 1) return quirk;
  const bool isDetail = symptom.kind == checks::Kind::WrongAnswer;
  return fmt::format("{}, {}", quirk, isDetail ? name(check) : symptom.signature);
}

class QuirkSearch {
 public:
  QuirkSearch(checks::Check check, const SignatureCase& testCase, checks::Evidence& evidence)
      : check_(check), case_(testCase), verdicts_(testCase.verdicts()), evidence_(evidence) {}

  checks::Result judge(const Quirks& believed) {
    checks::Result result = judgeWith({});
    auto* symptom = std::get_if<checks::Symptom>(&result);
    if (symptom == nullptr) return result;
    if (isFailureToAnswer(symptom->kind)) {
      symptom->quirks = affecting(believed);
      return result;
    }

    checks::Result remaining = judgeWith(believed);
    if (std::holds_alternative<checks::Agreed>(remaining)) {
      symptom->quirks = fewestOf(believed);
    } else {
      // The model may be unable to say what a compiler with these quirks does. If it can, what the
      // quirks leave unexplained is the bug.
      const bool disagrees = std::holds_alternative<checks::Symptom>(remaining);
      const std::optional<Quirks> actual = disagrees ? neighbourThatAgrees(believed) : std::nullopt;
      if (!actual) return remaining;
      symptom->quirks = fewestOf(*actual);
    }
    // It is the compiler's fault after all, and not an error in the case.
    if (symptom->kind == checks::Kind::Internal) {
      const bool legal = ast::legality(verdicts_.intended) == ast::Legality::Legal;
      symptom->kind = legal ? checks::Kind::WrongReject : checks::Kind::WrongAnswer;
    }
    if (!symptom->quirks.empty()) symptom->signature = quirkSignature(*symptom, check_);
    return result;
  }

 private:
  checks::Result judgeWith(const Quirks& quirks) {
    const auto judgeBy = [&](const ast::Verdict& verdict) {
      return checks::judge(check_, {verdicts_.subject, verdict, case_.author()}, evidence_);
    };
    return quirks.empty() ? judgeBy(verdicts_.intended) : judgeBy(case_.verdictWith(quirks));
  }

  bool agreesWith(const Quirks& quirks) {
    return std::holds_alternative<checks::Agreed>(judgeWith(quirks));
  }

  // A build may have gained or lost a quirk without a change of version.
  std::optional<Quirks> neighbourThatAgrees(const Quirks& believed) {
    for (const spec::QuirkInfo& each : spec::allQuirks()) {
      Quirks neighbour = toggled(believed, each.quirk);
      if (agreesWith(neighbour)) return neighbour;
    }
    return std::nullopt;
  }

  Quirks fewestOf(const Quirks& sufficient) {
    Quirks needed = sufficient;
    for (const spec::Quirk quirk : sufficient) {
      if (needed.size() > 1 && agreesWith(toggled(needed, quirk))) needed.erase(quirk);
    }
    return needed;
  }

  Quirks affecting(const Quirks& quirks) {
    Quirks found;
    for (const spec::Quirk quirk : quirks) {
      if (case_.verdictWith({quirk}) != verdicts_.intended) found.insert(quirk);
    }
    return found;
  }

  checks::Check check_;
  const SignatureCase& case_;
  const SignatureCase::Verdicts& verdicts_;
  checks::Evidence& evidence_;
};

}  // namespace

checks::Result judgeWithQuirks(checks::Check check, const SignatureCase& testCase,
                               const Quirks& believed, checks::Evidence& evidence) {
  if (ast::firstConflict(testCase.verdicts().intended, testCase.verdicts().reference))
    return checks::Inconclusive{checks::Reason::JudgesDiffer};
  return QuirkSearch(check, testCase, evidence).judge(believed);
}

}  // namespace wrtcheck::harness
