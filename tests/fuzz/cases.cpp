#include <fmt/format.h>

#include "generators/signature/bytes.h"
#include "model/spec/model.h"
#include "model/syntax/parser.h"
#include "model/syntax/printer.h"
#include "oracles/reference/checker.h"
#include "oracles/reference/mangling/mangling.h"
#include "oracles/reference/symbols/symbols.h"
#include "tests/fuzz/fuzz_targets.h"

namespace wrtcheck::fuzz {
namespace {

// A new one for each input would take most of the time.
spec::Model& sharedModel() {
  thread_local spec::Model model;
  return model;
}

ast::Case caseFrom(Bytes bytes) {
  static const generators::Policy policy;
  return generators::fromBytes(bytes, policy);
}

void checkSymbol(const std::string& symbol) {
  const std::string whole = symbol.starts_with("$s") ? symbol : "$s" + symbol;
  symbols::Arena arena;
  const symbols::Node& root = symbols::demangle(whole, arena);
  if (const std::string again = remangle(root); again != whole) {
    throw Violation(fmt::format("{} remangles to {}", whole, again));
  }
  if (print(root).empty()) throw Violation(whole + " prints as nothing");
}

// False if the type is outside the subset.
bool checkType(const ast::Lookup& lookup, const ast::Type& type, const ast::DeclRef& place) {
  std::string symbol;
  ast::Type expected;
  try {
    symbol = mangleType(lookup, type, mangling::Spelling::Symbol, place);
    expected = mangling::asMangled(mangling::canonicalType(lookup, type, place));
    checkSymbol(symbol);
    symbols::Arena arena;
    const ast::Type decoded = mangling::decodeType(lookup, symbols::demangle(symbol, arena));
    if (decoded == expected) return true;
    throw Violation(fmt::format("{} is mangled as {}, which decodes to {}", syntax::print(expected),
                                symbol, syntax::print(decoded)));
  } catch (const reference::Undecidable&) {
    return false;
  }
}

bool checkManglings(const ast::Subject& subject) {
  const ast::Verdict verdict = reference::check(subject);
  const std::vector<mangling::Symbol> all = mangling::symbolsOf(subject, verdict).symbols;
  for (const mangling::Symbol& symbol : all) checkSymbol(symbol.text);
  bool checked = !all.empty();
  for (std::size_t i = 0; i < subject.sites.size(); ++i) {
    const auto* site = subject.sites[i].as<ast::TypeSite>();
    if (site == nullptr || !std::holds_alternative<ast::Legal>(verdict.outcomes.at(i))) continue;
    checked = checkType(subject.lookup, site->type, subject.sites[i].place) || checked;
  }
  return checked;
}

}  // namespace

bool fuzzRules(Bytes bytes) {
  const ast::Case program = caseFrom(bytes);
  const ast::Subject subject(program);
  bool decided = false;
  for (const ast::Dialect dialect : ast::allDialects()) {
    const ast::Verdict intended = sharedModel().judge(subject, {dialect});
    const ast::Verdict actual = reference::check(subject, dialect);
    if (const auto site = ast::firstConflict(intended, actual)) {
      throw Violation(fmt::format("{}dialect {}, site {}\nmodel:     {}\nreference: {}",
                                  syntax::print(program), name(dialect), *site,
                                  describe(intended.outcomes.at(*site)),
                                  describe(actual.outcomes.at(*site))));
    }
    decided = decided || (!subject.sites.empty() && legality(intended) != ast::Legality::Undecided);
  }
  return decided;
}

bool fuzzMangling(Bytes bytes) {
  const ast::Case program = caseFrom(bytes);
  try {
    return checkManglings(ast::Subject(program));
  } catch (const std::exception& error) {
    throw Violation(syntax::print(program) + error.what());
  }
}

bool fuzzParser(Bytes bytes) {
  ast::Case program;
  try {
    program = syntax::parse(asText(bytes));
  } catch (const syntax::ParseError&) {
    return false;
  }
  // Source need not be valid Swift, so the two verdicts need not agree.
  const ast::Subject subject(program);
  (void)sharedModel().judge(subject);
  (void)mangling::symbolsOf(subject, reference::check(subject));
  const std::string printed = syntax::print(program);
  try {
    (void)syntax::parse(printed);
  } catch (const syntax::ParseError& error) {
    throw Violation(fmt::format("{}is printed, and does not parse: {}", printed, error.what()));
  }
  return true;
}

}  // namespace wrtcheck::fuzz
