#include "generators/program/grammar/programs.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "generators/program/edits/shrink.h"
#include "model/program/build.h"
#include "model/program/print/print.h"
#include "model/program/validity.h"
#include "model/spec/model.h"
#include "model/syntax/parser.h"
#include "oracles/reference/evaluator/evaluator.h"

namespace wrtcheck::generators {
namespace {

using program::Feature;
using program::Features;
using program::Program;
using reference::Discarded;
using reference::Dual;

std::string textOf(const Program& program) {
  const program::Text text = print(program);
  return text.library + text.client + text.probe;
}

Features only(std::initializer_list<Feature> listed) {
  Features features;
  for (const Feature each : listed) features.set(each);
  return features;
}

// One from each block.
Program sample(std::uint64_t block, const Selection& selection = {}) {
  return generateProgram(1, block * swarmBlock, selection);
}

TEST(Programs, KeepToTheFeaturesOfTheirBlockAndRarelyLackAnExactAnswer) {
  constexpr std::uint64_t count = 1000;
  std::uint64_t discarded = 0;
  for (std::uint64_t block = 0; block < count; ++block) {
    const Program program = sample(block);
    EXPECT_TRUE(swarmOf(1, block, {}).includes(validate(program))) << textOf(program);
    try {
      EXPECT_FALSE(reference::evaluate(program).partials.empty());
    } catch (const Discarded& reason) {
      EXPECT_STRNE(reason.what(), "traps") << textOf(program);
      ++discarded;
    }
  }
  EXPECT_LT(discarded, count / 25);
}

TEST(Programs, DependOnTheSeedAndTheNumberAlone) {
  EXPECT_EQ(textOf(generateProgram(3, 77)), textOf(generateProgram(3, 77)));
  EXPECT_NE(textOf(generateProgram(3, 77)), textOf(generateProgram(4, 77)));
}

TEST(Programs, HaveEachFeatureOnRequest) {
  for (const Feature feature : Features::all().list()) {
    bool made = false;
    for (std::uint64_t block = 0; block < 3000 && !made; ++block) {
      made = validate(sample(block, {only({feature})})).has(feature);
    }
    EXPECT_TRUE(made) << name(feature);
  }
}

TEST(Programs, NeverHaveWhatIsExcludedNorItsDetails) {
  const Selection selection{only({Feature::Classes}),
                            only({Feature::Optionals, Feature::Attribute})};
  for (std::uint64_t block = 0; block < 200; ++block) {
    EXPECT_TRUE((validate(sample(block, selection)) &
                 only({Feature::Optionals, Feature::Unwrap, Feature::Attribute}))
                    .empty());
  }
}

// The grammar and the model were written apart.
TEST(Programs, BreakNoRuleOfTheModel) {
  spec::Model model;
  for (std::uint64_t block = 0; block < 400; ++block) {
    const program::Text text = print(sample(block));
    const ast::Case parsed =
        syntax::parse("import _Differentiation\n" + text.library + text.client);
    EXPECT_NE(ast::legality(model.judge(ast::Subject(parsed))), ast::Legality::Illegal)
        << text.library << text.client;
  }
}

TEST(Programs, ShrinkToAFewLinesThatKeepAFeature) {
  for (const Feature feature :
       {Feature::While, Feature::Registration, Feature::Unwrap, Feature::NoDerivativeField,
        Feature::AttributeWhere, Feature::FunctionParameter}) {
    Program program;
    for (std::uint64_t block = 0; program.functions.empty() || !validate(program).has(feature);
         ++block) {
      program = sample(block, {only({feature})});
    }
    for (;;) {
      auto candidates = shrinksOf(program);
      const auto next = std::ranges::find_if(
          candidates, [&](const auto& each) { return validate(each.result).has(feature); });
      if (next == candidates.end()) break;
      program = std::move(next->result);
    }
    EXPECT_LE(std::ranges::count(textOf(program), '\n'), 4) << textOf(program);
  }
}

// extension Float { var f: Float { get { 2 } _modify { yield &self } } }
TEST(Programs, ChangeWhatModifyYieldsAndNotWhatTheGetterReturns) {
  using namespace program;
  const Type number = TypeKind::Float;
  const Parameter self{VariableId{1}, number};
  const Parameter newValue{VariableId{2}, number};
  const Parameter x{VariableId{3}, number};
  const FunctionId getter{4};
  const FunctionId probed{5};
  const Expression two = literalOf(number, 2);
  const Expression place{number, Call{getter, {refTo(x)}}};
  Program tree;
  tree.functions = {
      {.id = getter, .role = Role::Property, .parameters = {self}, .body = {Return{two}}},
      {.id = FunctionId{6},
       .role = Role::Modify,
       .parameters = {self, newValue},
       .implements = getter,
       .body = {Update{UpdateOp::Assign, refTo(self), refTo(newValue)}}},
      {.id = probed,
       .parameters = {x},
       .body = {Update{UpdateOp::Multiply, place, two}, Return{refTo(x)}}}};
  tree.probe = {.function = {functionType({number}, number), Reference{probed}},
                .inputs = {literalOf(number, 7)}};
  EXPECT_EQ(reference::evaluate(tree).value, 14);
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

TEST(Duals, FollowTheRulesOfDifferentiation) {
  const Dual x = Dual::input(3, 0);
  const Dual y = Dual::input(4, 1);
  const Dual result = (x * x - x * 0.5) / y + y;
  EXPECT_EQ(result.value(), 5.875);
  EXPECT_EQ(result.partial(0), 1.375);
  EXPECT_EQ(result.partial(1), 0.53125);
  EXPECT_EQ(result.partial(2), 0);
}

TEST(Duals, RefuseWhatAFloatMightRound) {
  const Dual x = Dual::input(0, 0);
  EXPECT_THROW(static_cast<void>(x / 3), Discarded);
  EXPECT_THROW(static_cast<void>(x / 0), Discarded);
  EXPECT_THROW(static_cast<void>(Dual(4097) * 4097), Discarded);
  // The value and the partial are small, but a pullback may add the large shares first.
  EXPECT_THROW(static_cast<void>(x * (1 << 22) - x * (1 << 22) + x * 0.25), Discarded);
}

TEST(Duals, RefuseATieThatHasNoDerivative) {
  const Dual x = Dual::input(2, 0);
  EXPECT_THROW(static_cast<void>(x < 2), Discarded);
  EXPECT_FALSE(x < x * 1);
  EXPECT_TRUE(x < 2.25);
}

}  // namespace
}  // namespace wrtcheck::generators
