#pragma once

#include "harness/findings/finding.h"
#include "harness/package/modules/modules.h"

namespace wrtcheck::harness {

// What the paths on the command line hold.
struct Inputs {
  std::vector<Finding> findings;
  SourceModules modules;
  std::vector<std::string> labels;  // One for each module.

  void add(SourceModule module, std::string label, std::size_t firstOfPath) {
    for (std::size_t& dependency : module.dependencies) dependency += firstOfPath;
    modules.push_back(std::move(module));
    labels.push_back(std::move(label));
  }
};

// Throws InputError and syntax::ParseError.
[[nodiscard]] Inputs readInputs(const std::vector<std::string>& paths, const ModuleOptions& options,
                                ModuleCompiler* compiler);

}  // namespace wrtcheck::harness
