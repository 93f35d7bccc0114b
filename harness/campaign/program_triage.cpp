#include "harness/campaign/program_triage.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "harness/campaign/replay.h"
#include "harness/gradients/control.h"
#include "harness/gradients/kinship.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using program::Features;

constexpr std::ptrdiff_t causesOfOneAssertion = 3;
constexpr std::uint64_t hitsLookedAt = 8;
constexpr std::string_view ourFault = "internal: ";

// Each look for another bug behind a known one costs a batch, so they get rarer.
// A bug on the known list has had its first looks in the campaign that found it.
bool isDueForLook(std::uint64_t hits, bool isFromList) {
  if (isFromList) return std::has_single_bit(hits) && std::countr_zero(hits) % 2 == 0;
  return hits <= hitsLookedAt || std::has_single_bit(hits);
}

}  // namespace

ProgramTriage::ProgramTriage(ToolchainTarget& target, Triage& triage, Ledger& ledger,
                             Reduction reduction)
    : runner_(target), triage_(triage), ledger_(ledger), reduction_(reduction) {
  for (const Variant& variant : ledger.programVariants()) {
    const Features features = tellingOf(program::featuresNamed(variant.features));
    culprits_.push_back({std::string(swift::before(variant.fingerprint, beforeFeatures)), features,
                         variant.fingerprint, variant, 0, isListed(variant.fingerprint)});
    forecast_.watch(features);
  }
}

std::vector<ProgramTriage::Culprit*> ProgramTriage::culpritsOf(const std::string& signature) {
  const std::scoped_lock lock(mutex_);
  std::vector<Culprit*> found;
  for (Culprit& each : culprits_) {
    if (each.signature == signature) found.push_back(&each);
  }
  // The more features it has in common with a program, the likelier it is the cause.
  std::ranges::stable_sort(found, std::greater(),
                           [](const Culprit* each) { return each->features.size(); });
  return found;
}

bool ProgramTriage::isPresent(Culprit& culprit, const Suspect& suspect) {
  ToolchainTarget& target = runner_.target();
  const std::optional<Variant> stored = std::exchange(culprit.untried, std::nullopt);
  if (!stored || ledger_.confirmed(target.label(), {stored->fingerprint})) return true;
  Replay replayed = replay(*stored, target, suspect.judges);
  if (!replayed.exhibit || replayed.exhibit->variant.fingerprint != stored->fingerprint) {
    culprit.signature.clear();
    return false;
  }
  replayed.exhibit->variant.provenance = suspect.provenance;
  triage_.file(target, *replayed.exhibit, stored->fingerprint, suspect.judges);
  return true;
}

ProgramTriage::Culprit* ProgramTriage::recognize(const Suspect& suspect) {
  const std::scoped_lock lock(mutex_);
  const std::vector<Culprit*> alike = culpritsOf(suspect.symptom.signature);
  const bool hasEnough =
      isSpecific(suspect.symptom) &&
      std::ranges::count(alike, false, &Culprit::isFromList) >= causesOfOneAssertion;
  for (Culprit* each : alike) {
    if (!hasEnough && !suspect.experiment.features.includes(each->features)) continue;
    if (isPresent(*each, suspect)) return each;
  }
  return nullptr;
}

bool ProgramTriage::isListed(const std::string& fingerprint) const {
  return !ledger_.knownVariants({fingerprint}).empty();
}

std::vector<Features> ProgramTriage::programsOf(const std::string& fingerprint) const {
  std::vector<Features> programs;
  for (const Culprit& each : culprits_) {
    const auto* own = std::get_if<std::string>(&each.verdict);
    if (own != nullptr && *own == fingerprint) programs.push_back(each.features);
  }
  return programs;
}

std::string ProgramTriage::fingerprintFor(const Suspect& suspect, const Features& features) {
  const checks::Symptom& symptom = suspect.symptom;
  bool isTaken = symptom.kind != checks::Kind::Crash || isListed(symptom.signature);
  for (Culprit* each : culpritsOf(symptom.signature)) {
    const auto* fingerprint = std::get_if<std::string>(&each->verdict);
    if (fingerprint == nullptr || fingerprint->starts_with(ourFault)) continue;
    const bool isAlike = isListed(*fingerprint)
                             ? isCoveredBy(symptom, features, each->features)
                             : belongsWith(symptom, features, programsOf(*fingerprint));
    if (isAlike && isPresent(*each, suspect)) return *fingerprint;
    isTaken = true;
  }
  if (!isTaken) return symptom.signature;
  const auto with = [&](const Features& named) {
    return fmt::format("{}{}{}", symptom.signature, beforeFeatures, fmt::join(named.names(), ", "));
  };
  // The types that carry it differ from seed to seed.
  const Features essence = essenceOf(features);
  const std::string name = with(essence.empty() || isListed(with(essence)) ? features : essence);
  // It is none of the listed bugs above, so it must not get the name of one.
  std::string unlisted = name;
  for (int nth = 2; isListed(unlisted) && !programsOf(unlisted).empty(); ++nth)
    unlisted = fmt::format("{} ({})", name, nth);
  return unlisted;
}

ProgramTriage::Verdict ProgramTriage::file(const Suspect& suspect, ProgramReducer::Result result,
                                           bool reduced) {
  ToolchainTarget& target = runner_.target();
  const Features features = tellingOf(result.experiment.features);
  auto examined =
      crossExamine(result.experiment, std::move(result.exhibit), target, suspect.judges);
  auto* exhibit = std::get_if<Exhibit>(&examined);
  std::unique_lock lock(mutex_);
  const bool isOurs = exhibit != nullptr && exhibit->variant.kind == checks::Kind::Internal;
  Verdict verdict = exhibit == nullptr ? Verdict(std::get<checks::Inconclusive>(examined))
                    : isOurs           ? std::string(ourFault) + suspect.symptom.signature
                    : reduced          ? fingerprintFor(suspect, features)
                                       : suspect.symptom.signature;
  if (reduced) {
    const auto* fingerprint = std::get_if<std::string>(&verdict);
    const bool listed = fingerprint != nullptr && isListed(*fingerprint);
    culprits_.push_back({suspect.symptom.signature, features, verdict, {}, 0, listed});
    forecast_.watch(features);
    // Reduction may have traded a feature for a plainer one.
    if (const Features kept = features & suspect.experiment.features;
        kept != features && kept.size() > 1) {
      culprits_.push_back({suspect.symptom.signature, kept, verdict, {}, 0, listed});
    }
  }
  lock.unlock();
  if (exhibit == nullptr) return verdict;

  checks::Symptom& disagreement = exhibit->symptom.disagreement;
  disagreement.signature = exhibit->variant.fingerprint = std::get<std::string>(verdict);
  const bool needsThem =
      !isSpecific(suspect.symptom) || disagreement.signature != suspect.symptom.signature;
  if (reduced && needsThem && !features.empty()) {
    disagreement.title += fmt::format(" with {}", fmt::join(features.names(), ", "));
  }
  exhibit->variant.reduced = reduced;
  exhibit->variant.provenance = suspect.provenance;
  triage_.file(target, *exhibit, disagreement.signature, suspect.judges);
  return verdict;
}

ProgramTriage::Verdict ProgramTriage::investigate(const Suspect& suspect, ProgramReducer& reducer,
                                                  Deadline deadline) {
  const std::string& signature = suspect.symptom.signature;
  const std::optional<std::string> onFile =
      ledger_.confirmed(runner_.target().label(), {signature});
  if (onFile && reduction_ == Reduction::Off) return *onFile;
  std::optional<ProgramReducer::Result> start = reducer.confirm();
  if (!start)
    return checks::Inconclusive{checks::Reason::Unconfirmed, "only in a batch: " + signature};
  if (reduction_ == Reduction::Off) return file(suspect, std::move(*start), false);

  bool finished = reducer.shrink();
  std::optional<ProgramReducer::Result> smallest = reducer.confirm();
  if (reducer.wasMisled()) {
    finished = reducer.shrink();
    smallest = reducer.confirm();
  }
  // Half reduced, it could not be told from the bugs that have the same signature.
  if (!finished && onFile) return *onFile;
  if (!finished && Clock::now() > deadline && !culpritsOf(signature).empty()) {
    const std::string which =
        suspect.provenance ? fmt::format(" case {}", suspect.provenance->number) : "";
    return checks::Inconclusive{checks::Reason::Unconfirmed,
                                fmt::format("{}{}: {}", noTimeToReduce, which, signature)};
  }
  return file(suspect, std::move(smallest ? *smallest : *start), finished && smallest);
}

ProgramTriage::Verdict ProgramTriage::settle(const Experiment& experiment,
                                             const checks::Symptom& symptom,
                                             const std::optional<Provenance>& provenance,
                                             Judges& judges, Deadline deadline) {
  const Suspect suspect{experiment, symptom, provenance, judges};
  std::unique_lock lock(mutex_);
  std::optional<Verdict> likely;
  Culprit* const culprit = recognize(suspect);
  if (culprit != nullptr) {
    likely = culprit->verdict;
    if (!isDueForLook(++culprit->hits, culprit->isFromList) || isSpecific(symptom) ||
        reduction_ == Reduction::Off)
      return *likely;
  }
  std::vector<Features> others;
  for (const Culprit* each : culpritsOf(symptom.signature)) others.push_back(each->features);
  lock.unlock();
  if (!likely) {
    if (const auto verified = askVerifier(experiment, symptom, runner_.target()))
      return settle(verified->experiment, verified->symptom, provenance, judges, deadline);
  }
  ProgramReducer reducer(runner_, experiment, symptom, std::move(others), deadline);
  if (likely && !reducer.escape()) {
    lock.lock();
    if (!reducer.hasCompiled()) --culprit->hits;  // That was no look, so the next hit gets one.
    return *likely;
  }
  return investigate(suspect, reducer, deadline);
}

}  // namespace wrtcheck::harness
