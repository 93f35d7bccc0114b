#include "harness/campaign/triage.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace wrtcheck::harness {
namespace {

// How long past the deadline a failure may be reduced: to make it readable, and to attribute it.
constexpr std::chrono::seconds overtime{4};
constexpr std::chrono::seconds overtimeToAttribute{45};
constexpr std::size_t rewritesToTry = 40;

Deadline extended(Deadline deadline, std::chrono::seconds more) {
  return deadline == never ? never : deadline + more;
}

bool isListed(const std::vector<Finding>& known, const std::string& fingerprint) {
  return std::ranges::any_of(
      known, [&](const Finding& each) { return each.fingerprints.contains(fingerprint); });
}

}  // namespace

// While one worker reduces a failure, those that have its like wait for the finding.
class Triage::Turn {
 public:
  Turn(Triage& triage, std::string signature) : triage_(triage), signature_(std::move(signature)) {
    std::unique_lock lock(triage.mutex_);
    triage.turnEnded_.wait(lock, [&] { return triage.underWay_.insert(signature_).second; });
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() {
    const std::scoped_lock lock(triage_.mutex_);
    triage_.underWay_.erase(signature_);
    triage_.turnEnded_.notify_all();
  }

 private:
  Triage& triage_;
  std::string signature_;
};

// One call of settle().
class Triage::Investigation {
 public:
  Investigation(Triage& triage, const Sighted& sighted, Deadline deadline)
      : triage_(triage),
        sighted_(sighted),
        attributor_(triage.attributorOf(sighted.target)),
        subject_(sighted.target.subjectFor(sighted.failure.check)),
        deadline_(deadline),
        now_{sighted.failure, {}} {}

  Verdict run() {
    if (auto verdict = recognize(Size::AsFound)) return *verdict;
    const Turn turn(triage_, now_.failure.symptom.signature);
    if (auto id = covering()) return *id;
    if (auto verdict = isolate()) return *verdict;
    if (auto verdict = askVerifier()) return *verdict;

    const bool mayBeKnown = attributor_.needsReduction(now_.failure);
    try {
      if (auto verdict = minimize(mayBeKnown)) return *verdict;
      if (!measureSteadiness(subject_, now_))
        return checks::Inconclusive{checks::Reason::FailsOnBaseline};
      subject_.control(now_);
      Finding finding = describe();
      addHealings(finding);
      tryElsewhere(finding);
      return fileNew(std::move(finding));
    } catch (const swift::Interrupted&) {
      // It has been confirmed, and must not be lost.
      if (!mayBeKnown) static_cast<void>(fileNew(describe()));
      throw;
    }
  }

 private:
  [[nodiscard]] bool mayReduce() const {
    return triage_.reduce_ == Reduce::Always && Clock::now() < extended(deadline_, overtime);
  }

  [[nodiscard]] std::optional<std::string> covering() const {
    FeatureNames features = now_.failure.testCase->features();
    if (circumstance_) features.insert(*circumstance_);
    return triage_.findings_.covering(
        sighted_.target.label, now_.failure, features,
        mayReduce() ? RunFindings::Match::Reduced : RunFindings::Match::Symptom);
  }

  // As a known bug, or as one that this run has found.
  std::optional<Verdict> recognize(Size size) {
    now_.failure.circumstance = circumstance_;
    Attribution attribution = attributor_.attribute(now_.failure, size);
    if (const auto* known = std::get_if<Known>(&attribution))
      return triage_.fileKnown(*known, sighted_);

    if (auto& rest = std::get<Failure>(attribution); rest.testCase != now_.failure.testCase)
      now_ = isolateAlone(subject_, rest).value_or(Reproducer{rest, now_.variant});
    return size == Size::AsFound ? covering() : std::nullopt;
  }

  std::optional<Verdict> isolate() {
    const std::string signature = now_.failure.symptom.signature;
    if (std::optional<Reproducer> alone = isolateAlone(subject_, now_.failure)) {
      now_ = std::move(*alone);
      return now_.failure.symptom.signature == signature ? std::nullopt : recognize(Size::AsFound);
    }
    circumstance_ = "other cases";
    if (auto id = covering()) return *id;
    auto isolated = isolateWithNeighbours(subject_, now_.failure, sighted_.neighbours,
                                          extended(deadline_, overtimeToAttribute));
    if (const auto* doubt = std::get_if<checks::Inconclusive>(&isolated)) return *doubt;
    now_ = std::move(std::get<Reproducer>(isolated));
    if (now_.variant.flaky) circumstance_ = "some runs only";
    return recognize(Size::AsFound);
  }

  // Without assertions, bad SIL crashes whichever pass meets it first, so one bug has many stacks.
  std::optional<Verdict> askVerifier() {
    const auto isVague = [](const checks::Symptom& symptom) {
      return symptom.kind == checks::Kind::Crash && symptom.vague;
    };
    const Failure& failure = now_.failure;
    if (!isVague(failure.symptom) || circumstance_ || attributor_.needsReduction(failure))
      return std::nullopt;
    const CasePtr verified = failure.testCase->varied(Case::Variation::Verified);
    auto said = verified ? isolateAlone(subject_, {verified, failure.check, {}}) : std::nullopt;
    if (!said || said->failure.symptom.kind != checks::Kind::Crash ||
        isVague(said->failure.symptom))
      return std::nullopt;
    now_ = std::move(*said);
    return recognize(Size::AsFound);
  }

  std::optional<Verdict> minimize(bool mayBeKnown) {
    if (now_.variant.flaky || !(mayBeKnown || mayReduce())) return std::nullopt;
    const Deadline end = extended(deadline_, mayBeKnown ? overtimeToAttribute : overtime);
    // A cure that applies only to the reduced case may leave a second bug to reduce.
    CasePtr reduced;
    for (int round = 0; round < 2 && reduced != now_.failure.testCase; ++round) {
      now_ = reduce(subject_, now_, attributor_.admitFor(now_.failure), end);
      if (mayBeKnown && !now_.variant.reduced && Clock::now() > end)
        return checks::Inconclusive{checks::Reason::OutOfTime};
      reduced = now_.failure.testCase;
      if (auto verdict = recognize(now_.variant.reduced ? Size::Minimal : Size::AsFound))
        return verdict;
    }
    return std::nullopt;
  }

  [[nodiscard]] Finding describe() const {
    const auto& [testCase, check, symptom, circumstance] = now_.failure;
    const std::vector<Finding>& known = triage_.findings_.known();
    Variant variant = now_.variant;
    variant.provenance = sighted_.provenance;
    std::string name =
        variant.reduced ? testCase->fingerprints(symptom).front() : symptom.signature;
    if (circumstance_) {
      variant.features.insert(*circumstance_);
      name = fingerprintOf(symptom.signature, {*circumstance_});
    }
    if (symptom.kind == checks::Kind::Internal && check == checks::Check::Gradient)
      name.insert(0, "internal: ");
    Finding finding{idFor(symptom.kind, name), symptom.title};
    if (const FeatureNames features = featuresIn(name); !features.empty())
      finding.title += fmt::format(" with {}", fmt::join(features, ", "));

    variant.fingerprint = name;
    const auto quirk = symptom.quirks.begin();
    if (!symptom.quirks.empty() && (isExplainedByQuirks(symptom) || variant.reduced) &&
        findById(known, idOf(*quirk)) == nullptr) {
      finding = {idOf(*quirk), std::string(info(*quirk).title)};
      finding.fingerprints = {fingerprintOf(*quirk)};
    } else {
      // It is none of the listed bugs, so it must not get the name of one.
      for (int nth = 2; isListed(known, variant.fingerprint) || findById(known, finding.id); ++nth)
        finding.id = idFor(symptom.kind, variant.fingerprint = withCause(name, nth));
    }
    for (const KnownBug* bug : attributor_.suspectsIn(now_.failure))
      finding.resembles.push_back(bug->entry().id);
    finding.fingerprints.insert(variant.fingerprint);
    finding.versions[sighted_.target.label] = true;
    finding.variants = {std::move(variant)};
    return finding;
  }

  void addHealings(Finding& finding) {
    const Failure& failure = now_.failure;
    if (!now_.variant.reduced || !mayReduce() || circumstance_ || !failure.symptom.quirks.empty() ||
        failure.symptom.kind == checks::Kind::Internal || triage_.findings_.homeOf(finding))
      return;
    for (const Healing& each :
         findHealings(subject_, failure, rewritesToTry, extended(deadline_, overtime))) {
      const Trigger trigger = coreTriggerOf(each, subjectOf(failure.check));
      if (std::ranges::count(finding.healedBy, trigger) == 0) finding.healedBy.push_back(trigger);
    }
  }

  void tryElsewhere(Finding& finding) {
    const Variant& variant = finding.variants.front();
    for (const Attributor* other : triage_.othersThan(sighted_.target)) {
      const SoloRun run = other->target().subjectFor(variant.check).replay(variant);
      const checks::Symptom* seen = run.symptom();
      if (isRight(run.result)) finding.versions[other->target().label] = false;
      if (seen == nullptr) continue;
      const bool isSame = seen->signature == now_.failure.symptom.signature;
      // A crash looks different from one build to the next.
      if (!isSame && (seen->kind != checks::Kind::Crash || seen->kind != variant.kind)) continue;
      finding.versions[other->target().label] = true;
      if (!isSame && !isListed(triage_.findings_.known(), seen->signature))
        finding.fingerprints.insert(seen->signature);
    }
  }

  std::string fileNew(Finding finding) {
    // A toolchain that is being replaced fails in ways that are no bug of it.
    for (const Attributor& each : triage_.attributors_) {
      if (each.target().compiler) requireUnchanged(each.target().compiler->toolchain());
    }
    return triage_.file(std::move(finding));
  }

  Triage& triage_;
  const Sighted& sighted_;
  Attributor& attributor_;
  Subject& subject_;
  Deadline deadline_;
  Reproducer now_;
  std::optional<std::string> circumstance_;  // What it takes besides the case, for its name.
};

Triage::Triage(const std::vector<const Target*>& targets, RunFindings& findings, Reduce reduce,
               Announce announce)
    : findings_(findings), reduce_(reduce), announce_(std::move(announce)) {
  for (const Target* target : targets) attributors_.emplace_back(*target, findings.known());
}

Attributor& Triage::attributorOf(const Target& target) {
  return *std::ranges::find(attributors_, &target,
                            [](const Attributor& each) { return &each.target(); });
}

Triage::Verdict Triage::settle(const Sighted& sighted, Deadline deadline) {
  return Investigation(*this, sighted, deadline).run();
}

std::vector<Attributor*> Triage::othersThan(const Target& target) {
  std::vector<Attributor*> others;
  for (Attributor& each : attributors_) {
    if (target.compiler && each.target().compiler && &each.target() != &target)
      others.push_back(&each);
  }
  return others;
}

std::string Triage::fileKnown(const Known& known, const Sighted& sighted) {
  const std::string& id = known.entry->id;
  if (findings_.has(id, sighted.target.label)) return id;
  Finding finding = *known.entry;
  finding.count = 0;
  finding.aliases.clear();
  finding.variants = {known.reproducer};
  finding.variants[0].provenance = sighted.provenance;
  finding.fingerprints.insert(known.reproducer.fingerprint);
  finding.versions = {{sighted.target.label, true}};
  for (Attributor* other : othersThan(sighted.target)) {
    const BugStatus presence = other->bugNamed(id)->presence();
    if (std::holds_alternative<Present>(presence) || std::holds_alternative<Absent>(presence))
      finding.versions[other->target().label] = std::holds_alternative<Present>(presence);
  }
  return file(std::move(finding));
}

std::string Triage::file(Finding finding) {
  const RunFindings::Filed filed = findings_.file(std::move(finding));
  if (filed.isFirst && announce_) announce_(filed.finding);
  return filed.finding.finding.id;
}

}  // namespace wrtcheck::harness
