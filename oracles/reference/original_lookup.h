#pragma once

#include <optional>
#include <variant>

#include "model/signature/verdict.h"
#include "oracles/reference/function.h"

namespace wrtcheck::reference {

// The function or accessor that a `@derivative` or `@transpose` is registered for.
struct Original {
  ast::DeclRef place;
  std::optional<ast::AccessorKind> accessor{};
};

// The one candidate that has the reduced type `expected` in the environment of the registering
// function at `place`. Throws Undecidable.
[[nodiscard]] std::variant<Original, ast::Illegal> findOriginal(const Environment& environment,
                                                                const ast::DeclRef& place,
                                                                const ast::RegistrationSite& site,
                                                                const Function& expected);

}  // namespace wrtcheck::reference
