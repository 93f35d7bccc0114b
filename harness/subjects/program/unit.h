#pragma once

#include <map>
#include <optional>
#include <vector>

#include "harness/subjects/program/build.h"

namespace wrtcheck::harness {

// Programs with equal settings as one module, and the way back from a compiler's words to each.
// Each is known by its position among the programs, and its probe becomes a C function.
class Unit {
 public:
  Unit(const Programs& programs, const Group& members, const std::string& name);

  [[nodiscard]] const Build& build() const { return build_; }
  [[nodiscard]] std::optional<std::size_t> ownerOf(const swift::Location& location) const;
  // The one that the compiler says it was working on.
  [[nodiscard]] std::optional<std::size_t> suspect(const swift::Crash& crash) const;

 private:
  std::vector<std::size_t> members_;
  Build build_;
  std::map<std::string, std::map<std::uint32_t, std::size_t>> owners_;  // By file and first line.
};

[[nodiscard]] swift::Seconds timeLimitFor(const swift::Compiler& compiler, std::size_t programs);

// The program that calls the probes which its arguments name, and how it is built and run.
[[nodiscard]] syntax::Source launcherSource();
[[nodiscard]] swift::Command compileLauncher();
inline constexpr std::string_view launcherObject = "launcher.o";
[[nodiscard]] swift::Command linkProbes(const std::vector<std::string>& objects);
[[nodiscard]] swift::Command runProbes(const Group& programs);

// All that it takes to build and run them together by hand.
[[nodiscard]] Variant standalone(const JoinedPrograms& joined);

// The first of the programs whose tag is in the text.
[[nodiscard]] std::optional<std::size_t> mentionedIn(std::string_view text,
                                                     const std::vector<std::size_t>& programs);

}  // namespace wrtcheck::harness
