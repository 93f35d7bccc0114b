#pragma once

#include "harness/commands/command.h"
#include "harness/engine/subject.h"

namespace wrtcheck::harness {

// Runs stored findings again, and prints which toolchains have each.
[[nodiscard]] ExitStatus replayList(const std::vector<Finding>& stored,
                                    const std::vector<Target>& toolchains, const Target& reference,
                                    const std::vector<Finding>& known);

}  // namespace wrtcheck::harness
