#pragma once

#include <string_view>

#include "harness/commands/command.h"
#include "harness/findings/summary.h"

namespace wrtcheck::harness {

// Prints what is missing from stored results and what they come to, then `done`. A gap outweighs
// new findings, since their list is then incomplete.
[[nodiscard]] ExitStatus announceVerdict(const Results& results, std::string_view done);

}  // namespace wrtcheck::harness
