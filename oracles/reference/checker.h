#pragma once

#include "model/signature/verdict.h"

namespace wrtcheck::reference {

// Type-checks a case by the intended rules, step by step as a compiler would.
[[nodiscard]] ast::Verdict check(const ast::Subject& subject,
                                 ast::Dialect dialect = ast::Dialect::Shipped);

}  // namespace wrtcheck::reference
