#pragma once

#include <memory>
#include <vector>

#include "harness/commands/command.h"

namespace wrtcheck::harness {

// Runs the command that the arguments name, and reports any error on stderr.
[[nodiscard]] ExitStatus runCommandLine(const std::vector<std::unique_ptr<Command>>& commands,
                                        int argc, const char* const* argv);

}  // namespace wrtcheck::harness
