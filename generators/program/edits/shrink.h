#pragma once

#include <set>
#include <vector>

#include "generators/edit.h"
#include "model/program/tree.h"

namespace wrtcheck::generators {

// The valid programs that are one edit away from a valid program and simpler, the simplest first.
[[nodiscard]] std::vector<Shrink<program::Program>> shrinksOf(
    const program::Program& program, const std::set<EditKey>& leftOut = {});

// What each shrink lowers: the length of the text, and the number of features.
[[nodiscard]] std::size_t sizeOf(const program::Program& program);

}  // namespace wrtcheck::generators
