#pragma once

#include "model/signature/verdict.h"

namespace wrtcheck::reference {

// One `@transpose` on a function. Throws Undecidable.
[[nodiscard]] ast::Outcome checkTranspose(const ast::Lookup& lookup, const ast::DeclRef& place,
                                          const ast::RegistrationSite& site);

}  // namespace wrtcheck::reference
