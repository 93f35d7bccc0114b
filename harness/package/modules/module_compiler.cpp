#include "harness/package/modules/module_compiler.h"

#include <fmt/format.h>

#include <algorithm>

#include "oracles/swift/stage.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {

namespace fs = std::filesystem;

const swift::Toolchain& ModuleCompiler::toolchain() {
  if (!toolchain_) toolchain_ = swift::openToolchain(folder_, timeLimit_, stop_);
  return *toolchain_;
}

const swift::ScratchFolder& ModuleCompiler::scratch() {
  return scratch_ ? *scratch_ : scratch_.emplace();
}

swift::Command ModuleCompiler::flagsFor(const SourceModules& modules, std::size_t index) {
  const SourceModule& module = modules.at(index);
  swift::Command flags = module.flags;
  for (const std::size_t position : module.dependencies) {
    if (built_.contains(position)) continue;
    const SourceModule& dependency = modules[position];
    swift::Command emit = flagsFor(modules, position);
    emit.insert(emit.end(), {"-emit-module", "-enable-testing",
                             "-experimental-skip-non-inlinable-function-bodies", "-o",
                             dependency.name + ".swiftmodule"});
    const std::vector<swift::Error> errors = run(dependency.name, dependency.sources, emit, {});
    if (!errors.empty()) {
      throw ModuleError(fmt::format("{} does not compile: {}", dependency.name,
                                    describe(errors.front().message)));
    }
    built_.insert(position);
  }
  if (!module.dependencies.empty()) flags.insert(flags.end(), {"-I", scratch().path().string()});
  for (const std::string& folder : module.options.includeFolders)
    flags.insert(flags.end(), {"-I", fs::absolute(folder).string()});
  for (const std::string& name : module.options.defines) flags.push_back("-D" + name);
  if (module.options.languageMode)
    flags.insert(flags.end(), {"-swift-version", *module.options.languageMode});

  const auto anyFileHas = [&](std::string_view text) {
    return std::ranges::any_of(module.sources, [&](const syntax::Source& source) {
      return swift::mentions(source.text, text);
    });
  };
  // A lone file is otherwise taken for a script.
  const bool isTarget = module.name != ast::defaultModuleName;
  if (module.sources.size() == 1 && fs::path(module.sources[0].name).filename() != "main.swift" &&
      (isTarget || anyFileHas("@main"))) {
    flags.emplace_back("-parse-as-library");
  }
  // The driver would say where the toolchain's macros are.
  if (anyFileHas("import Testing") || anyFileHas("import Observation")) {
    const fs::path host = fs::weakly_canonical(toolchain().folder / "../lib/swift/host");
    flags.insert(flags.end(),
                 {"-plugin-path", (host / "plugins").string(), "-in-process-plugin-server-path",
                  (host / "libSwiftInProcPluginServer.so").string()});
  }
  return flags;
}

std::vector<swift::Error> ModuleCompiler::typecheck(const SourceModules& modules, std::size_t index,
                                                    const Question& question) {
  swift::Command flags = flagsFor(modules, index);
  flags.emplace_back("-typecheck");
  if (!question.bodies) flags.emplace_back("-experimental-skip-all-function-bodies");
  return run(modules[index].name, question.sources, flags, question.files);
}

std::vector<swift::Error> ModuleCompiler::run(const std::string& module,
                                              const std::vector<syntax::Source>& sources,
                                              const swift::Command& flags,
                                              const std::set<std::size_t>& primary) {
  const std::vector<syntax::Source> plain = withPlainNames(sources);
  swift::Command command = swift::frontendCommand(flags, {}, module);
  for (std::size_t i = 0; i < plain.size(); ++i) {
    scratch().write(plain[i].name, plain[i].text);
    if (primary.contains(i)) command.emplace_back("-primary-file");
    command.push_back(plain[i].name);
  }
  const swift::ProcessResult result =
      swift::runCommand(toolchain(), command, scratch().path(), {timeLimit_}, stop_);
  std::vector<swift::Error> errors = swift::readErrors(result.err);
  if (result.ending != swift::ProcessResult::Ending::Exited || errors.empty() != succeeded(result))
    throw ModuleError(fmt::format("the compiler ends with {}", describeEnding(result)));
  const auto rename = [&](swift::Message& message) {
    const auto found = std::ranges::find(plain, message.location.file, &syntax::Source::name);
    if (found != plain.end()) message.location.file = sources[found - plain.begin()].name;
  };
  for (swift::Error& error : errors) {
    rename(error.message);
    std::ranges::for_each(error.notes, rename);
  }
  return errors;
}

std::string describe(const swift::Message& message) {
  if (message.location.line == 0) return message.text;
  return fmt::format("{}:{}: {}", message.location.file, message.location.line, message.text);
}

}  // namespace wrtcheck::harness
