#include <fmt/ranges.h>

#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/io/files.h"
#include "harness/package/explain/render.h"

namespace wrtcheck::harness {
namespace {

class ExplainCommand : public Command {
 public:
  Usage usage() override {
    return {
        "explain",
        "Say whether the differentiable declarations and types in Swift source are legal, and why.",
        {{"paths", "FILE|DIR|-", "The files of one module; - is standard input", &paths_},
         dialectOption(dialect_),
         {"--as", "VERSION",
          fmt::format("Judge with the quirks of this release: {}",
                      fmt::join(spec::listedVersions(), ", ")),
          &release_},
         {"--json", "", "Print JSON", &json_}},
        {"wrtcheck explain Sources/Physics", "wrtcheck explain model.swift --as 6.2.3 --json",
         "wrtcheck explain corpus/examples/inout-void.swift --dialect proposal-2023"}};
  }

  ExitStatus run() override {
    const ast::Dialect dialect = parseDialect(dialect_);
    spec::Model model;
    const Explanation explanation = explain(readSources(paths_), {dialect, release_}, model);
    fmt::print("{}", json_ ? explanationJson(explanation) : explanationText(explanation));
    if (explanation.legality == ast::Legality::Undecided) return ExitStatus::NoAnswer;
    return explanation.legality == ast::Legality::Legal ? ExitStatus::Clean : ExitStatus::Findings;
  }

 private:
  std::vector<std::string> paths_;
  std::string dialect_{name(ast::Dialect::Shipped)};
  std::optional<std::string> release_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> explainCommand() { return std::make_unique<ExplainCommand>(); }

}  // namespace wrtcheck::harness
