#pragma once

#include <vector>

#include "harness/commands/command.h"
#include "harness/package/modules/modules.h"

namespace wrtcheck::harness {

// The flags of swiftc that change what a user's source means.
[[nodiscard]] inline std::vector<Option> moduleOptions(ModuleOptions& options) {
  return {{"--swift-version", "N",
           "Or -swift-version: the language mode (default: a package's own, or 5)",
           &options.languageMode},
          {"-D", "NAME", "A flag for #if; repeatable", &options.defines},
          {"-I", "DIR", "A folder with modules to import; repeatable", &options.includeFolders}};
}

}  // namespace wrtcheck::harness
