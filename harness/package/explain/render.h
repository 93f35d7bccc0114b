#pragma once

#include <string>

#include "harness/package/explain/explanation.h"

// The formats are described in docs/explain.md. Both end in a newline.
namespace wrtcheck::harness {

[[nodiscard]] std::string explanationText(const Explanation& explanation);
[[nodiscard]] std::string explanationJson(const Explanation& explanation);

// A line that counts the attributes that `#if` turns off; empty if there are none.
[[nodiscard]] std::string hiddenText(const std::vector<SourcePlace>& hidden);

inline constexpr std::string_view nothingToCheck =
    "nothing to check: no @differentiable, @derivative or @transpose in active code";

}  // namespace wrtcheck::harness
