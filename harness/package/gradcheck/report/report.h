#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/package/gradcheck/results.h"

namespace wrtcheck::gradcheck {

struct Report {
  std::string path;
  std::string configuration;
  std::uint64_t seed = 0;
  std::vector<Results> runs{};  // One for each toolchain.
  std::string failure{};        // Why there is no answer, or none that covers all.
};

[[nodiscard]] std::string reportText(const Report& report);
[[nodiscard]] std::string reportJson(const Report& report);
[[nodiscard]] std::string reportJunit(const Report& report);

// The input, both gradients and the test, as lines that start with `indent`.
[[nodiscard]] std::string describe(const Checked& checked, const std::string& indent);
// Without control characters and invalid UTF-8, which a terminal or XML cannot take.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace wrtcheck::gradcheck
