#pragma once

#include <cstdint>
#include <span>

#include "generators/signature/grammar/policy.h"
#include "model/signature/case.h"

namespace wrtcheck::generators {

// The case that a fuzzer's input stands for. Any bytes will do: each choice reads two, and takes
// the simplest option once they run out.
[[nodiscard]] ast::Case fromBytes(std::span<const std::uint8_t> bytes, const Policy& policy = {});

}  // namespace wrtcheck::generators
