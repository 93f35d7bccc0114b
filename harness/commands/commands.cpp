#include "harness/commands/commands.h"

namespace wrtcheck::harness {

std::vector<std::unique_ptr<Command>> allCommands() {
  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(runCommand());
  commands.push_back(gradcheckCommand());
  commands.push_back(explainCommand());
  commands.push_back(checkCommand());
  commands.push_back(reduceCommand());
  commands.push_back(reportCommand());
  commands.push_back(coverageCommand());
  commands.push_back(mergeCommand());
  commands.push_back(exportCommand());
  commands.push_back(knownCommand());
  commands.push_back(attributeCommand());
  commands.push_back(promoteCommand());
  commands.push_back(generateCommand());
  commands.push_back(mangleCommand());
  commands.push_back(proveCommand());
  commands.push_back(compareDialectsCommand());
  commands.push_back(demangleCommand());
  return commands;
}

}  // namespace wrtcheck::harness
