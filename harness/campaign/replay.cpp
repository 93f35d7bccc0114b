#include "harness/campaign/replay.h"

#include <algorithm>

namespace wrtcheck::harness {

namespace {

SoloResult examineAgain(const Variant& variant, Target& target, Judges& judges) {
  if (variant.check == checks::Check::Gradient) return target.rerun(variant);
  std::vector<syntax::Source> origin = variant.derivedFrom;
  for (syntax::Source& source : origin) {
    if (source.name.starts_with(originPrefix)) source.name.erase(0, originPrefix.size());
  }
  const auto specimen =
      judges.prepare(origin.empty() ? variant.sources : origin, checks::Author::Generator);
  return target.examineAlone(specimen, variant.check, judges);
}

}  // namespace

Replay replay(const Variant& variant, Target& target, Judges& judges) {
  SoloResult result = examineAgain(variant, target, judges);
  if (std::holds_alternative<checks::Inconclusive>(result.assessment)) return {};
  if (!result.exhibit) return {false};
  const Variant& seen = result.exhibit->variant;
  const bool bothCrash = variant.kind == checks::Kind::Crash && seen.kind == checks::Kind::Crash;
  // Another fault may have got in the way.
  if (!bothCrash && seen.fingerprint != variant.fingerprint) return {};
  return {true, std::move(result.exhibit)};
}

Replay replay(const Finding& finding, Target& target, Judges& judges) {
  Replay outcome;
  for (const Variant& variant : finding.variants) {
    Replay latest = replay(variant, target, judges);
    if (latest.exhibit) return latest;
    if (latest.reproduces) outcome = std::move(latest);
  }
  return outcome;
}

void recordReplay(Finding& finding, Target& target, Judges& judges,
                  const std::vector<Finding>& known) {
  for (const Variant& stored : std::vector(finding.variants)) {
    Replay replayed = replay(stored, target, judges);
    if (replayed.reproduces) finding.versions[target.label()] |= *replayed.reproduces;
    if (!replayed.exhibit) continue;
    Variant& seen = replayed.exhibit->variant;
    const auto hasIt = [&](const Finding& each) {
      return each.fingerprints.contains(seen.fingerprint);
    };
    if (hasIt(finding) || std::ranges::any_of(known, hasIt)) continue;
    seen.features = stored.features;
    seen.reduced = stored.reduced;
    seen.provenance = stored.provenance;
    finding.fingerprints.insert(seen.fingerprint);
    finding.variants.push_back(std::move(seen));
  }
}

}  // namespace wrtcheck::harness
