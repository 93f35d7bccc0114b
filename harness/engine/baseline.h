#pragma once

#include "harness/engine/subject.h"

namespace wrtcheck::harness {

// The candidate, but a case fails on it only if the baseline gets that case right.
[[nodiscard]] Target againstBaseline(Target candidate, const Target& baseline);

}  // namespace wrtcheck::harness
