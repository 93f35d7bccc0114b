#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/findings/finding.h"

namespace wrtcheck::harness {

// What the commands of a variant do on a compiler without its bug.
struct Expectation {
  bool rejected = false;  // The last command fails with an error. Otherwise they all succeed.
  std::optional<std::string> exactOutput{};
  std::vector<std::string> wanted{};     // In the output, in any order, each in a place of its own.
  std::vector<std::string> unwanted{};   // Nowhere in it.
  std::optional<std::string> product{};  // The file that is meant by the output, if any is.

  [[nodiscard]] bool readsOutput() const {
    return exactOutput || !wanted.empty() || !unwanted.empty();
  }
};

[[nodiscard]] Expectation expectationOf(const Variant& variant);

}  // namespace wrtcheck::harness
