#pragma once

#include <cstdint>

// How wrtcheck talks to the library that it preloads into a compiler.
namespace wrtcheck::swift::preload {

// The path of the one executable that gets breakpoints.
inline constexpr const char* programVariable = "WRTCHECK_PROBE_PROGRAM";
// That of a file with the address of each block: ascending, in 64 bits.
inline constexpr const char* addressesVariable = "WRTCHECK_PROBE_ADDRESSES";
// That of a file with the State of each block, which the library changes.
inline constexpr const char* statesVariable = "WRTCHECK_PROBE_STATES";

enum class State : std::uint8_t { Ignored, Watched, Reached };

}  // namespace wrtcheck::swift::preload
