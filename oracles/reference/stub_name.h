#pragma once

#include <string>
#include <string_view>

#include "oracles/reference/derivative_stub.h"

namespace wrtcheck::reference {

[[nodiscard]] bool isOperator(std::string_view name);

// Such as `vjpScale`: a name that nothing beside `original` has, and that differs between the
// stubs of its accessors and wrt sets.
[[nodiscard]] std::string stubName(const ast::Lookup& lookup, const ast::DeclRef& original,
                                   const ast::Differentiation& differentiation, StubKind kind);

}  // namespace wrtcheck::reference
