#include "harness/targets/assess.h"

#include "model/signature/overloaded.h"

namespace wrtcheck::harness {
namespace {

using spec::Quirks;

Quirks toggled(Quirks quirks, spec::Quirk quirk) {
  if (quirks.erase(quirk) == 0) quirks.insert(quirk);
  return quirks;
}

bool isFailureToAnswer(checks::Kind kind) {
  return kind == checks::Kind::Crash || kind == checks::Kind::Hang;
}

class Assessor {
 public:
  Assessor(checks::Check check, const Specimen& specimen, checks::Evidence& evidence,
           Judges& judges)
      : check_(check), specimen_(specimen), evidence_(evidence), judges_(judges) {}

  Assessment assess(const Quirks& believed) {
    checks::Result result = judgeBy(specimen_.intended);
    auto* disagreement = std::get_if<checks::Symptom>(&result);
    if (disagreement == nullptr) return withoutQuirks(std::move(result));
    Symptom symptom{check_, std::move(*disagreement)};
    if (isFailureToAnswer(symptom.disagreement.kind)) {
      symptom.bystanders = affecting(believed);
      return symptom;
    }

    checks::Result remaining = judgeWith(believed);
    if (std::holds_alternative<checks::Agreed>(remaining)) {
      symptom.causes = fewestOf(believed);
    } else {
      // The model may be unable to say what a compiler with these quirks does. If it can, what the
      // quirks leave unexplained is the bug.
      const bool disagrees = std::holds_alternative<checks::Symptom>(remaining);
      const std::optional<Quirks> actual = disagrees ? neighbourThatAgrees(believed) : std::nullopt;
      if (!actual) return withoutQuirks(std::move(remaining));
      symptom.causes = fewestOf(*actual);
    }
    // It is the compiler's fault after all, and not an error in the case.
    if (symptom.disagreement.kind == checks::Kind::Internal) {
      const bool legal = ast::legality(specimen_.intended) == ast::Legality::Legal;
      symptom.disagreement.kind = legal ? checks::Kind::WrongReject : checks::Kind::WrongAnswer;
    }
    return symptom;
  }

 private:
  checks::Result judgeBy(const ast::Verdict& verdict) {
    return checks::judge(check_, {specimen_.subject, verdict, specimen_.author}, evidence_);
  }

  checks::Result judgeWith(const Quirks& quirks) {
    return judgeBy(judges_.verdictWith(quirks, specimen_));
  }

  bool agreesWith(const Quirks& quirks) {
    return std::holds_alternative<checks::Agreed>(judgeWith(quirks));
  }

  [[nodiscard]] Assessment withoutQuirks(checks::Result result) const {
    return std::visit(Overloaded{[&](checks::Symptom& each) -> Assessment {
                                   return Symptom{check_, std::move(each)};
                                 },
                                 [](auto& each) -> Assessment { return std::move(each); }},
                      result);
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
      if (judges_.verdictWith({quirk}, specimen_) != specimen_.intended) found.insert(quirk);
    }
    return found;
  }

  checks::Check check_;
  const Specimen& specimen_;
  checks::Evidence& evidence_;
  Judges& judges_;
};

}  // namespace

Assessment assess(checks::Check check, const Specimen& specimen, const Quirks& quirks,
                  checks::Evidence& evidence, Judges& judges) {
  if (ast::firstConflict(specimen.intended, specimen.reference)) {
    return checks::Inconclusive{checks::Reason::JudgesDiffer};
  }
  return Assessor(check, specimen, evidence, judges).assess(quirks);
}

}  // namespace wrtcheck::harness
