#pragma once

#include <string>
#include <vector>

#include "generators/edit.h"

namespace wrtcheck::generators {

// A pattern on the facts of one place. Each term has to hold: `a` if the place has that fact, `!a`
// if it does not, and `a|b` if either holds.
using Pattern = std::vector<std::string>;

[[nodiscard]] bool matches(const Pattern& pattern, const Facts& facts);

// The pattern for places that all have this fact besides their own.
[[nodiscard]] Pattern assuming(const Pattern& pattern, const std::string& fact);

}  // namespace wrtcheck::generators
