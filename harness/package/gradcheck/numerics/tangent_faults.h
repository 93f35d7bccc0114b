#pragma once

#include <optional>
#include <string>

#include "harness/package/gradcheck/numerics/meter.h"

namespace wrtcheck::gradcheck {

// Whether a hand-written `Differentiable` conformance explains the disagreements of `trial`: a
// tangent that does not add up, or a `move(by:)` that does not follow the stored properties that
// the compiler differentiates. The answer is a sentence that says which.
[[nodiscard]] std::optional<std::string> findTangentFault(Meter& meter, const Trial& trial);

}  // namespace wrtcheck::gradcheck
