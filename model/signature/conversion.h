#pragma once

#include <optional>

#include "model/signature/site.h"

namespace wrtcheck::ast {

// Looks up what `value` names in `place`. None if neither its declared type nor `to` has a
// differentiable function type, or if it has no type of its own, as `nil` has none.
[[nodiscard]] std::optional<ConversionSite> findConversion(const Lookup& lookup,
                                                           const DeclRef& place,
                                                           const Expression& value, const Type& to,
                                                           ConversionSite::Use use);

}  // namespace wrtcheck::ast
