#pragma once

#include <string>

#include "harness/findings/summary.h"

// The results of a campaign as files for people and for CI systems.
namespace wrtcheck::harness {

// One page that needs no other file.
[[nodiscard]] std::string htmlReport(const Results& results);

// New findings are failures, known ones are skipped, and what was not checked is an error.
[[nodiscard]] std::string junitReport(const Results& results);

[[nodiscard]] std::string markdownReport(const Results& results);

}  // namespace wrtcheck::harness
