#include "harness/commands/command_line.h"
#include "harness/commands/commands.h"

int main(int argc, char** argv) {
  using namespace wrtcheck::harness;
  return static_cast<int>(runCommandLine(allCommands(), argc, argv));
}
