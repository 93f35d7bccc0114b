#pragma once

#include <memory>

#include "harness/cli/command.h"

namespace wrtcheck::harness {

[[nodiscard]] std::unique_ptr<Command> makeProveCommand();
[[nodiscard]] std::unique_ptr<Command> makeCompareDialectsCommand();

}  // namespace wrtcheck::harness
