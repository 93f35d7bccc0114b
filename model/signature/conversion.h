#pragma once

#include <optional>

#include "model/signature/site.h"

namespace wrtcheck::ast {

// Whether `type` has a `@differentiable` function type anywhere in it.
[[nodiscard]] bool mentionsDifferentiable(const Type& type);

// What giving `value` the type `to` in `place` converts from. None if no differentiable function
// type takes part, or if the value simply takes whatever type is wanted.
[[nodiscard]] std::optional<ConversionSite> findConversion(const Lookup& lookup,
                                                           const DeclRef& place,
                                                           const Expression& value, const Type& to,
                                                           ConversionSite::Use use);

}  // namespace wrtcheck::ast
