#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "model/signature/verdict.h"

namespace wrtcheck::reference {

enum class StubKind : std::uint8_t { Pullback, Differential, Transpose };

struct NoStub {
  std::string reason;  // A clause without a full stop, such as "it is a stored property".
};

// A top-level declaration: the function, or an extension that holds nothing but the function.
using Stub = std::variant<ast::Decl, NoStub>;

// The `@derivative` or `@transpose` function that type-checks at the end of the file that has
// `site`, an AttributeSite of `subject`. `differentiation` is one of that site's legal outcome.
// Stubs for different attributes, accessors and kinds can stand side by side.
[[nodiscard]] Stub derivativeStub(const ast::Subject& subject, const ast::Site& site,
                                  const ast::Differentiation& differentiation,
                                  StubKind kind = StubKind::Pullback);

// The same for a caller that knows whether the function has that derivative already, which takes
// long to find out among many overloads.
[[nodiscard]] Stub pullbackStub(const ast::Lookup& lookup, const ast::Site& site,
                                const ast::Differentiation& differentiation, bool registered);

// The function in a stub.
[[nodiscard]] ast::Decl& stubFunction(ast::Decl& stub);

}  // namespace wrtcheck::reference
