#pragma once

#include <cstdint>
#include <optional>

namespace wrtcheck::harness {

// The value of `--jobs`, or else one for each core that we may use. Throws InputError.
[[nodiscard]] unsigned jobsFrom(std::optional<std::uint64_t> given);

}  // namespace wrtcheck::harness
