#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "generators/edit.h"
#include "model/signature/case.h"

namespace wrtcheck::generators {

// Cases that are one step simpler than `program`, the boldest steps first. If `program` is valid
// Swift but for the rules of differentiation, so is each of them. Repeated shrinking ends.
[[nodiscard]] std::vector<Shrink<ast::Case>> shrinksOf(const ast::Case& program,
                                                       const std::set<EditKey>& leftOut = {});
// Their results alone.
[[nodiscard]] std::vector<ast::Case> shrink(const ast::Case& program);

// The first of those cases that passes `test`. It makes them one at a time, so it suits large
// files.
[[nodiscard]] std::optional<ast::Case> shrinkOnce(
    const ast::Case& program, const std::function<bool(const ast::Case&)>& test);

// Shrinks for as long as some simpler case passes `test`.
[[nodiscard]] ast::Case minimize(ast::Case program,
                                 const std::function<bool(const ast::Case&)>& test);

// `program` with its declarations and parameters named in order of appearance, so that cases that
// differ only in names become equal.
[[nodiscard]] ast::Case withCanonicalNames(const ast::Case& program);

}  // namespace wrtcheck::generators
