#pragma once

#include <cstddef>
#include <vector>

#include "model/signature/case.h"

namespace wrtcheck::harness {

// The hash of one detail of a signature, such as "an `inout` tuple" or "a `sending` result". Cases
// that crash a compiler in one way tend to have one in common.
using Trait = std::size_t;

// Sorted, each once.
[[nodiscard]] std::vector<Trait> traitsOf(const std::vector<ast::Decl>& declarations);

}  // namespace wrtcheck::harness
