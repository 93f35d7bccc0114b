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

// Of a fault: the known bug, the input, both gradients and the test.
[[nodiscard]] std::string detailsOf(const Checked& checked);

}  // namespace wrtcheck::gradcheck
