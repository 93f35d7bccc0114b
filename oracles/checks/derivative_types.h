#pragma once

#include <vector>

#include "oracles/checks/check.h"

// The two halves of the `derivative-types` check.
namespace wrtcheck::checks {

// One function or accessor that an attribute makes differentiable.
struct DifferentiableFunction {
  const ast::Site* site;
  const ast::Differentiation* differentiation;
};

// Whether the compiler takes a `@derivative` and a `@transpose` of the right type, and refuses near
// misses. To stay cheap it tries one function and two near misses, chosen by a hash of the case.
[[nodiscard]] Result judgeSourceTypes(const Trial& trial,
                                      const std::vector<DifferentiableFunction>& functions,
                                      Evidence& evidence);

// Whether the JVPs and VJPs in `-emit-sil` have the types that the reference lowers.
[[nodiscard]] Result judgeSilTypes(const Trial& trial,
                                   const std::vector<DifferentiableFunction>& functions,
                                   Evidence& evidence);

}  // namespace wrtcheck::checks
