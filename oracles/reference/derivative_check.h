#pragma once

#include <optional>
#include <vector>

#include "model/signature/verdict.h"
#include "oracles/reference/derivative_type.h"

namespace wrtcheck::reference {

// What a legal `@derivative` provides. No two may provide the same.
struct Registration {
  const ast::Decl* original;
  std::optional<ast::AccessorKind> accessor;
  std::vector<ast::Slot> wrt;
  LinearMapKind kind;
  bool operator==(const Registration&) const = default;
};

struct CheckedDerivative {
  ast::Outcome outcome;
  std::optional<Registration> registration{};
};

// One `@derivative` on a function, without regard to duplicates. Throws Undecidable.
[[nodiscard]] CheckedDerivative checkDerivative(const ast::Lookup& lookup,
                                                const ast::DeclRef& place,
                                                const ast::RegistrationSite& site,
                                                ast::Dialect dialect);

}  // namespace wrtcheck::reference
