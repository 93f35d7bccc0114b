#pragma once

#include <vector>

#include "generators/edit.h"
#include "model/program/tree.h"

namespace wrtcheck::generators {

// The declarations, statements and expressions of a valid program, and its probe. A place comes
// before those that are in it.
[[nodiscard]] std::vector<Place> placesOf(const program::Program& program);

// A result is valid, differs from the original, and has no limitation that the original lacks.
[[nodiscard]] const std::vector<Rewrite<program::Program>>& programRewrites();

}  // namespace wrtcheck::generators
