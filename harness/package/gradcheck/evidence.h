#pragma once

#include "harness/package/gradcheck/examination.h"

namespace wrtcheck::gradcheck {

// The first seed with a disagreement; 0 if there is none.
[[nodiscard]] std::size_t failingSeed(const Trial& trial);
// Whether the pullback is right on its first call and wrong on a later one with the same seed.
[[nodiscard]] bool failsOnlyAgain(const Trial& trial);

// The name of a type without its modules.
[[nodiscard]] std::string typeText(const Outline& outline, const Shape& shape);

[[nodiscard]] Evidence evidenceOf(const Setting& setting, const Probe& probe, const Trial& trial);

}  // namespace wrtcheck::gradcheck
