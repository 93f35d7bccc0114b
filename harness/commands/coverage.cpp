#include <fmt/format.h>

#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/commands/inputs.h"
#include "harness/commands/interrupts.h"
#include "harness/commands/module_arguments.h"
#include "harness/findings/formats.h"
#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "harness/io/terminal.h"
#include "harness/package/modules/module_compiler.h"
#include "harness/report/block_coverage.h"
#include "oracles/compiler/compiler.h"

namespace wrtcheck::harness {
namespace {

// What a compiler runs before it fails counts too.
void compile(swift::Compiler& compiler, const std::string& label, const swift::Recipe& recipe) {
  const swift::Transcript transcript =
      compiler.runBatch(swift::Stage::Program, recipe, compiler.timeLimit());
  if (transcript.complete) return;
  const std::vector<swift::Error> errors = errorsIn(transcript.entries.back());
  show(stderr, "{} counts as far as it compiles: {}\n", label,
       errors.empty() ? describeEnding(transcript.entries.back().result) : errors[0].message.text);
}

swift::Recipe compilationOf(const Variant& variant) {
  swift::Recipe recipe{variant.sources, {}};
  for (const swift::Command& command : variant.commands) {
    if (!command.empty() && command[0] == "swift-frontend")
      recipe.actions.push_back({swift::Step::Compile, command});
  }
  return recipe;
}

class CoverageCommand : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options{
        {"--toolchain", "DIR", "The compiler for Swift files (default: that of swiftc on PATH)",
         &toolchain_},
        {"--Xfrontend", "FLAG", "Or -Xfrontend: a flag for it, such as -O; repeatable",
         &frontendFlags_},
        {"--timeout", "TIME", "For each module (default: 5m)", &timeout_},
        {"--json", "", "Print the coverage of each block, as in a campaign's coverage.json",
         &json_}};
    for (const Option& option : moduleOptions(moduleOptions_)) options.push_back(option);
    options.push_back(
        {"PATH", "",
         "The --out of a campaign, a Swift file, a module's folder, a package, or stored findings",
         &paths_});
    return {
        "coverage",
        "Show which blocks of the compiler's differentiation code a campaign or some files reach",
        options,
        {"wrtcheck coverage nightly", "wrtcheck coverage Model.swift -Xfrontend -O"}};
  }

  ExitStatus run() override {
    std::vector<swift::BlockCoverage> all;
    std::vector<std::string> sources;
    for (const std::string& path : paths_) {
      if (!isCampaign(path)) {
        sources.push_back(path);
        continue;
      }
      const std::vector<swift::BlockCoverage> stored = loadResults(path).coverage;
      if (stored.empty())
        throw swift::NoCoverage(
            path + " has no coverage: it has run without the probe, or finished no block");
      for (const swift::BlockCoverage& each : stored) addCoverage(all, each);
    }
    if (!sources.empty()) addCoverage(all, measure(sources));
    if (json_) {
      show("{}", coverageJson(all));
      return ExitStatus::Clean;
    }
    for (const swift::BlockCoverage& each : all) {
      show("Functions that were entered\n{}\nFunctions never entered\n{}\n{}\n{}\n",
           layOut(tableOfFunctions(each)), layOut(tableOfNeverEntered(each)),
           layOut(tableOfAreas(each)), summarize(each));
    }
    return ExitStatus::Clean;
  }

 private:
  [[nodiscard]] swift::BlockCoverage measure(const std::vector<std::string>& paths) const {
    const swift::Seconds timeLimit = parseDuration("--timeout", timeout_);
    const std::optional<std::filesystem::path> folder =
        toolchain_ ? foldersOfToolchains({*toolchain_}).at(0) : swift::toolchainFolderOnPath();
    if (!folder) throw swift::ToolchainError("there is no swiftc on PATH; give --toolchain DIR");
    Interrupts interrupts;
    ModuleCompiler modules(*folder, timeLimit, interrupts.flag());
    const Inputs inputs = readInputs(paths, moduleOptions_, &modules);
    swift::Toolchain toolchain = modules.toolchain();
    toolchain.frontendFlags = frontendFlags_;
    swift::Compiler compiler(toolchain, timeLimit, interrupts.flag());
    try {
      compiler.attachProbe();
    } catch (const swift::NoCoverage& reason) {
      throw swift::NoCoverage(fmt::format("the coverage of Swift {} cannot be measured: {}",
                                          toolchain.version, reason.what()));
    }
    for (std::size_t i = 0; i < inputs.modules.size(); ++i) {
      const SourceModule& module = inputs.modules[i];
      if (!module.requested) continue;
      swift::Command flags = modules.flagsFor(inputs.modules, i);
      flags.insert(flags.end(), {"-c", "-o", "out.o", "-emit-module-path", "out.swiftmodule"});
      const std::vector<syntax::Source> sources = withPlainNames(module.sources);
      compile(compiler, inputs.labels[i],
              swift::recipeOf(sources, {swift::frontendCommand(flags, sources, module.name)}));
    }
    for (const Finding& finding : inputs.findings) {
      for (const Variant& variant : finding.variants) {
        if (const swift::Recipe recipe = compilationOf(variant); !recipe.actions.empty())
          static_cast<void>(compiler.runBatch(swift::Stage::Program, recipe, timeLimit));
      }
    }
    swift::BlockCoverage coverage(toolchain.version, compiler.probe()->map());
    coverage.add(compiler.probe()->reached(), 0);
    return coverage;
  }

  std::optional<std::string> toolchain_;
  std::vector<std::string> frontendFlags_;
  std::string timeout_ = "5m";
  bool json_ = false;
  ModuleOptions moduleOptions_;
  std::vector<std::string> paths_;
};

}  // namespace

std::unique_ptr<Command> coverageCommand() { return std::make_unique<CoverageCommand>(); }

}  // namespace wrtcheck::harness
