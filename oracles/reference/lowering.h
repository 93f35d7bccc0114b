#pragma once

#include "model/signature/verdict.h"
#include "oracles/reference/derivative_type.h"
#include "oracles/reference/layout.h"
#include "oracles/reference/sil_type.h"

namespace wrtcheck::reference {

// The values that SIL passes a type as: tuples are taken apart, at any depth.
[[nodiscard]] std::vector<ast::Type> leavesOf(const ast::Type& type);
[[nodiscard]] Passing asParameter(Layout layout, bool consumed);
[[nodiscard]] Passing asResult(Layout layout);

// A class's initializer has two: one that allocates, and one that is given the object.
enum class EntryPoint : std::uint8_t { Ordinary, Initializing };

// The SIL type of the JVP or VJP that the attribute at `site` asks for, by the shipped rules, with
// reduced types. `differentiation` is one of that site's legal outcome. Throws Undecidable.
[[nodiscard]] SilDerivativeType lowerDerivative(const ast::Lookup& lookup, const ast::Site& site,
                                                const ast::Differentiation& differentiation,
                                                LinearMapKind kind,
                                                EntryPoint entry = EntryPoint::Ordinary);

}  // namespace wrtcheck::reference
