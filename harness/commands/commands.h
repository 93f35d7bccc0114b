#pragma once

#include <memory>
#include <vector>

#include "harness/commands/command.h"

namespace wrtcheck::harness {

[[nodiscard]] std::unique_ptr<Command> runCommand();
[[nodiscard]] std::unique_ptr<Command> explainCommand();
[[nodiscard]] std::unique_ptr<Command> checkCommand();
[[nodiscard]] std::unique_ptr<Command> gradcheckCommand();
[[nodiscard]] std::unique_ptr<Command> generateCommand();
[[nodiscard]] std::unique_ptr<Command> mangleCommand();
[[nodiscard]] std::unique_ptr<Command> proveCommand();
[[nodiscard]] std::unique_ptr<Command> compareDialectsCommand();
[[nodiscard]] std::unique_ptr<Command> demangleCommand();
[[nodiscard]] std::unique_ptr<Command> reduceCommand();
[[nodiscard]] std::unique_ptr<Command> exportCommand();
[[nodiscard]] std::unique_ptr<Command> promoteCommand();
[[nodiscard]] std::unique_ptr<Command> knownCommand();
[[nodiscard]] std::unique_ptr<Command> attributeCommand();
[[nodiscard]] std::unique_ptr<Command> reportCommand();
[[nodiscard]] std::unique_ptr<Command> coverageCommand();
[[nodiscard]] std::unique_ptr<Command> mergeCommand();

// In the order of the help text.
[[nodiscard]] std::vector<std::unique_ptr<Command>> allCommands();

}  // namespace wrtcheck::harness
