#pragma once

#include <cstdint>
#include <vector>

#include "model/ast/case.h"

namespace wrtcheck::generators {

// The cases that Z3 finds on either side of each rule, up to `perRule` pairs for each: one that
// breaks the rule, then its nearest legal neighbour. No case comes twice.
[[nodiscard]] std::vector<ast::Case> boundaryCases(std::uint64_t seed, unsigned perRule);

}  // namespace wrtcheck::generators
