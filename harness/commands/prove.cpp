#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/io/files.h"
#include "harness/io/output_folder.h"
#include "harness/io/terminal.h"
#include "harness/report/proof_report.h"
#include "model/spec/encodings.h"
#include "model/syntax/printer.h"
#include "oracles/compiler/compiler.h"

namespace wrtcheck::harness {
namespace {

unsigned parameterBound(std::optional<std::uint64_t> given, unsigned otherwise) {
  constexpr unsigned least = 3;
  constexpr unsigned most = 16;
  if (given && (*given < least || *given > most)) {
    throw InputError(fmt::format("--parameters: {} is not between {} and {}", *given, least, most));
  }
  return static_cast<unsigned>(given.value_or(otherwise));
}

class ProveCommand : public Command {
 public:
  Usage usage() override {
    return {"prove",
            "Prove theorems about the rules, or show their counterexamples",
            {dialectOption(dialect_),
             {"--parameters", "N",
              "How many parameters beside self a signature may have (default 8)", &parameters_},
             {"--without", "RULE", "Leave a rule out, to see which theorems rest on it", &without_},
             {"--examples", "", "Show the smallest program that breaks each rule", &examples_},
             {"--smtlib", "DIR", "Write each query to DIR/THEOREM.smt2", &scripts_}},
            {"wrtcheck prove --dialect legacy-2020", "wrtcheck prove --without result-void"}};
  }

  ExitStatus run() override {
    spec::ProofOptions options{.dialect = parseDialect(dialect_), .scripts = scripts_.has_value()};
    options.parameters = parameterBound(parameters_, options.parameters);
    options.omitted = parseRule(without_);
    show("Dialect {}: any types, up to {} parameters and self, up to {} result elements\n\n",
         dialect_, options.parameters, options.resultElements);
    std::vector<spec::TheoremResult> results = spec::proveTheorems(options);
    for (spec::TheoremResult& result : spec::proveRulesReachable(options))
      results.push_back(std::move(result));
    for (spec::TheoremResult& result : spec::proveEncodings(options))
      results.push_back(std::move(result));
    std::map<std::filesystem::path, std::string> scripts;
    for (const spec::TheoremResult& result : results) {
      show("{}", describeTheorem(result, {options.dialect, {}, options.omitted}, examples_));
      if (!result.script.empty()) scripts[result.name + ".smt2"] = result.script;
    }
    if (scripts_) OutputFolder(*scripts_).write(scripts);
    show("\nRoles of an inout parameter\n{}", describeRoles(spec::findInoutRoles(options)));
    return conclude(results);
  }

 private:
  static ExitStatus conclude(const std::vector<spec::TheoremResult>& results) {
    unsigned proved = 0;
    unsigned known = 0;
    unsigned unexpected = 0;
    unsigned unsettled = 0;
    for (const spec::TheoremResult& result : results) {
      if (result.asExpected()) {
        ++(result.knownFalse ? known : proved);
      } else {
        ++(std::holds_alternative<spec::Unsettled>(result.outcome) ? unsettled : unexpected);
      }
    }
    show("\n{} proved, {} known counterexamples, {} unexpected, {} unsettled\n", proved, known,
         unexpected, unsettled);
    if (unexpected > 0) return ExitStatus::Findings;
    return unsettled > 0 ? ExitStatus::NoAnswer : ExitStatus::Clean;
  }

  std::string dialect_{name(ast::Dialect::Shipped)};
  std::optional<std::uint64_t> parameters_;
  std::optional<std::string> without_;
  std::optional<std::string> scripts_;
  bool examples_ = false;
};

class CompareDialectsCommand : public Command {
 public:
  Usage usage() override {
    return {
        "compare-dialects",
        "Show the smallest program for each way in which two dialects differ",
        {{"A", "", "The dialect to start from: shipped, legacy-2020 or proposal-2023", &from_},
         {"B", "", "The dialect to change to", &to_},
         {"--parameters", "N", "How many parameters beside self a signature may have (default 4)",
          &parameters_},
         {"--without", "RULE", "Leave a rule out of B", &without_},
         {"--toolchain", "DIR",
          "The one that checks the examples in the shipped dialect (default: PATH's)", &toolchain_},
         {"--no-toolchain", "", "Have none check them", &noToolchain_}},
        {"wrtcheck compare-dialects shipped proposal-2023",
         "wrtcheck compare-dialects shipped shipped --without class-override"}};
  }

  ExitStatus run() override {
    const spec::Language from{parseDialect(from_)};
    const spec::Language to{parseDialect(to_), {}, parseRule(without_)};
    const unsigned parameters = parameterBound(parameters_, 4);
    // A signal ends the process, and the cleanup process then removes what it leaves.
    const swift::StopFlag stop{false};
    std::optional<swift::Compiler> compiler;
    const bool hasShipped = from.dialect == ast::Dialect::Shipped ||
                            (to.dialect == ast::Dialect::Shipped && !to.omitted);
    if (const auto folder = optionalToolchainFolder(toolchain_, noToolchain_); folder && hasShipped)
      compiler.emplace(swift::openToolchain(*folder, timeLimit, stop), timeLimit, stop);
    const spec::DialectComparison comparison = spec::compareDialects(from, to, parameters);
    bool isSound = !comparison.beyondScopes;
    for (const spec::DialectDifference& difference : comparison.differences) {
      show("{}", describeDifference(difference, from, to));
      if (compiler) isSound &= checkOn(*compiler, difference.program);
      show("\n");
    }
    show("{}", describeScopes(comparison, from, to));
    return isSound ? ExitStatus::Clean : ExitStatus::NoAnswer;
  }

 private:
  static constexpr swift::Seconds timeLimit{60};

  // False if the compiler judges it otherwise than the model does, even with that release's quirks.
  static bool checkOn(swift::Compiler& compiler, const ast::Case& program) {
    using enum checks::Observation::Ending;
    const std::string& version = compiler.toolchain().version;
    const auto stage = swift::Stage::Typecheck;
    const auto ending =
        compiler.observe(stage, swift::recipeFor(stage, {{"case.swift", syntax::print(program)}}))
            .ending;
    const spec::Language release{.quirks = spec::quirksOf(version).value_or(spec::Quirks{})};
    const bool isLegal =
        legality(spec::Model().judge(ast::Subject(program), release)) == ast::Legality::Legal;
    const bool agrees = ending == (isLegal ? Accepted : Rejected);
    show("    // Swift {}: {}{}\n", version,
         ending == Accepted   ? "accepted"
         : ending == Rejected ? "rejected"
                              : "no answer",
         agrees ? "" : ", AGAINST THE MODEL");
    return agrees;
  }

  std::optional<std::string> without_;
  std::optional<std::string> toolchain_;
  bool noToolchain_ = false;
  std::string from_;
  std::string to_;
  std::optional<std::uint64_t> parameters_;
};

}  // namespace

std::unique_ptr<Command> proveCommand() { return std::make_unique<ProveCommand>(); }
std::unique_ptr<Command> compareDialectsCommand() {
  return std::make_unique<CompareDialectsCommand>();
}

}  // namespace wrtcheck::harness
