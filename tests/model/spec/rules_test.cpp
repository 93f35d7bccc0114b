#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "harness/io/files.h"
#include "model/spec/boundary.h"
#include "model/spec/catalogue.h"
#include "model/spec/model.h"
#include "model/syntax/parser.h"
#include "model/syntax/printer.h"

namespace wrtcheck::spec {
namespace {

std::vector<ast::Rule> firstErrors(const ast::Verdict& verdict) {
  std::vector<ast::Rule> rules;
  for (const ast::Outcome& outcome : verdict.outcomes) {
    if (const auto* illegal = std::get_if<ast::Illegal>(&outcome))
      rules.push_back(illegal->violations.front().rule);
  }
  return rules;
}

bool breaksFirst(const ast::Verdict& verdict, ast::Rule rule) {
  const std::vector<ast::Rule> rules = firstErrors(verdict);
  return std::find(rules.begin(), rules.end(), rule) != rules.end();
}

TEST(Catalogue, HasAnExampleThatBreaksEachRule) {
  Model model;
  for (const ast::Rule rule : ast::allRules()) {
    const ast::Case example = syntax::parse(exampleSource(rule));
    EXPECT_TRUE(breaksFirst(model.judge(ast::Subject(example), {info(rule).dialect}), rule))
        << name(rule);
  }
}

TEST(Quirks, EachChangesTheVerdictOnItsOwnReproducerAndNoOtherDoes) {
  Model model;
  for (const QuirkInfo& shown : allQuirks()) {
    const ast::Case reproducer = syntax::parse(shown.reproducer);
    const ast::Subject subject(reproducer);
    const ast::Verdict intended = model.judge(subject);
    for (const QuirkInfo& each : allQuirks()) {
      EXPECT_EQ(model.judge(subject, {.quirks = {each.quirk}}) != intended,
                each.quirk == shown.quirk)
          << each.name << " on " << shown.name;
    }
  }
}

TEST(Quirks, RequireAKindOnlyWithoutParentheses) {
  const ast::Case program = syntax::parse(
      "import _Differentiation\n@differentiable(wrt: x) func f(x: Float) -> Float { x }");
  EXPECT_EQ(ast::legality(Model().judge(ast::Subject(program), {.quirks = {Quirk::KindRequired}})),
            ast::Legality::Legal);
}

TEST(Quirks, AreNotGuessedForAnUnlistedVersion) {
  EXPECT_EQ(quirksOf("6.4-dev"), std::nullopt);
  EXPECT_FALSE(quirksOf("6.0.3").value_or(Quirks{}).contains(Quirk::GenericHole));
  EXPECT_TRUE(quirksOf("6.2.3").value_or(Quirks{}).contains(Quirk::GenericHole));
}

TEST(Model, DecidesWhatAnUnseenTypeCannotChangeAndNothingElse) {
  Model model;
  const auto legalityOf = [&](const std::string& declaration) {
    const ast::Case program =
        syntax::parse("import _Differentiation\nimport Other\n" + declaration);
    return ast::legality(model.judge(ast::Subject(program)));
  };
  EXPECT_EQ(legalityOf("@differentiable(reverse, wrt: x) func f(x: Float, t: Tensor) -> Float"),
            ast::Legality::Legal);
  EXPECT_EQ(legalityOf("@differentiable(reverse, wrt: z) func f(t: Tensor) -> Tensor"),
            ast::Legality::Illegal);
  EXPECT_EQ(legalityOf("@differentiable(reverse) func f(x: Float) -> Tensor"),
            ast::Legality::Undecided);
}

TEST(Boundaries, RedeclareNoInitializer) {
  for (const Boundary& boundary : findBoundaries(1, 3)) {
    for (const ast::Case* each : {&boundary.breaking, &boundary.neighbour})
      EXPECT_EQ(syntax::print(*each).find("convenience init()"), std::string::npos);
  }
}

TEST(Boundaries, LieOnBothSidesOfTheirRules) {
  Model model;
  std::set<ast::Rule> covered;
  for (const Boundary& boundary : findBoundaries(5, 1)) {
    covered.insert(boundary.rule);
    EXPECT_TRUE(breaksFirst(model.judge(ast::Subject(boundary.breaking)), boundary.rule))
        << name(boundary.rule) << "\n"
        << syntax::print(boundary.breaking);
    EXPECT_EQ(ast::legality(model.judge(ast::Subject(boundary.neighbour))), ast::Legality::Legal)
        << syntax::print(boundary.neighbour);
  }
  for (const ast::Rule rule : {ast::Rule::WrtOrder, ast::Rule::ResultVoid, ast::Rule::TypeLinear})
    EXPECT_TRUE(covered.contains(rule)) << name(rule);
}

// The lines of the table under `heading`, without the table's head.
std::string tableUnder(std::string_view heading) {
  const std::string page = harness::readFile(WRTCHECK_SOURCE_DIR "/docs/rules.md");
  const std::size_t rows = page.find("|\n|", page.find("|---", page.find(heading))) + 2;
  return page.substr(rows, page.find("\n\n", rows) + 1 - rows);
}

TEST(RuleReference, ListsEachRuleAsTheModelHasIt) {
  std::string rows;
  for (const ast::Rule rule : ast::allRules()) {
    const RuleInfo& each = info(rule);
    rows += fmt::format("| `{}` | {} | `{}` | `{}` |\n", name(rule), each.statement, each.example,
                        each.source);
  }
  EXPECT_TRUE(tableUnder("\n## Rules\n") == rows) << "The table has to be:\n" << rows;
}

TEST(RuleReference, ListsEachDefinitionAsTheModelHasIt) {
  std::string rows;
  for (const DefinitionInfo& each : allDefinitions())
    rows += fmt::format("| `{}` | {} |\n", each.name, each.statement);
  EXPECT_TRUE(tableUnder("\n## Definitions\n") == rows) << "The table has to be:\n" << rows;
}

TEST(RuleReference, ListsEachQuirkAsTheModelHasIt) {
  std::string rows;
  for (const QuirkInfo& each : allQuirks())
    rows +=
        fmt::format("| `{}` | {} | {} |\n", each.name, each.title, fmt::join(each.versions, ", "));
  EXPECT_TRUE(tableUnder("\n## Quirks\n") == rows) << "The table has to be:\n" << rows;
}

}  // namespace
}  // namespace wrtcheck::spec
