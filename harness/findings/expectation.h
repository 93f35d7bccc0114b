#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/findings/finding.h"

namespace wrtcheck::harness {

// What the commands of a variant do on a compiler without its bug.
struct Expectation {
  // The last command fails cleanly, and its errors are the output. Otherwise they all succeed.
  bool rejected = false;
  std::optional<std::string> exactOutput{};  // Of the last command.
  std::vector<std::string> wanted{};    // In the output, in any order, each in a place of its own.
  std::vector<std::string> unwanted{};  // Nowhere in it.

  [[nodiscard]] bool readsOutput() const {
    return exactOutput || !wanted.empty() || !unwanted.empty();
  }
};

[[nodiscard]] Expectation expectationOf(const Variant& variant);
// The file that is meant by its output, if any is.
[[nodiscard]] std::optional<std::string> productOf(const Variant& variant);

}  // namespace wrtcheck::harness
