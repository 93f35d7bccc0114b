#pragma once

#include <string>
#include <vector>

#include "harness/findings/finding.h"

namespace wrtcheck::harness {

// The ids of the few known findings whose programs have most nearly the features of this one's,
// the nearest first. One bug can show in ways that no fingerprint joins, so a reader starts there.
[[nodiscard]] std::vector<std::string> mostAlike(const Finding& finding,
                                                 const std::vector<Finding>& known);

}  // namespace wrtcheck::harness
