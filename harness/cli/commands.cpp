#include "harness/cli/commands.h"

#include "harness/cli/proof_commands.h"

namespace wrtcheck::harness {

std::vector<std::unique_ptr<Command>> allCommands() {
  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(explainCommand());
  commands.push_back(makeProveCommand());
  commands.push_back(makeCompareDialectsCommand());
  return commands;
}

}  // namespace wrtcheck::harness
