#pragma once

#include <optional>
#include <vector>

#include "model/signature/verdict.h"

// `@differentiable` on a declaration, one attribute at a time. Both may throw Undecidable.
namespace wrtcheck::reference {

// The errors that need no types: spelling, the import, and placement.
[[nodiscard]] std::optional<ast::Illegal> checkAttributeForm(const ast::Lookup& lookup,
                                                             const ast::DeclRef& place,
                                                             const ast::AttributeSite& site);

// The rest, for an attribute of good form on a valid signature. `accepted` gathers what the
// declaration's attributes ask for; a getter stays there even if the setter then fails.
[[nodiscard]] ast::Outcome checkAttribute(const ast::Lookup& lookup, const ast::DeclRef& place,
                                          const ast::AttributeSite& site, ast::Dialect dialect,
                                          std::vector<ast::Differentiation>& accepted);

// The error for a differentiability kind that Swift does not have.
[[nodiscard]] std::optional<ast::Diagnostic> kindError(ast::Differentiability kind);

}  // namespace wrtcheck::reference
