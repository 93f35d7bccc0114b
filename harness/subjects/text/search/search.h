#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "harness/subjects/text/search/trials.h"

namespace wrtcheck::reduction {

// What the result has to have if the text had it, whether or not the test would notice.
enum class Keep : std::uint8_t { Nothing, Syntax, Validity };

struct SearchOptions {
  unsigned jobs = 1;                      // The result does not depend on it.
  std::vector<std::uint32_t> suspects{};  // Lines that the failure names, which are tried first.
  Keep keep = Keep::Nothing;
  // Told of each smaller text that passes the test.
  std::function<void(const std::string&)> onStep{};
  // Called between candidates. Like the test, it may throw to end the search.
  std::function<void()> checkpoint{};
};

// The smallest text that it can find which passes the test, as `text` has to.
[[nodiscard]] std::string reduceText(const std::string& text, const Test& test,
                                     const SearchOptions& options = {});

// As Swift's lexer counts them, but with each character of an operator as one.
[[nodiscard]] std::size_t countTokens(const std::string& text);

}  // namespace wrtcheck::reduction
