#include "harness/engine/replay.h"

#include <algorithm>

#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

constexpr std::string_view quirkPrefix = "quirk ";

}  // namespace

std::string idOf(spec::Quirk quirk) { return std::string(info(quirk).name); }

std::string fingerprintOf(spec::Quirk quirk) { return std::string(quirkPrefix) + idOf(quirk); }

KnownBug::KnownBug(const Finding& entry, const Target& target)
    : entry_(entry), target_(target), triggers_(entry.triggers) {
  if (target.compiler && target.compiler->hasAssertions()) {
    for (Trigger& trigger : triggers_)
      trigger.facts = generators::assuming(trigger.facts, "toolchain:assertions");
  }
  for (const std::string& fingerprint : entry.fingerprints) {
    const std::string_view signature = signatureIn(fingerprint);
    signatures_.emplace(signature);
    if (signature.starts_with(quirkPrefix)) signatures_.emplace(swift::after(signature, ", "));
  }
  const std::string version = versionOf(target.label);
  if (const bool expected = isExpectedOn(entry, version);
      !expected || entry.versions.contains(version))
    belief_ = std::optional(expected);
}

bool KnownBug::isRecorded(std::string_view signature) const {
  return signatures_.contains(signature);
}

std::optional<bool> KnownBug::belief() const { return belief_; }

const SoloRun& KnownBug::run(const Variant& variant) {
  if (const auto found = runs_.find(&variant); found != runs_.end()) return found->second;
  Subject& subject = target_.subjectFor(variant.check);
  SoloRun result;
  try {
    result = subject.replay(variant);
    // The answer is kept for the whole run, so it must not be that of a busy moment.
    if (result.symptom() != nullptr && result.symptom()->kind == checks::Kind::Hang)
      result = subject.replay(variant);
    const std::uint64_t tries = variant.flaky ? 2 * variant.flaky->runs : 1;
    for (std::uint64_t i = 1; i < tries && result.symptom() == nullptr; ++i)
      result = subject.replay(variant);
  } catch (const swift::ToolchainError& error) {
    // It may belong to a check that is not selected, and need a tool that is not there.
    result = {checks::Inconclusive{checks::Reason::NoAnswer, error.what()}};
  }
  Variant& seen = result.variant;
  if (signatureIn(variant.fingerprint) == seen.fingerprint ||
      (result.symptom() != nullptr && !result.symptom()->quirks.empty() &&
       variant.fingerprint.ends_with(seen.fingerprint)))
    seen.fingerprint = variant.fingerprint;
  seen.features = variant.features;
  seen.reduced = variant.reduced;
  seen.flaky = variant.flaky;
  return runs_.emplace(&variant, std::move(result)).first->second;
}

bool KnownBug::twinWorks() { return entry_.twin && isRight(run(*entry_.twin).result); }

// A bug looks different on a build with assertions. A regression that merely stops the variant
// would stop its twin too.
bool KnownBug::isThisBug(const Variant& stored, const checks::Symptom& seen) {
  const auto isOwn = [&](spec::Quirk quirk) { return idOf(quirk) == entry_.id; };
  const bool bothCrash = stored.kind == checks::Kind::Crash && seen.kind == checks::Kind::Crash;
  return isRecorded(seen.signature) || std::ranges::any_of(seen.quirks, isOwn) ||
         (bothCrash && entry_.signatureScheme < swift::signatureScheme) || twinWorks();
}

BugStatus KnownBug::presence(std::string_view signature) {
  const std::scoped_lock lock(mutex_);
  std::vector<const Variant*> variants;
  variants.reserve(entry_.variants.size());
  for (const Variant& each : entry_.variants) variants.push_back(&each);
  std::ranges::stable_sort(variants, {}, [&](const Variant* each) {
    return std::tuple(!runs_.contains(each), signatureIn(each->fingerprint) != signature,
                      each->version != versionOf(target_.label), sizeOf(*each));
  });
  std::optional<Variant> changed;
  std::optional<checks::Inconclusive> doubt;
  bool passes = false;
  for (const Variant* variant : variants) {
    const SoloRun& result = run(*variant);
    if (const checks::Symptom* symptom = result.symptom()) {
      if (isThisBug(*variant, *symptom)) return Present{result.variant};
      if (!changed) changed = result.variant;
    } else if (const auto* reason = std::get_if<checks::Inconclusive>(&result.result);
               reason != nullptr && !isRight(result.result)) {
      doubt = *reason;
    } else {
      passes = true;
    }
  }
  belief_ = std::optional(false);
  if (changed) return Changed{std::move(*changed)};
  return doubt && !passes ? BugStatus(*doubt) : Absent{};
}

std::optional<Variant> KnownBug::demonstrate(std::string_view signature) {
  const std::scoped_lock lock(mutex_);
  BugStatus found = presence(signature);
  auto* present = std::get_if<Present>(&found);
  if (present == nullptr || (entry_.twin && !twinWorks())) {
    belief_ = std::optional(false);
    return std::nullopt;
  }
  if (!belief()) belief_ = std::optional(true);
  return std::move(present->seen);
}

bool KnownBug::showsAs(std::string_view signature) {
  if (isRecorded(signature)) return true;
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(entry_.variants, [&](const Variant& variant) {
    const checks::Symptom* seen = run(variant).symptom();
    return seen != nullptr && seen->signature == signature && isThisBug(variant, *seen);
  });
}

std::vector<Variant> KnownBug::allFailures() {
  const std::scoped_lock lock(mutex_);
  std::vector<Variant> failures;
  for (const Variant& variant : entry_.variants) {
    const SoloRun& result = run(variant);
    if (result.symptom() == nullptr) continue;
    failures.push_back(result.variant);
    failures.back().provenance = variant.provenance;
  }
  return failures;
}

}  // namespace wrtcheck::harness
