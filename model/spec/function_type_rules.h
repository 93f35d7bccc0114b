#pragma once

#include "model/spec/check.h"
#include "model/spec/signature.h"

namespace wrtcheck::spec {

// Every parameter without `@noDerivative`.
[[nodiscard]] Terms wrtSet(const Theory& theory, const FunctionType& type);

// Unlike an attribute, a type gets every error that applies.
[[nodiscard]] Checks functionTypeChecks(const Theory& theory, const FunctionType& type);
// Whether it has an error that takes down whatever it is a part of.
[[nodiscard]] Term isInvalid(const Theory& theory, const FunctionType& type);

}  // namespace wrtcheck::spec
