#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/spec/quirk.h"
#include "oracles/checks/check.h"

namespace wrtcheck::harness {

// A disagreement, with what the quirks have to do with it.
struct Symptom {
  checks::Check check;
  checks::Symptom disagreement;
  spec::Quirks causes{};      // It vanishes with these switched on.
  spec::Quirks bystanders{};  // For a crash: those that change the verdict on the case.
};

using Assessment =
    std::variant<checks::Agreed, Symptom, checks::Inconclusive, checks::Skipped, checks::Pending>;

// Equal for symptoms of one bug, as far as can be told without reducing them.
[[nodiscard]] std::string fingerprintOf(const Symptom& symptom);
// That one, then any others under which the bug may be on file.
[[nodiscard]] std::vector<std::string> possibleFingerprints(const Symptom& symptom);
// The fingerprint for a quirk that only shows together with others.
[[nodiscard]] std::string fingerprintOf(spec::Quirk quirk);

// Whether a smaller case with the symptom `reduced` still shows the bug of `original`.
[[nodiscard]] bool staysOn(const Symptom& original, const Symptom& reduced);

}  // namespace wrtcheck::harness
