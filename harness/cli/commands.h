#pragma once

#include <memory>
#include <vector>

#include "harness/cli/command.h"

namespace wrtcheck::harness {

[[nodiscard]] std::unique_ptr<Command> explainCommand();

// In the order of the help text.
[[nodiscard]] std::vector<std::unique_ptr<Command>> allCommands();

}  // namespace wrtcheck::harness
