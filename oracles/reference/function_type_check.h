#pragma once

#include "model/signature/verdict.h"

namespace wrtcheck::reference {

// `@differentiable` and `@noDerivative` in a type. Throws Undecidable.
[[nodiscard]] ast::Outcome checkType(const ast::Lookup& lookup, const ast::DeclRef& place,
                                     const ast::TypeSite& site, ast::Dialect dialect);

// Whether the type that has these errors is lost to whatever contains it. After the others, such as
// a misplaced `@noDerivative`, the compiler drops the attribute and goes on.
[[nodiscard]] bool invalidatesType(const ast::Illegal& illegal);

}  // namespace wrtcheck::reference
