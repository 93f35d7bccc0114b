#pragma once

#include <cstdint>

#include "harness/subjects/text/search/draft.h"

namespace wrtcheck::reduction {

// How much of a draft wrtcheck's own parser and checker accept. Each implies those before it.
enum class Soundness : std::uint8_t { Unknown, Parses, Legal };

// Unknown, too, for a draft that is so large that a compiler would answer sooner.
[[nodiscard]] Soundness soundnessOf(const Draft& draft);

}  // namespace wrtcheck::reduction
