#pragma once

#include <cstdint>

#include "generators/signature/grammar/policy.h"
#include "model/signature/case.h"

namespace wrtcheck::generators {

// Case number `index` of `seed`. It depends on these arguments alone, on every platform.
[[nodiscard]] ast::Case generate(std::uint64_t seed, std::uint64_t index,
                                 const Policy& policy = {});

}  // namespace wrtcheck::generators
