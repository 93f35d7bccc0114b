#pragma once

#include <cstdint>

#include "generators/choices/choices.h"
#include "model/program/feature.h"
#include "model/program/tree.h"

namespace wrtcheck::generators {

namespace programs {
struct Policy;
}

// What the user has asked for.
struct Selection {
  program::Features required{};  // Switched on in every block.
  program::Features excluded{};  // In no program.
  bool operator==(const Selection&) const = default;
};

// So many case numbers in a row have the same settings, and so can share a compiler.
inline constexpr std::uint64_t swarmBlock = 20;
// So many have the same features switched on.
inline constexpr std::uint64_t swarmLength = 2;

[[nodiscard]] program::Features swarmOf(std::uint64_t seed, std::uint64_t number,
                                        const Selection& selection);

// A valid program with no features but those that are `allowed`. Throws std::logic_error if the
// grammar finds none, which is a bug in it.
[[nodiscard]] program::Program drawProgram(Choices& choices, const program::Features& allowed);
[[nodiscard]] program::Program drawProgram(Choices& choices, const program::Features& allowed,
                                           const programs::Policy& policy);

// One of the drafts for the program of a case. It depends on these arguments alone.
[[nodiscard]] program::Program generateProgram(std::uint64_t seed, std::uint64_t number,
                                               const Selection& selection = {}, unsigned draft = 0);

}  // namespace wrtcheck::generators
