#pragma once

#include <map>
#include <optional>
#include <vector>

#include "harness/gradients/experiment.h"

namespace wrtcheck::harness {

// Programs with equal settings as one module, and the way back from a compiler's words to each.
// Each is known by its position among the experiments, and its probe becomes a C function.
class Unit {
 public:
  Unit(const std::vector<const Experiment*>& experiments, const std::vector<std::size_t>& members,
       const std::string& name);

  [[nodiscard]] const Build& build() const { return build_; }
  [[nodiscard]] std::optional<std::size_t> ownerOf(const swift::Location& location) const;
  // The one that the compiler says it was working on.
  [[nodiscard]] std::optional<std::size_t> suspect(const swift::Crash& crash) const;

 private:
  std::vector<std::size_t> members_;
  Build build_;
  std::map<std::string, std::map<std::uint32_t, std::size_t>> owners_;  // By file and first line.
};

[[nodiscard]] std::string entryOf(std::size_t position);
// The first of the programs whose tag is in the text.
[[nodiscard]] std::optional<std::size_t> mentionedIn(std::string_view text,
                                                     const std::vector<std::size_t>& programs);

}  // namespace wrtcheck::harness
