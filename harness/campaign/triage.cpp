#include "harness/campaign/triage.h"

#include <exception>

#include "harness/campaign/replay.h"
#include "harness/reduce/reducer.h"

namespace wrtcheck::harness {
namespace {

// A known variant may belong to a check that is not selected, and need a tool that is not there.
Replay replayIfPossible(const Variant& variant, Target& target, Judges& judges) {
  try {
    return replay(variant, target, judges);
  } catch (const swift::ToolchainError&) {
    return {};
  }
}

}  // namespace

Triage::Triage(const Toolchains& toolchains, Ledger& ledger, Reduction reduction, Announce announce)
    : toolchains_(toolchains),
      ledger_(ledger),
      reduction_(reduction),
      announce_(std::move(announce)) {
  if (reduction == Reduction::On) ledger_.reopenUnreduced();
}

std::optional<std::string> Triage::settle(const Suspicion& suspicion, Judges& judges,
                                          Deadline deadline) {
  Target& target = suspicion.target;
  if (auto fingerprint =
          ledger_.confirmed(target.label(), possibleFingerprints(suspicion.symptom))) {
    return fingerprint;
  }
  SoloResult alone = target.examineAlone(suspicion.specimen, suspicion.symptom.check, judges);
  if (!alone.exhibit) return std::nullopt;
  alone.exhibit->variant.provenance = suspicion.provenance;
  return settle(target, *alone.exhibit, judges, deadline);
}

std::string Triage::settle(Target& target, const Exhibit& exhibit, Judges& judges,
                           Deadline deadline) {
  const Fingerprints fingerprints = possibleFingerprints(exhibit.symptom);
  if (auto fingerprint = ledger_.confirmed(target.label(), fingerprints)) return *fingerprint;
  if (!ledger_.claim(target.label(), fingerprints.front())) return fingerprints.front();

  file(target, exhibit, fingerprints.front(), judges, [&] {
    return reduction_ == Reduction::On ? smallestForm(exhibit, target, judges, deadline) : exhibit;
  });
  return fingerprints.front();
}

void Triage::file(Target& target, const Exhibit& exhibit, const std::string& firstSeenAs,
                  Judges& judges, const std::function<Exhibit()>& refine) {
  // A toolchain that is being replaced fails in ways that are no bug of it.
  if (ledger_.knownVariants(possibleFingerprints(exhibit.symptom)).empty()) {
    for (const auto& each : toolchains_) requireUnchanged(each->compiler().toolchain());
  }
  Report report{exhibit, firstSeenAs, {{target.label(), true}}};
  // Whatever goes wrong from here on, the finding has been confirmed and must not be lost.
  std::exception_ptr failure;
  try {
    if (exhibit.variant.kind == checks::Kind::Crash &&
        ledger_.knownVariants(possibleFingerprints(exhibit.symptom)).empty()) {
      learnKnownCrashes(target, judges);
    }
    if (refine) report.exhibit = refine();
    report.exhibit.variant.provenance = exhibit.variant.provenance;
    if (target.label() != referenceLabel) tryElsewhere(report, judges);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  const std::optional<ReportedFinding> started = ledger_.file(report);
  if (started && announce_) announce_(*started);
  if (failure) std::rethrow_exception(failure);
}

// On a version that the known list has not met, its crashes may have other fingerprints.
void Triage::learnKnownCrashes(Target& target, Judges& judges) {
  const std::scoped_lock lock(learning_);
  std::map<std::string, std::set<std::string>> idsByFingerprint;
  for (const Finding& finding : ledger_.takeUntried(target.label())) {
    for (const Variant& variant : finding.variants) {
      const Replay replayed = replayIfPossible(variant, target, judges);
      if (!replayed.exhibit) continue;
      const std::string& fingerprint = replayed.exhibit->variant.fingerprint;
      if (finding.signatureScheme == swift::signatureScheme) {
        idsByFingerprint[fingerprint].insert(finding.id);
      } else {
        ledger_.addKnownFingerprint(finding.id, fingerprint);
      }
    }
  }
  // A crash that the inputs of several bugs share may be a regression that stops them all earlier.
  for (const auto& [fingerprint, ids] : idsByFingerprint) {
    if (ids.size() == 1 && ledger_.knownVariants({fingerprint}).empty())
      ledger_.addKnownFingerprint(*ids.begin(), fingerprint);
  }
}

Exhibit Triage::smallestForm(const Exhibit& exhibit, Target& target, Judges& judges,
                             Deadline deadline) {
  // A known bug has been reduced before.
  const Fingerprints fingerprints = possibleFingerprints(exhibit.symptom);
  std::vector<Variant> variants = ledger_.knownVariants(fingerprints);
  std::erase_if(variants, [&](const Variant& variant) {
    return !variant.reduced || variant.kind != exhibit.variant.kind ||
           (variant.kind != checks::Kind::Crash && variant.fingerprint != fingerprints.front());
  });
  std::stable_partition(variants.begin(), variants.end(), [&](const Variant& variant) {
    return variant.fingerprint == fingerprints.front();
  });
  for (const Variant& variant : variants) {
    Replay replayed = replayIfPossible(variant, target, judges);
    if (replayed.exhibit && staysOn(exhibit.symptom, replayed.exhibit->symptom)) {
      replayed.exhibit->variant.reduced = true;
      return std::move(*replayed.exhibit);
    }
  }
  return reduce(exhibit, target, judges, deadline);
}

void Triage::tryElsewhere(Report& report, Judges& judges) {
  for (const auto& toolchain : toolchains_) {
    if (report.versions.contains(toolchain->label())) continue;
    const Replay replayed = replay(report.exhibit.variant, *toolchain, judges);
    if (replayed.reproduces) report.versions[toolchain->label()] = *replayed.reproduces;
    if (replayed.exhibit) report.elsewhere.push_back(replayed.exhibit->variant.fingerprint);
  }
}

}  // namespace wrtcheck::harness
