#pragma once

#include "model/ast/verdict.h"
#include "oracles/reference/derivative_type.h"
#include "oracles/reference/sil_type.h"

namespace wrtcheck::reference {

// A class's initializer has two: one that allocates, and one that is given the object.
enum class EntryPoint : std::uint8_t { Ordinary, Initializing };

// The SIL type of the JVP or VJP that the attribute at `site` asks for, by the shipped rules, with
// reduced types. `differentiation` is one of that site's legal outcome. Throws Undecidable.
[[nodiscard]] SilDerivativeType lowerDerivative(const ast::Lookup& lookup, const ast::Site& site,
                                                const ast::Differentiation& differentiation,
                                                LinearMapKind kind,
                                                EntryPoint entry = EntryPoint::Ordinary);

}  // namespace wrtcheck::reference
