#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wrtcheck::reduction {

// Whether a text shows the failure. Several threads call it at once.
using Test = std::function<bool(const std::string&)>;

// Runs a test, at most once on any text, and on several texts at a time.
class Trials {
 public:
  explicit Trials(Test test) : test_(std::move(test)) {}

  // The position of the first that passes. They all run at once, so the answer is the same as if
  // they had run in order, but those after it are wasted.
  [[nodiscard]] std::optional<std::size_t> firstPassing(const std::vector<std::string>& texts);

 private:
  using Digest = std::pair<std::size_t, std::uint64_t>;

  Test test_;
  std::map<Digest, bool> answers_;
};

}  // namespace wrtcheck::reduction
