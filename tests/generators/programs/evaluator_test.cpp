#include <gtest/gtest.h>

#include <array>

#include "model/program/build.h"
#include "model/program/leaves.h"
#include "model/program/validity.h"
#include "tests/generators/programs/sample.h"

namespace wrtcheck::generators {
namespace {

using namespace program;
using namespace samples;
using reference::Discarded;
using reference::Dual;

// The slope at a leaf from values alone. None unless seven points around it lie on a polynomial of
// degree four, for which the five-point stencil is exact.
std::optional<double> exactSlope(const Program& original, std::size_t leaf) {
  Program program = original;  // NOLINT(performance-unnecessary-copy-initialization): it changes.
  constexpr double step = 1.0 / 8;
  double& number = const_cast<Expression*>(leavesOf(program)[leaf].literal)->get<Literal>().number;
  number -= 3 * step;
  std::array<double, 7> at{};
  for (double& value : at) {
    const auto answer = answerOf(program);
    if (!answer) return std::nullopt;
    value = answer->value;
    number += step;
  }
  for (const std::size_t i : {0, 1}) {
    if (at[i + 5] - at[i] - 5 * (at[i + 4] - at[i + 1]) + 10 * (at[i + 3] - at[i + 2]) != 0) {
      return std::nullopt;
    }
  }
  return (8 * (at[4] - at[2]) - (at[5] - at[1])) / (12 * step);
}

TEST(Evaluator, HasThePartialsThatExactDifferencesOfItsValuesGive) {
  std::size_t leaves = 0;
  std::size_t compared = 0;
  for (std::uint64_t block = 0; block < 400; ++block) {
    const Program program =
        sampled(block, {.excluded = only({Feature::WithoutDerivative, Feature::Math,
                                          Feature::TangentArithmetic, Feature::Move})});
    const auto answer = answerOf(program);
    if (!answer || !program.probe) continue;
    const double seed = takesSeed(*program.probe) ? program.probe->seed : 1;
    for (std::size_t leaf = 0; leaf < answer->partials.size(); ++leaf, ++leaves) {
      const std::optional<double> slope = exactSlope(program, leaf);
      if (!slope) continue;
      EXPECT_EQ(answer->partials[leaf], *slope * seed) << leaf << "\n" << sourceOf(program);
      compared += *slope != 0 ? 1 : 0;
    }
  }
  EXPECT_GT(compared, leaves / 2);
}

TEST(Evaluator, TakesNoDerivativeThroughWithoutDerivative) {
  const Type number = TypeKind::Float;
  const Parameter x{VariableId{1}, number};
  const Expression product = binaryOf(BinaryOp::Multiply, number, refTo(x),
                                      unaryOf(UnaryOp::WithoutDerivative, number, refTo(x)));
  Program tree;
  tree.functions = {{.id = FunctionId{2}, .parameters = {x}, .body = {Return{product}}}};
  tree.probe = {.function = {functionType({number}, number), Reference{FunctionId{2}}},
                .inputs = {literalOf(number, 7)}};
  EXPECT_EQ(reference::evaluate(tree).partials, std::vector<double>{7});
}

// extension Float { var f: Float { get { 2 } _modify { yield &self } } }
TEST(Evaluator, ChangesWhatModifyYieldsAndNotWhatTheGetterReturns) {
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
