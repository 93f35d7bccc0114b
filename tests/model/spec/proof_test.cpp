#include "model/spec/proof.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "model/spec/dialect_difference.h"
#include "model/spec/model.h"
#include "model/syntax/printer.h"

namespace wrtcheck::spec {
namespace {

using ast::Dialect;

ast::Legality legalityIn(Dialect dialect, const ast::Case& program) {
  return ast::legality(Model().judge(ast::Subject(program), {dialect}));
}

std::set<std::string> surprises(const std::vector<TheoremResult>& results) {
  std::set<std::string> names;
  for (const TheoremResult& result : results) {
    if (!result.asExpected()) names.insert(result.name);
  }
  return names;
}

TEST(Proofs, ComeOutAsExpectedInEachDialect) {
  for (const Dialect dialect : ast::allDialects()) {
    const std::vector<TheoremResult> theorems = proveTheorems({dialect});
    EXPECT_GE(theorems.size(), 10U);
    EXPECT_EQ(surprises(theorems), std::set<std::string>{}) << name(dialect);
    EXPECT_EQ(surprises(proveRulesReachable({dialect})), std::set<std::string>{}) << name(dialect);
  }
}

TEST(Proofs, FailWhenARuleIsLeftOut) {
  const std::vector<std::pair<ast::Rule, std::string>> table{
      {ast::Rule::ResultVoid, "indices-not-empty"},
      {ast::Rule::WrtEmpty, "indices-not-empty"},
      {ast::Rule::WrtNotDifferentiable, "wrt-has-tangents"},
      {ast::Rule::TypeVoid, "type-indices-not-empty"}};
  for (const auto& [rule, theorem] : table) {
    EXPECT_TRUE(surprises(proveTheorems({.parameters = 3, .omitted = rule})).contains(theorem))
        << name(rule);
  }
}

TEST(Proofs, FindTheHoleOf2020) {
  const std::vector<TheoremResult> results = proveTheorems({Dialect::Legacy2020});
  const auto hole = std::find_if(results.begin(), results.end(), [](const TheoremResult& each) {
    return each.name == "noderivative-is-inert";
  });
  ASSERT_NE(hole, results.end());
  const ast::Case program = std::get<Refuted>(hole->outcome).counterexample.value_or(ast::Case{});
  const std::string text = syntax::print(program);
  EXPECT_NE(text.find("inout @noDerivative"), std::string::npos) << text;
  EXPECT_NE(text.find("-> Void"), std::string::npos) << text;
  EXPECT_EQ(legalityIn(Dialect::Legacy2020, program), ast::Legality::Legal);
  EXPECT_EQ(legalityIn(Dialect::Shipped, program), ast::Legality::Illegal);
}

TEST(Proofs, SayWhichRolesAnInoutCanHave) {
  for (const Dialect dialect : ast::allDialects()) {
    const bool legacy = dialect == Dialect::Legacy2020;
    for (const RoleExamples& each : findInoutRoles({dialect})) {
      const bool expressible = each.role == InoutRole::ParameterAndResult ||
                               each.role == (legacy ? InoutRole::ResultOnly : InoutRole::Neither);
      EXPECT_EQ(each.declaration.has_value(), expressible) << name(dialect);
      EXPECT_EQ(each.functionType.has_value(), expressible) << name(dialect);
    }
  }
}

TEST(DialectDifferences, AreRealAndNoneWithinOneDialect) {
  EXPECT_TRUE(compareDialects({}, {}, 3).differences.empty());
  for (const Dialect other : {Dialect::Legacy2020, Dialect::Proposal2023}) {
    const std::vector<DialectDifference> differences = compareDialects({}, {other}, 3).differences;
    EXPECT_GE(differences.size(), 3U);
    Model model;
    for (const DialectDifference& each : differences) {
      const ast::Subject subject(each.program);
      const ast::Verdict after = model.judge(subject, {other});
      EXPECT_NE(model.judge(subject), after) << syntax::print(each.program);
      if (each.kind == DialectDifference::Kind::BecomesIllegal) {
        EXPECT_EQ(ast::legality(after), ast::Legality::Illegal);
      }
    }
  }
}

TEST(DialectDifferences, IncludeThoseBetweenAttributes) {
  std::set<std::pair<Scope, DialectDifference::Kind>> ways;
  for (const DialectDifference& each : compareDialects({}, {Dialect::Proposal2023}, 3).differences)
    ways.emplace(each.scope, each.kind);
  for (const Scope scope :
       {Scope::TwoAttributes, Scope::Override, Scope::Witness, Scope::Derivative}) {
    EXPECT_TRUE(ways.contains({scope, DialectDifference::Kind::BecomesIllegal}));
    EXPECT_TRUE(ways.contains({scope, DialectDifference::Kind::BecomesLegal}));
  }
}

TEST(DialectDifferences, ShowWhatARuleIsFor) {
  for (const auto& [rule, scope] : {std::pair(ast::Rule::AttrDuplicate, Scope::TwoAttributes),
                                    {ast::Rule::ClassOverride, Scope::Override},
                                    {ast::Rule::WitnessMatch, Scope::Witness},
                                    {ast::Rule::DerivDuplicate, Scope::TwoDerivatives}}) {
    const DialectComparison comparison = compareDialects({}, {.omitted = rule}, 3);
    ASSERT_EQ(comparison.differences.size(), 1U) << name(rule);
    EXPECT_EQ(comparison.differences[0].scope, scope) << name(rule);
    EXPECT_EQ(comparison.differences[0].kind, DialectDifference::Kind::BecomesLegal) << name(rule);
    EXPECT_FALSE(comparison.beyondScopes) << name(rule);
  }
  EXPECT_TRUE(compareDialects({}, {.omitted = ast::Rule::ConvForm}, 3).beyondScopes);
}

}  // namespace
}  // namespace wrtcheck::spec
