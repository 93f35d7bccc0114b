#include "harness/commands/inputs.h"

#include <fmt/format.h>

#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "model/syntax/conditions.h"

namespace wrtcheck::harness {

Inputs readInputs(const std::vector<std::string>& paths, const ModuleOptions& options,
                  ModuleCompiler* compiler) {
  Inputs inputs;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const bool isFolder = std::filesystem::is_directory(path, ignored);
    const std::vector<Finding> stored = isFolder ? loadFindings(path) : std::vector<Finding>();
    inputs.findings.insert(inputs.findings.end(), stored.begin(), stored.end());
    if (!stored.empty()) continue;
    const SourceModules modules = readModules({path}, options, compiler);
    if (modules.empty())
      throw InputError(path + ": no target of this package has differentiable code");
    const std::size_t first = inputs.modules.size();
    for (std::size_t i = 0; i < modules.size(); ++i) {
      const SourceModule& module = modules[i];
      // This also refuses what does not parse, under the name of the user's file.
      const bool separate = areSeparatePrograms(module.sources, parseOptionsOf(modules, i, {}));
      if (module.name != ast::defaultModuleName) {
        inputs.add(module, fmt::format("{} in {}", module.name, path), first);
      } else if (!separate && module.sources.size() > 1) {
        inputs.add(module, fmt::format("{} ({} files)", path, module.sources.size()), first);
      } else {
        for (const syntax::Source& file : module.sources)
          inputs.add({module.name, {file}, module.options}, file.name, first);
      }
    }
  }
  return inputs;
}

}  // namespace wrtcheck::harness
