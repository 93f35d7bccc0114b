#include "harness/subjects/text/known_text.h"

#include <algorithm>

#include "harness/engine/attribute.h"
#include "harness/subjects/targets.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

// That of a text may end in the address of the crash.
bool hasSignature(const checks::Symptom& symptom, std::string_view signature) {
  return symptom.signature == signature ||
         symptom.signature.starts_with(std::string(signature) + " at ");
}

}  // namespace

const Finding* knownBugOf(const std::string& text, const checks::Symptom& symptom,
                          const std::vector<Finding>& known, const swift::Toolchain& toolchain,
                          const TextSetting& setting) {
  using checks::Check;
  if (known.empty() || symptom.kind == checks::Kind::Hang) return nullptr;
  Judges judges;
  const Target target =
      targetOf(toolchain, toolchain.version, {timeLimitFor(text, setting), setting.stop}, judges);
  try {
    const CasePtr parsed = writtenCase({{setting.fileName, text}}, checks::Author::User, judges);
    // A disagreement with the model is taken for reduction only in `legality`, if it is known.
    for (const Check check : {Check::Legality, Check::Compile}) {
      const SoloRun run = target.signatures->examineAlone(parsed, check);
      if (run.symptom() == nullptr || !hasSignature(symptom, run.symptom()->signature)) continue;
      const Attribution attribution =
          Attributor(target, known).attribute({parsed, check, *run.symptom()}, Size::Minimal);
      if (const auto* found = std::get_if<Known>(&attribution)) return found->entry;
    }
  } catch (const syntax::ParseError&) {
    return nullptr;
  }
  return nullptr;
}

std::vector<const Finding*> bugsThatFailAlike(const checks::Symptom& symptom,
                                              const std::vector<Finding>& known,
                                              const std::string& version) {
  constexpr std::size_t most = 3;
  const auto isAlike = [&](const std::string& fingerprint) {
    const std::string_view trap = swift::after(signatureIn(fingerprint), "runtime crash: ");
    return hasSignature(symptom, signatureIn(fingerprint)) ||
           (symptom.kind == checks::Kind::RuntimeCrash && !trap.empty() &&
            swift::mentions(symptom.title, trap));
  };
  std::vector<const Finding*> alike;
  for (const Finding& entry : known) {
    if (isExpectedOn(entry, version) && std::ranges::any_of(entry.fingerprints, isAlike))
      alike.push_back(&entry);
  }
  std::ranges::stable_sort(alike, std::greater(), &Finding::count);
  alike.resize(std::min(alike.size(), most));
  return alike;
}

}  // namespace wrtcheck::harness
