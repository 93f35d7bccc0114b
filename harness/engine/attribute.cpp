#include "harness/engine/attribute.h"

#include <algorithm>

namespace wrtcheck::harness {
namespace {

void addCures(const KnownBug& bug, SubjectKind subject, std::vector<const Trigger*>& cures) {
  for (const Trigger& trigger : bug.triggers()) {
    if (trigger.subject == subject && trigger.cure) cures.push_back(&trigger);
  }
}

std::optional<Known> knownAs(KnownBug* bug, const checks::Symptom& symptom) {
  std::optional<Variant> shown =
      bug != nullptr ? bug->demonstrate(symptom.signature) : std::nullopt;
  if (!shown) return std::nullopt;
  // On a version that is listed without the bug, only the same symptom says that it is back.
  if (!isExpectedOn(bug->entry(), versionOf(shown->version)) && !isExplainedByQuirks(symptom) &&
      signatureIn(shown->fingerprint) != symptom.signature)
    return std::nullopt;
  return Known{&bug->entry(), std::move(*shown)};
}

bool stopsCompiler(const Variant& variant) {
  return isFailureToAnswer(variant.kind) ||
         (variant.kind == checks::Kind::WrongReject && variant.check == checks::Check::Gradient);
}

// A wrong gradient or a trap says too little of its cause, so such a bug would hide any other.
bool isSilent(const KnownBug* bug) {
  return std::ranges::any_of(bug->entry().variants, [](const Variant& variant) {
    return variant.check == checks::Check::Gradient && !stopsCompiler(variant);
  });
}

bool holdsIncurable(const PlacedCase& placed, const KnownBug& bug, SubjectKind subject) {
  return std::ranges::any_of(bug.triggers(), [&](const Trigger& trigger) {
    return trigger.subject == subject && !trigger.cure && placed.holds(trigger);
  });
}

// The largest of some shrinks that holds no incurable trigger of these bugs, if there is one. The
// facts of all would take longer than the compiler does.
std::optional<PlacedCase> shrunkPast(const Case& program, const std::vector<KnownBug*>& bugs) {
  auto shrinks = program.shrinks({});
  std::erase_if(shrinks, [&](const auto& each) { return each.result->isRun() != program.isRun(); });
  constexpr std::size_t mostTried = 24;
  const std::size_t tried = std::min(shrinks.size(), mostTried);
  for (std::size_t i = 0; i < tried; ++i) {
    const auto each = shrinks.rbegin() + static_cast<std::ptrdiff_t>(i * shrinks.size() / tried);
    PlacedCase smaller(each->result);
    const auto isHeld = [&](const KnownBug* bug) {
      return holdsIncurable(smaller, *bug, SubjectKind::Program);
    };
    if (std::ranges::none_of(bugs, isHeld) && each->result->reaches(checks::Check::Gradient))
      return smaller;
  }
  return std::nullopt;
}

// Several checks compile the same text, so a crash may show in any of them.
bool isSeenBy(const KnownBug& bug, const Failure& failure) {
  return bug.isRecorded(failure.symptom.signature) ||
         std::ranges::any_of(bug.entry().variants, [&](const Variant& variant) {
           return variant.check == failure.check ||
                  (variant.kind == checks::Kind::Crash && failure.symptom.kind == variant.kind);
         });
}

// A trigger may be wide where the symptom is narrow, so a bug accounts for a crash only in a check
// that it is known to crash.
bool mayEndIn(const KnownBug& bug, const Failure& crash) {
  return crash.symptom.kind == checks::Kind::Crash &&
         std::ranges::any_of(bug.entry().variants, [&](const Variant& variant) {
           return variant.kind == checks::Kind::Crash && variant.check == crash.check;
         });
}

// A refusal of a limitation may take the place of a crash, but not that of a wrong answer.
bool isHealed(const Failure& failure, const checks::Result& result) {
  const checks::Kind kind = failure.symptom.kind;
  return std::holds_alternative<checks::Agreed>(result) ||
         (isRight(result) && (isFailureToAnswer(kind) || kind == checks::Kind::WrongReject));
}

bool isOnThisToolchain(KnownBug& bug) {
  const std::optional<bool> belief = bug.belief();
  return belief ? *belief : bug.demonstrate().has_value();
}

}  // namespace

Attributor::Attributor(const Target& target, const std::vector<Finding>& known) : target_(target) {
  for (const Finding& entry : known) {
    const bool isOfReference = entry.versions.contains(std::string(referenceLabel));
    if (isOfReference == (target.label == referenceLabel)) bugs_.emplace_back(entry, target);
  }
}

KnownBug* Attributor::bugNamed(std::string_view id) {
  const auto found =
      std::ranges::find_if(bugs_, [&](const KnownBug& bug) { return answersTo(bug.entry(), id); });
  return found == bugs_.end() ? nullptr : &*found;
}

std::vector<KnownBug*> Attributor::triggered(const PlacedCase& placed, const Scope& scope) {
  const auto isInScope = [&](const Variant& variant) {
    return std::ranges::count(scope.leftOut, variant.check) == 0 &&
           placed.testCase()->reaches(variant.check);
  };
  const auto isHeld = [&](const Trigger& trigger) {
    return trigger.subject == scope.subject && placed.holds(trigger);
  };
  std::vector<KnownBug*> found;
  for (KnownBug& bug : bugs_) {
    if (std::ranges::any_of(bug.entry().variants, isInScope) &&
        std::ranges::any_of(bug.triggers(), isHeld))
      found.push_back(&bug);
  }
  return found;
}

std::vector<KnownBug*> Attributor::bugsIn(const PlacedCase& placed, const Scope& scope) {
  std::vector<KnownBug*> bugs = triggered(placed, scope);
  std::erase_if(bugs, [](KnownBug* bug) { return !isOnThisToolchain(*bug); });
  return bugs;
}

std::vector<KnownBug*> Attributor::suspectsIn(const Failure& failure) {
  std::vector<KnownBug*> bugs = triggered(PlacedCase(failure.testCase), {subjectOf(failure.check)});
  std::erase_if(bugs, [&](const KnownBug* bug) {
    return !bug->belief().value_or(true) || !isSeenBy(*bug, failure);
  });
  return bugs;
}

PlacedCase Attributor::cured(PlacedCase placed, const Scope& scope) {
  // One cure may bring in the trigger of another bug.
  std::set<const KnownBug*> seen;
  std::vector<const Trigger*> cures;
  for (CasePtr before; before != placed.testCase();) {
    before = placed.testCase();
    const std::size_t tried = cures.size();
    for (const KnownBug* bug : bugsIn(placed, scope)) {
      if (seen.insert(bug).second) addCures(*bug, scope.subject, cures);
    }
    if (cures.size() > tried) placed = cure(placed, cures);
  }
  return placed;
}

PlacedCase Attributor::avoiding(const PlacedCase& placed, const Scope& scope) {
  PlacedCase healed = cured(placed, scope);
  std::vector<KnownBug*> silent;
  for (KnownBug& bug : bugs_) {
    if (scope.subject == SubjectKind::Program && isSilent(&bug) &&
        holdsIncurable(healed, bug, scope.subject) && isOnThisToolchain(bug))
      silent.push_back(&bug);
  }
  const auto smaller = silent.empty() ? std::nullopt : shrunkPast(*healed.testCase(), silent);
  return smaller ? cured(*smaller, scope) : healed;
}

Attribution Attributor::attribute(Failure failure, Size size) {
  constexpr int mostBugsInACase = 5;
  for (int i = 0; i < mostBugsInACase; ++i, size = Size::AsFound) {
    if (isExplainedByQuirks(failure.symptom)) {
      auto known = knownAs(bugNamed(idOf(*failure.symptom.quirks.begin())), failure.symptom);
      return known ? Attribution(std::move(*known)) : std::move(failure);
    }
    const CasePtr before = failure.testCase;
    if (std::optional<Known> healed = byCure(failure)) return std::move(*healed);
    if (failure.testCase != before) continue;
    std::optional<Known> known = bySymptom(failure, size);
    if (known && size == Size::AsFound && failsPastSilentBugs(failure)) continue;
    if (!known) known = byFingerprint(failure, size);
    return known ? Attribution(std::move(*known)) : std::move(failure);
  }
  return failure;
}

// If so, that becomes the failure.
bool Attributor::failsPastSilentBugs(Failure& failure) {
  if (failure.check != checks::Check::Gradient ||
      stopsCompiler({failure.symptom.kind, failure.check}))
    return false;
  const CasePtr rest = avoiding(PlacedCase(failure.testCase), {SubjectKind::Program}).testCase();
  if (rest == failure.testCase) return false;
  const SoloRun run = target_.programs->examineAlone(rest, failure.check);
  if (run.symptom() != nullptr) failure = {rest, failure.check, *run.symptom()};
  return run.symptom() != nullptr;
}

// If the cured case still fails, that becomes the failure: there is a second bug.
std::optional<Known> Attributor::byCure(Failure& failure) {
  const SubjectKind kind = subjectOf(failure.check);
  const PlacedCase placed(failure.testCase);
  std::vector<KnownBug*> bugs = triggered(placed, {kind});
  std::stable_partition(bugs.begin(), bugs.end(), [&](const KnownBug* bug) {
    return bug->isRecorded(failure.symptom.signature);
  });
  Subject& subject = target_.subjectFor(failure.check);
  std::optional<Known> first;
  std::vector<const Trigger*> all;
  for (KnownBug* bug : bugs) {
    std::vector<const Trigger*> own;
    addCures(*bug, kind, own);
    const CasePtr healed = cure(placed, own).testCase();
    std::optional<Known> known =
        healed != failure.testCase ? knownAs(bug, failure.symptom) : std::nullopt;
    if (!known) continue;
    if (isHealed(failure, subject.examineAlone(healed, failure.check).result)) return known;
    if (!first) first = std::move(known);
    all.insert(all.end(), own.begin(), own.end());
  }
  if (!first) return std::nullopt;
  const CasePtr healed = cured(cure(placed, all), {kind}).testCase();
  const SoloRun run = subject.examineAlone(healed, failure.check);
  if (isHealed(failure, run.result)) return first;
  if (run.symptom() != nullptr) failure = {healed, failure.check, *run.symptom()};
  return std::nullopt;
}

std::optional<Known> Attributor::bySymptom(const Failure& failure, Size size) {
  const checks::Symptom& symptom = failure.symptom;
  const SubjectKind kind = subjectOf(failure.check);
  // Each bug, and whether it may end in a crash that is not on record: without assertions, bad SIL
  // dies wherever it is first met, and so does a case that only a quirk lets in.
  std::vector<std::pair<KnownBug*, bool>> suspects;
  for (const spec::Quirk quirk : symptom.quirks) {
    if (KnownBug* bug = bugNamed(idOf(quirk))) suspects.emplace_back(bug, true);
  }
  const PlacedCase placed(failure.testCase);
  for (KnownBug& bug : bugs_) {
    if (isSeenBy(bug, failure) && holdsIncurable(placed, bug, kind))
      suspects.emplace_back(&bug, symptom.vague && mayEndIn(bug, failure));
  }
  for (const auto& [bug, mayVary] : suspects) {
    std::unique_lock lock(mutex_);
    const bool isLearnt = learnt_.contains({bug, symptom.signature});
    lock.unlock();
    if (!isLearnt && !bug->isRecorded(symptom.signature)) continue;
    if (std::optional<Known> known = knownAs(bug, symptom)) return known;
  }
  for (const auto& [bug, mayVary] : suspects) {
    if (!(mayVary && size == Size::Minimal) && !bug->showsAs(symptom.signature)) continue;
    std::optional<Known> known = knownAs(bug, symptom);
    if (!known) continue;
    const std::scoped_lock lock(mutex_);
    learnt_.emplace(bug, symptom.signature);
    return known;
  }
  return std::nullopt;
}

std::optional<Known> Attributor::byFingerprint(const Failure& failure, Size size) {
  std::vector<std::string> fingerprints = failure.testCase->fingerprints(failure.symptom);
  if (size == Size::AsFound)
    std::erase_if(fingerprints,
                  [&](const auto& each) { return each != failure.symptom.signature; });
  if (failure.circumstance)
    fingerprints = {fingerprintOf(failure.symptom.signature, {*failure.circumstance})};
  const auto isOwn = [&](const std::string& listed) {
    return std::ranges::count(fingerprints,
                              fingerprintOf(signatureIn(listed), featuresIn(listed))) > 0;
  };
  for (KnownBug& bug : bugs_) {
    const Finding& entry = bug.entry();
    if (!entry.triggers.empty()) continue;
    const bool isOldCrash = entry.signatureScheme < swift::signatureScheme &&
                            failure.symptom.kind == checks::Kind::Crash;
    if (std::ranges::none_of(entry.fingerprints, isOwn) &&
        !(isOldCrash && bug.showsAs(failure.symptom.signature)))
      continue;
    if (std::optional<Known> known = knownAs(&bug, failure.symptom)) return known;
  }
  return std::nullopt;
}

bool Attributor::needsReduction(const Failure& failure) {
  const checks::Symptom& symptom = failure.symptom;
  if (isExplainedByQuirks(symptom)) return false;
  const auto isListed = [&](spec::Quirk quirk) { return bugNamed(idOf(quirk)) != nullptr; };
  const auto mayMatch = [&](const KnownBug& bug) {
    return bug.triggers().empty() && bug.belief().value_or(true) &&
           std::ranges::any_of(bug.entry().fingerprints, [&](const std::string& each) {
             return covers(each, symptom.signature, failure.testCase->features());
           });
  };
  return std::ranges::any_of(symptom.quirks, isListed) || std::ranges::any_of(bugs_, mayMatch) ||
         !suspectsIn(failure).empty();
}

Admit Attributor::admitFor(const Failure& failure) {
  const SubjectKind kind = subjectOf(failure.check);
  return
      [this, kind, held = bugsIn(PlacedCase(failure.testCase), {kind})](const CasePtr& candidate) {
        return std::ranges::all_of(bugsIn(PlacedCase(candidate), {kind}), [&](const KnownBug* bug) {
          return std::ranges::count(held, bug) > 0;
        });
      };
}

std::vector<Trait> hazardsOf(const std::vector<KnownBug*>& bugs) {
  std::vector<Trait> hazards;
  for (const KnownBug* bug : bugs) {
    if (std::ranges::any_of(bug->entry().variants, stopsCompiler))
      hazards.push_back(std::hash<std::string>{}(bug->entry().id));
  }
  return hazards;
}

}  // namespace wrtcheck::harness
