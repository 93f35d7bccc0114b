#pragma once

#include <string>
#include <vector>

#include "harness/findings/summary.h"

namespace wrtcheck::harness {

struct NamedResults {
  std::string name;  // For errors.
  Results results;
};

// The order of the campaigns makes no difference, and a copy of one counts once. Throws InputError
// if two have run the same cases on the same toolchains, which would then count twice.
[[nodiscard]] Results merge(std::vector<NamedResults> campaigns);

}  // namespace wrtcheck::harness
