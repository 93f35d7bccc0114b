#pragma once

#include <functional>
#include <vector>

#include "model/signature/verdict.h"

// What overrides and witnesses owe to the attributes of the declarations that they stand for.
// Both checks may throw Undecidable.
namespace wrtcheck::reference {

struct CheckedAttribute {
  const ast::DifferentiableAttribute* attribute;
  const ast::Outcome* outcome;
};

// The `@differentiable` attributes on a declaration, in source order.
using AttributesOf = std::function<std::vector<CheckedAttribute>(const ast::Decl&)>;

[[nodiscard]] ast::Outcome checkOverride(const ast::Lookup& lookup, const ast::DeclRef& place,
                                         const ast::OverrideSite& site,
                                         const AttributesOf& attributesOf);

[[nodiscard]] ast::Outcome checkWitness(const ast::Lookup& lookup, const ast::DeclRef& place,
                                        const ast::WitnessSite& site,
                                        const AttributesOf& attributesOf, ast::Dialect dialect);

}  // namespace wrtcheck::reference
