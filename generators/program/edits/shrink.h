#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "model/program/feature.h"
#include "model/program/tree.h"

namespace wrtcheck::generators {

// Names a change to one part of a program, whatever happens to the other parts.
using EditKey = std::uint64_t;

struct Shrunk {
  program::Program program;
  program::Features features;
  EditKey edit = 0;
};

// The valid programs that are one edit away and simpler, the simplest first.
[[nodiscard]] std::vector<Shrunk> shrinkProgram(const program::Program& program,
                                                const std::set<EditKey>& leftOut = {});

}  // namespace wrtcheck::generators
