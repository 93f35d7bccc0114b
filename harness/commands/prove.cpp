#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/io/files.h"
#include "harness/report/proof_report.h"
#include "model/spec/encodings.h"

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

ast::Rule ruleOption(const std::string& text) {
  for (const ast::Rule rule : ast::allRules()) {
    if (name(rule) == text) return rule;
  }
  throw InputError(fmt::format("--without: no rule is named '{}'; docs/rules.md lists them", text));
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
    if (without_) options.omitted = ruleOption(*without_);
    if (scripts_) makeFolder(*scripts_);
    fmt::print("Dialect {}: any types, up to {} parameters and self, up to {} result elements\n\n",
               dialect_, options.parameters, options.resultElements);
    std::vector<spec::TheoremResult> results = spec::proveTheorems(options);
    for (spec::TheoremResult& result : spec::proveRulesReachable(options))
      results.push_back(std::move(result));
    for (spec::TheoremResult& result : spec::proveEncodings(options))
      results.push_back(std::move(result));
    for (const spec::TheoremResult& result : results) {
      fmt::print("{}", describeTheorem(result, options.dialect, examples_));
      if (scripts_ && !result.script.empty())
        writeFile(std::filesystem::path(*scripts_) / (result.name + ".smt2"), result.script);
    }
    fmt::print("\nRoles of an inout parameter\n{}", describeRoles(spec::findInoutRoles(options)));
    return conclude(results);
  }

 private:
  static void makeFolder(const std::string& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) throw InputError(fmt::format("--smtlib: {}: {}", path, error.message()));
  }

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
    fmt::print("\n{} proved, {} known counterexamples, {} unexpected, {} unsettled\n", proved,
               known, unexpected, unsettled);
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
    return {"compare-dialects",
            "Show the smallest program for each way in which two dialects differ",
            {{"A", "", "The dialect to start from: shipped, legacy-2020 or proposal-2023", &from_},
             {"B", "", "The dialect to change to", &to_},
             {"--parameters", "N",
              "How many parameters beside self a signature may have (default 4)", &parameters_}},
            {"wrtcheck compare-dialects shipped proposal-2023"}};
  }

  ExitStatus run() override {
    const ast::Dialect from = parseDialect(from_);
    const ast::Dialect to = parseDialect(to_);
    const unsigned parameters = parameterBound(parameters_, 4);
    const std::vector<spec::DialectDifference> differences =
        spec::compareDialects(from, to, parameters);
    for (const spec::DialectDifference& difference : differences)
      fmt::print("{}\n", describeDifference(difference, from, to));
    fmt::print("From {} to {}: {} ways to differ, and no other with up to {} parameters and self\n",
               from_, to_, differences.size(), parameters);
    return ExitStatus::Clean;
  }

 private:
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
