#pragma once

#include "harness/package/reduce/bundle.h"

namespace wrtcheck::harness {

// A compiler command that has crashed in a build.
struct FailingCommand {
  std::string module;
  Bundle::Flags flags;                    // Without its inputs and outputs.
  std::vector<std::string> primaryFiles;  // Those that its last words name come first.
  std::string headline;
};

// Reads the stack dumps in a build's output, in their order.
[[nodiscard]] std::vector<FailingCommand> failingCommandsIn(std::string_view output);

}  // namespace wrtcheck::harness
