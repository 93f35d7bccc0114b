#pragma once

#include "model/signature/lookup.h"

namespace wrtcheck::mangling {

// A reduced type without the choices that are left in spelling it. `escaping` stays only where
// source has to say it. Throws Undecidable for what cannot be seen.
[[nodiscard]] ast::Type normalized(const ast::Lookup& lookup, const ast::Type& reduced);

// Whether a parameter is a closure that is not known to escape unless it says so.
[[nodiscard]] bool maySayEscaping(const ast::ParameterType& parameter);
// Whether the parameter is a closure that does not escape.
[[nodiscard]] bool isNonEscaping(const ast::ParameterType& parameter);

// Throws Undecidable if expanding the aliases in `written` would lose something.
void requireExpandable(const ast::Lookup& lookup, const ast::Type& written);

}  // namespace wrtcheck::mangling
