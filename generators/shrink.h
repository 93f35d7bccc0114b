#pragma once

#include <vector>

#include "model/ast/case.h"

namespace wrtcheck::generators {

// Cases that are one step simpler than `program`, the boldest steps first. If `program` is valid
// Swift but for the rules of differentiation, so is each of them. Repeated shrinking ends.
[[nodiscard]] std::vector<ast::Case> shrink(const ast::Case& program);

// `program` with its declarations and parameters named in order of appearance, so that cases that
// differ only in names become equal.
[[nodiscard]] ast::Case withCanonicalNames(const ast::Case& program);

}  // namespace wrtcheck::generators
