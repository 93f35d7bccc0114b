#pragma once

#include <string>
#include <vector>

#include "oracles/reference/environment.h"

namespace wrtcheck::reference {

// All that holds inside `place`: the requirements that are written on it or around it, and those
// that the types in generic signatures imply. Throws Undecidable.
[[nodiscard]] Environment environmentOf(const ast::Lookup& lookup, const ast::DeclRef& place);
// The same under the `where` clause of an attribute on it.
[[nodiscard]] Environment environmentOf(const ast::Lookup& lookup, const ast::DeclRef& place,
                                        const ast::DifferentiableAttribute& attribute);

// The generic parameters of `place`, outermost first, and last those that its `some` stands for.
[[nodiscard]] std::vector<std::string> allGenericParameters(const ast::Lookup& lookup,
                                                            const ast::DeclRef& place);

}  // namespace wrtcheck::reference
