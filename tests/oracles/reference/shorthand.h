#pragma once

#include <string>
#include <string_view>

#include "model/signature/verdict.h"

namespace wrtcheck::reference {

// Spells out `@D`, `@D(wrt: x)`, `@Lin`, `F` and `Df`, and adds the import and the structs `S`,
// which is differentiable, and `N`, which is not.
[[nodiscard]] ast::Case parseShorthand(std::string_view source);

// Each outcome as the rules that it breaks, as "p 0 1 / r 0", as "ok", as "?", or as "-" where a
// namesake is no relative.
[[nodiscard]] std::string summarize(const ast::Subject& subject, const ast::Verdict& verdict);

}  // namespace wrtcheck::reference
