#pragma once

#include "harness/subjects/text/search/outline.h"

namespace wrtcheck::reduction {

// Counts what a compiler that crashes never gets to refuse, or what only some releases refuse: a
// missing `return`, a local variable without a value, and `@differentiable` without its kind.
[[nodiscard]] std::size_t countLateFlaws(const Outline& outline);

}  // namespace wrtcheck::reduction
