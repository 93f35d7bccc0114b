#include <gtest/gtest.h>

#include <set>

#include "generators/properties/for_all.h"
#include "generators/signature/bytes.h"
#include "generators/signature/enumerated.h"
#include "generators/signature/seeded.h"
#include "generators/signature/shrink.h"
#include "model/spec/catalogue.h"
#include "model/syntax/parser.h"
#include "model/syntax/printer.h"
#include "oracles/reference/checker.h"

namespace wrtcheck::generators {
namespace {

std::set<ast::Rule> brokenRules(const ast::Case& program) {
  std::set<ast::Rule> rules;
  for (const ast::Outcome& outcome : reference::check(ast::Subject(program)).outcomes) {
    if (const auto* illegal = std::get_if<ast::Illegal>(&outcome)) {
      for (const ast::Violation& violation : illegal->violations) rules.insert(violation.rule);
    }
  }
  return rules;
}

bool printsWith(const ast::Case& program, std::string_view text) {
  return syntax::print(program).find(text) != std::string::npos;
}

TEST(GrammarProperty, ParsingWhatIsPrintedGivesTheCaseBack) {
  EXPECT_TRUE(holdsForAllCases("parse(print(case)) equals case",
                               [](const ast::Case& program) -> std::optional<std::string> {
                                 const ast::Case parsed = syntax::parse(syntax::print(program));
                                 if (parsed == program) return std::nullopt;
                                 return "it comes back as\n" + syntax::print(parsed);
                               }));
}

TEST(GrammarProperty, CanonicalNamesChangeNoVerdict) {
  EXPECT_TRUE(holdsForAllCases("names do not matter",
                               [](const ast::Case& program) -> std::optional<std::string> {
                                 const ast::Case renamed = withCanonicalNames(program);
                                 if (brokenRules(renamed) == brokenRules(program))
                                   return std::nullopt;
                                 return "other rules are broken by\n" + syntax::print(renamed);
                               }));
}

TEST(Properties, FailWithAShrunkCase) {
  std::string smallest;
  testing::internal::CaptureStderr();
  const bool held = holdsForAllCases("nothing is inout",
                                     [&](const ast::Case& program) -> std::optional<std::string> {
                                       if (!printsWith(program, "inout")) return std::nullopt;
                                       return smallest = syntax::print(program);
                                     });
  EXPECT_NE(testing::internal::GetCapturedStderr().find(smallest), std::string::npos);
  EXPECT_FALSE(held);
  EXPECT_LT(smallest.size(), 120U) << smallest;
}

TEST(Grammar, MakesAboutHalfLegalAndBreaksEveryRule) {
  constexpr std::uint64_t cases = 8000;
  std::set<ast::Rule> broken;
  double legal = 0;
  for (std::uint64_t number = 0; number < cases; ++number) {
    std::set<ast::Rule> rules = brokenRules(generate(1, number));
    legal += rules.empty() ? 1 : 0;
    broken.merge(rules);
  }
  EXPECT_NEAR(legal / cases, 0.5, 0.05);
  for (const ast::Rule rule : ast::allRules()) {
    EXPECT_EQ(broken.contains(rule), spec::info(rule).dialect == ast::Dialect::Shipped)
        << name(rule);
  }
}

TEST(Grammar, HasBlocksOfCasesThatLackACommonFeature) {
  constexpr std::uint64_t blocks = 200;
  constexpr std::uint64_t length = 20;
  std::uint64_t without = 0;
  for (std::uint64_t block = 0; block < blocks; ++block) {
    std::string text;
    for (std::uint64_t i = 0; i < length; ++i)
      text += syntax::print(generate(1, block * length + i));
    without += text.find("inout") == std::string::npos ? 1 : 0;
  }
  EXPECT_GT(without, blocks / 20);
  EXPECT_LT(without, blocks / 2);
}

TEST(Grammar, SpellsNoTangentForAnArrayOfTuples) {
  const Policy policy;
  std::size_t arraysOfTuples = 0;
  for (std::uint64_t number = 0; number < 20'000; ++number) {
    const std::string text = syntax::print(generate(7, number, policy));
    if (text.find("@derivative") == std::string::npos) continue;
    arraysOfTuples += text.find(": [(") != std::string::npos ? 1 : 0;
    for (std::size_t at = 0; (at = text.find("Array<(", at)) != std::string::npos; ++at) {
      const std::string element = text.substr(at, text.find(')', at) - at);
      EXPECT_FALSE(element.find(',') != std::string::npos &&
                   text.substr(at + element.size()).starts_with(")>.TangentVector"))
          << text;
    }
  }
  EXPECT_GT(arraysOfTuples, 0);
}

TEST(Grammar, LeavesOutAFeatureThatIsOff) {
  Policy policy;
  policy.disabled = {Feature::Derivatives, Feature::Subscripts};
  for (std::uint64_t number = 0; number < 1000; ++number) {
    const ast::Case program = generate(2, number, policy);
    EXPECT_FALSE(printsWith(program, "@derivative") || printsWith(program, "subscript"))
        << syntax::print(program);
  }
}

TEST(Grammar, TakesAnyBytesAndTheSimplestOptionAfterThem) {
  EXPECT_TRUE(printsWith(fromBytes({}), "@differentiable(reverse)\nfunc f(x: Float) -> Float"));
  EXPECT_NE(fromBytes(std::vector<std::uint8_t>(200, 0xc7)), fromBytes({}));
}

TEST(Enumeration, HasEachSmallSignatureOnce) {
  const Enumeration enumeration;
  std::set<std::string> texts;
  std::size_t motivating = 0;
  for (std::size_t i = 0; i < enumeration.size(); ++i) {
    const std::string text = syntax::print(enumeration.at(i));
    texts.insert(text);
    motivating +=
        text.find("\nfunc f(x: Float, y: inout Float) -> Float") != std::string::npos ? 1 : 0;
  }
  EXPECT_EQ(texts.size(), enumeration.size());
  // No clause, `x`, `y`, and both; each also with a `self` that is not there.
  EXPECT_GE(motivating, 4U);
}

TEST(Shrinking, KeepsTheBrokenRuleAndLittleElse) {
  const auto breaksOrder = [](const ast::Case& each) {
    return brokenRules(each).contains(ast::Rule::WrtOrder);
  };
  int shrunk = 0;
  for (std::uint64_t number = 0; shrunk < 10; ++number) {
    const ast::Case program = generate(3, number);
    if (!breaksOrder(program)) continue;
    const ast::Case smallest = minimize(program, breaksOrder);
    EXPECT_TRUE(breaksOrder(smallest));
    EXPECT_LT(syntax::print(smallest).size(), 320U) << syntax::print(smallest);
    ++shrunk;
  }
}

}  // namespace
}  // namespace wrtcheck::generators
