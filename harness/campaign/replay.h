#pragma once

#include <optional>
#include <set>
#include <string>

#include "harness/findings/finding.h"
#include "harness/targets/target.h"

namespace wrtcheck::harness {

struct Replay {
  std::optional<bool> reproduces{};  // None if that could not be told.
  std::optional<Exhibit> exhibit{};  // If it does.
};

// Tries a stored variant on a target. A crash looks different from one build to the next, so any
// crash of the same input counts as the same.
[[nodiscard]] Replay replay(const Variant& variant, Target& target, Judges& judges);
// Tries its variants until one reproduces.
[[nodiscard]] Replay replay(const Finding& finding, Target& target, Judges& judges);

// Puts on record whether the target has the bug, with a variant for each way in which it shows
// there that none of the `known` findings has.
void recordReplay(Finding& finding, Target& target, Judges& judges,
                  const std::vector<Finding>& known);

}  // namespace wrtcheck::harness
