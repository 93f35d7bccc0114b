#pragma once

#include <vector>

#include "harness/engine/subject.h"
#include "model/signature/case.h"

namespace wrtcheck::harness {

// Sorted, each once.
[[nodiscard]] std::vector<Trait> traitsOf(const std::vector<ast::Decl>& declarations);

}  // namespace wrtcheck::harness
