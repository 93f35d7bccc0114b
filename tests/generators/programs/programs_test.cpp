#include <gtest/gtest.h>

#include "generators/program/grammar/programs.h"
#include "model/program/build.h"
#include "model/program/print/print.h"
#include "model/program/validity.h"
#include "model/spec/model.h"
#include "model/syntax/parser.h"
#include "oracles/reference/evaluator/evaluator.h"
#include "tests/generators/programs/sample.h"

namespace wrtcheck::generators {
namespace {

using program::Feature;
using program::Features;
using program::Program;
using reference::Discarded;
using namespace samples;

TEST(Programs, KeepToTheFeaturesOfTheirBlockAndRarelyLackAnExactAnswer) {
  constexpr std::uint64_t count = 1000;
  std::uint64_t discarded = 0;
  for (std::uint64_t block = 0; block < count; ++block) {
    const Program program = sampled(block);
    EXPECT_TRUE(swarmOf(1, block * swarmBlock, {}).includes(validate(program)))
        << sourceOf(program);
    try {
      EXPECT_FALSE(reference::evaluate(program).partials.empty());
    } catch (const Discarded& reason) {
      EXPECT_STRNE(reason.what(), "traps") << sourceOf(program);
      ++discarded;
    }
  }
  EXPECT_LT(discarded, count / 25);
}

TEST(Programs, OfOneBlockHaveTheSameSettingsAndOtherFeatures) {
  for (std::uint64_t first = 0; first < 100 * swarmBlock; first += swarmBlock) {
    const std::uint64_t last = first + swarmBlock - 1;
    EXPECT_TRUE(generateProgram(1, first).settings == generateProgram(1, last).settings) << first;
    EXPECT_NE(swarmOf(1, first, {}), swarmOf(1, last, {}));
  }
}

TEST(Programs, DependOnTheSeedAndTheNumberAlone) {
  EXPECT_EQ(sourceOf(generateProgram(3, 77)), sourceOf(generateProgram(3, 77)));
  EXPECT_NE(sourceOf(generateProgram(3, 77)), sourceOf(generateProgram(4, 77)));
}

TEST(Programs, HaveEachFeatureOnRequest) {
  for (const Feature feature : Features::all().list()) {
    bool made = false;
    for (std::uint64_t number = 0; number < 140'000 && !made; number += 7) {
      made = validate(generateProgram(1, number, {only({feature})})).has(feature);
    }
    EXPECT_TRUE(made) << name(feature);
  }
}

TEST(Programs, NeverHaveWhatIsExcludedNorItsDetails) {
  const Selection selection{only({Feature::Classes}),
                            only({Feature::Optionals, Feature::Attribute})};
  for (std::uint64_t block = 0; block < 200; ++block) {
    EXPECT_TRUE((validate(sampled(block, selection)) &
                 only({Feature::Optionals, Feature::Unwrap, Feature::Attribute}))
                    .empty());
  }
}

// The grammar and the model were written apart.
TEST(Programs, BreakNoRuleOfTheModel) {
  spec::Model model;
  for (std::uint64_t block = 0; block < 400; ++block) {
    const program::Text text = print(sampled(block));
    const ast::Case parsed =
        syntax::parse("import _Differentiation\n" + text.library + text.client);
    EXPECT_NE(ast::legality(model.judge(ast::Subject(parsed))), ast::Legality::Illegal)
        << text.library << text.client;
  }
}

TEST(Programs, YieldATupleAsOneValue) {
  using namespace program;
  const Parameter self{VariableId{1}, TypeKind::Float};
  const Expression pair = tupleLiteralOf({refTo(self), refTo(self)});
  Program tree;
  tree.functions = {{.id = FunctionId{2},
                     .role = Role::Property,
                     .parameters = {self},
                     .result = pair.type,
                     .yields = true,
                     .body = {Return{pair}}}};
  EXPECT_NE(print(tree).library.find("yield ((self as Float, self as Float))"), std::string::npos)
      << print(tree).library;
}

TEST(Programs, SpellTheTypeOfAnElementThatIsArithmeticOnLiterals) {
  using namespace program;
  const Expression six = literalOf(TypeKind::Float, 6);
  const Expression array{arrayOf(six.type),
                         ArrayLiteral{{binaryOf(BinaryOp::Multiply, six.type, six, six)}}};
  Program tree;
  tree.functions = {{.id = FunctionId{1}, .result = array.type, .body = {Return{array}}}};
  EXPECT_NE(print(tree).library.find("[6 * 6 as Float]"), std::string::npos) << print(tree).library;
}

TEST(Programs, SpellTheTypeOfATupleThatWrapsAnElementInATernary) {
  using namespace program;
  const Parameter x{VariableId{1}, TypeKind::Float};
  const Expression pair =
      tupleLiteralOf({unaryOf(UnaryOp::Inject, optionalOf(x.type), refTo(x)), refTo(x)});
  const Expression choice{pair.type, Ternary{refTo(x), pair, pair}};
  Program tree;
  tree.functions = {
      {.id = FunctionId{2}, .parameters = {x}, .result = pair.type, .body = {Return{choice}}}};
  EXPECT_NE(print(tree).library.find(" : ((x, x) as (Float?, Float))"), std::string::npos)
      << print(tree).library;
}

}  // namespace
}  // namespace wrtcheck::generators
