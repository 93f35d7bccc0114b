#include "harness/campaign/replay.h"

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

}  // namespace wrtcheck::harness
