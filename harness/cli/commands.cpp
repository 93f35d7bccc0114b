#include "harness/cli/commands.h"

namespace wrtcheck::harness {

std::vector<std::unique_ptr<Command>> allCommands() {
  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(explainCommand());
  return commands;
}

}  // namespace wrtcheck::harness
