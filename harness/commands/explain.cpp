#include <fmt/ranges.h>

#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/commands/module_arguments.h"
#include "harness/io/files.h"
#include "harness/io/quoting.h"
#include "harness/package/explain/render.h"

namespace wrtcheck::harness {
namespace {

class ExplainCommand : public Command {
 public:
  Usage usage() override {
    Usage usage{
        "explain",
        "Say whether the differentiable declarations and types in Swift source are legal, and why.",
        {{"paths", "FILE|DIR|-", "A package, or the files of one module; - is standard input",
          &paths_},
         dialectOption(dialect_),
         {"--without", "RULE", "Leave a rule out; no compiler is asked then", &without_},
         {"--as", "VERSION",
          fmt::format("Judge with the quirks of this release: {}",
                      fmt::join(spec::listedVersions(), ", ")),
          &release_},
         {"--toolchain", "DIR",
          "The one to ask about what the model cannot decide (default: PATH's)", &toolchain_},
         {"--no-toolchain", "", "Ask none", &noToolchain_},
         {"--json", "", "Print JSON", &json_}},
        {"wrtcheck explain Sources/Physics", "wrtcheck explain model.swift --as 6.2.3 --json",
         "wrtcheck explain corpus/examples/inout-void.swift --dialect proposal-2023"}};
    for (const Option& option : moduleOptions(modules_)) usage.options.push_back(option);
    return usage;
  }

  ExitStatus run() override {
    const ast::Dialect dialect = parseDialect(dialect_);
    const std::optional<ast::Rule> omitted = parseRule(without_);
    const auto folder = optionalToolchainFolder(toolchain_, noToolchain_);
    // A signal ends the process, and the cleanup process then removes what it leaves.
    const swift::StopFlag stop{false};
    std::optional<ModuleCompiler> compiler;
    ModuleCompiler* asked =
        folder ? &compiler.emplace(*folder, std::chrono::minutes(5), stop) : nullptr;
    const SourceModules modules = readModulesInContext(paths_, modules_, asked);
    spec::Model model;
    const Explanation explanation =
        explainModules(modules, {dialect, release_, omitted}, model, asked);
    fmt::print("{}",
               json_ ? explanationJson(explanation) : printable(explanationText(explanation)));
    if (explanation.legality == ast::Legality::Undecided) return ExitStatus::NoAnswer;
    return explanation.legality == ast::Legality::Legal ? ExitStatus::Clean : ExitStatus::Findings;
  }

 private:
  std::vector<std::string> paths_;
  std::string dialect_{name(ast::Dialect::Shipped)};
  std::optional<std::string> release_;
  std::optional<std::string> without_;
  std::optional<std::string> toolchain_;
  bool noToolchain_ = false;
  ModuleOptions modules_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> explainCommand() { return std::make_unique<ExplainCommand>(); }

}  // namespace wrtcheck::harness
