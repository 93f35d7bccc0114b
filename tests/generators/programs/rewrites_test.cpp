#include "generators/program/rewrites/rewrites.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "generators/program/rewrites/topics.h"
#include "model/program/validity.h"
#include "tests/generators/programs/sample.h"

namespace wrtcheck::generators {
namespace {

using namespace program;
using namespace samples;

const Rewrite<Program>& rewriteNamed(std::string_view name) {
  const auto found = std::ranges::find(programRewrites(), name, &Rewrite<Program>::name);
  if (found == programRewrites().end()) throw std::invalid_argument(std::string(name));
  return *found;
}

std::vector<std::size_t> matching(const std::vector<Place>& places, const Pattern& pattern) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (matches(pattern, places[i].facts)) found.push_back(i);
  }
  return found;
}

TEST(ProgramRewrites, HaveNamesOfTheirOwn) {
  std::set<std::string_view> names;
  for (const auto& each : programRewrites()) {
    EXPECT_TRUE(names.insert(each.name).second) << each.name;
    EXPECT_FALSE(each.description.empty()) << each.name;
  }
}

TEST(ProgramRewrites, KeepTheAnswerAndEachAppliesSomewhere) {
  constexpr std::uint64_t forAll = 120;
  constexpr std::uint64_t forRareOnes = 6000;
  constexpr std::size_t enough = 5;
  constexpr std::size_t triesInOneProgram = 4;
  std::map<std::string_view, std::size_t> applied;
  for (const auto& each : programRewrites()) applied[each.name] = 0;
  const auto isRare = [&](const auto& entry) { return entry.second < enough; };
  std::size_t compared = 0;
  std::size_t inexact = 0;
  for (std::uint64_t block = 0;
       block < forAll || (block < forRareOnes && std::ranges::any_of(applied, isRare)); ++block) {
    const Program program = sampled(block);
    const auto before = answerOf(program);
    if (!before) continue;
    const std::vector<Place> places = placesOf(program);
    for (const rewrites::Topic& topic : rewrites::topics()) {
      for (const rewrites::Rule& rule : topic.rules) {
        if (block >= forAll && applied[rule.name] >= enough) continue;
        const std::vector<std::size_t> candidates = matching(places, rule.where);
        const std::size_t stride = candidates.size() / triesInOneProgram + 1;
        for (std::size_t i = block % stride; i < candidates.size(); i += stride) {
          const auto result = rewriteNamed(rule.name).apply(program, candidates[i]);
          if (!result) continue;
          ++applied[rule.name];
          SCOPED_TRACE(std::string(rule.name) + "\n" + sourceOf(program) + "\n" +
                       sourceOf(*result));
          ASSERT_NO_THROW(static_cast<void>(validate(*result)));
          EXPECT_TRUE(result->settings == program.settings);
          try {
            const reference::Evaluation after = reference::evaluate(*result);
            EXPECT_EQ(after.value, before->value);
            EXPECT_EQ(after.partials, before->partials);
            ++compared;
          } catch (const reference::Discarded& reason) {
            EXPECT_STRNE(reason.what(), "traps");
            ++inexact;
          }
        }
      }
    }
  }
  for (const auto& [name, count] : applied) EXPECT_GT(count, 0) << name;
  EXPECT_LT(inexact * 200, compared);
}

// func f(_ x: Float, _ y: Float?) -> Float { BODY }, differentiated with respect to both.
class OneFunction : public ::testing::Test {
 protected:
  const Type number = TypeKind::Float;
  const Parameter x{VariableId{1}, number, Passing::Value, true};
  const Parameter y{VariableId{2}, optionalOf(number), Passing::Value, true};
  const Variable local{VariableId{3}, number};
  const Expression two = literalOf(number, 2);

  [[nodiscard]] Program with(Block body) const {
    const FunctionId id{9};
    Program program;
    program.functions = {
        {.id = id, .parameters = {x, y}, .result = number, .body = std::move(body)}};
    program.root = id;
    program.probe = {.function = {functionType({x.type, y.type}, number), Reference{id}},
                     .inputs = {two, {y.type, Nil{}}}};
    return program;
  }

  [[nodiscard]] Expression times(Expression left, Expression right) const {
    return binaryOf(BinaryOp::Multiply, number, std::move(left), std::move(right));
  }

  // y == nil ? first : second
  [[nodiscard]] Expression choice(Expression first, Expression second) const {
    return {number, Ternary{unaryOf(UnaryOp::IsNil, TypeKind::Bool, refTo(y)), std::move(first),
                            std::move(second)}};
  }

  static std::size_t count(const Program& program, const Pattern& pattern) {
    return matching(placesOf(program), pattern).size();
  }

  // The declarations after a rewrite at the one place that matches; empty if it is refused.
  static std::string after(std::string_view name, const Program& program, const Pattern& pattern) {
    const std::vector<std::size_t> found = matching(placesOf(program), pattern);
    EXPECT_EQ(found.size(), 1);
    const auto result = rewriteNamed(name).apply(program, found.at(0));
    return result ? print(*result).library : "";
  }
};

TEST_F(OneFunction, HasFactsOnUsesAndSurroundings) {
  Program program = with({Return{times(choice(refTo(x), two), refTo(x))}});
  program.settings.optimization = Settings::Optimization::Speed;
  EXPECT_EQ(count(program, {"variable", "type:float", "variable:parameter", "variable:reused"}), 2);
  EXPECT_EQ(count(program, {"variable", "role:branch", "parent:ternary", "variable:used-later",
                            "in:ternary", "function:has:branch", "build:optimized"}),
            1);
  EXPECT_EQ(count(program, {"variable", "type:optional", "type-has:float", "in:condition"}), 1);
  EXPECT_EQ(count(program, {"in:loop|variable:mutated|build:swift-6"}), 0);
  for (const Place& place : placesOf(program)) {
    EXPECT_FALSE(place.core.empty());
    EXPECT_TRUE(std::ranges::includes(place.facts, place.core));
  }
}

TEST_F(OneFunction, HasTheActivityThatTheCompilerFinds) {
  const Expression hidden = unaryOf(UnaryOp::WithoutDerivative, number, refTo(x));
  const Program program =
      with({letOf(local, times(refTo(x), two)), Return{times(hidden, refTo(x))}});
  EXPECT_EQ(count(program, {"multiply", "parent:let", "varied", "unused", "!active"}), 1);
  EXPECT_EQ(count(program, {"without-derivative", "constant", "useful", "!varied"}), 1);
  EXPECT_EQ(count(program, {"variable", "active"}), 1);
}

TEST_F(OneFunction, HasAnActivityForEachWayToCallIt) {
  const Parameter left{VariableId{4}, number, Passing::Value, true};
  const Parameter right{VariableId{5}, number, Passing::Value, true};
  const FunctionId callee{6};
  Program program = with({Return{times({number, Call{callee, {refTo(x), two}}},
                                       {number, Call{callee, {refTo(x), refTo(x)}}})}});
  program.functions.push_back({.id = callee,
                               .parameters = {left, right},
                               .result = number,
                               .body = {Return{times(refTo(left), refTo(right))}}});
  EXPECT_EQ(count(program, {"parameter", "varied", "constant"}), 1);
  EXPECT_EQ(count(program, {"constant-argument"}), 0);
  program.functions.back().attribute = true;
  EXPECT_EQ(count(program, {"parameter", "constant"}), 0);
  ASSERT_EQ(count(program, {"call", "constant-argument"}), 1);
  const auto cured = rewriteNamed("make-arguments-varied")
                         .apply(program, matching(placesOf(program), {"constant-argument"})[0]);
  EXPECT_EQ(count(cured.value_or(program), {"constant-argument"}), 0);
}

TEST_F(OneFunction, KeepsWhatMayTrapInItsBranch) {
  const Program program =
      with({Return{choice(times(refTo(x), two), unaryOf(UnaryOp::Unwrap, number, refTo(y)))}});
  EXPECT_EQ(after("bind-to-let", program, {"force-unwrap"}), "");
  EXPECT_NE(after("pass-through-identity", program, {"force-unwrap"}), "");
  EXPECT_NE(after("bind-to-let", program, {"multiply"}).find(" = x * 2"), std::string::npos);
}

TEST_F(OneFunction, KeepsWhatALoopChangesInItsCondition) {
  const Loop loop{LoopForm::While,
                  {VariableId{4}, TypeKind::Int},
                  literalOf(TypeKind::Int, 3),
                  {Update{UpdateOp::Add, refTo(local), two}},
                  binaryOf(BinaryOp::Less, TypeKind::Bool, refTo(local), times(refTo(x), two))};
  const Program program = with({varOf(local, refTo(x)), loop, Return{refTo(local)}});
  EXPECT_EQ(after("bind-to-let", program, {"variable:var", "in:condition"}), "");
  EXPECT_NE(after("bind-to-let", program, {"multiply"}), "");
}

TEST_F(OneFunction, SharesAValueOnlyWithWhatRunsLater) {
  const auto shared = [&](Block body) {
    return count(with(std::move(body)), {"role:branch", "shared-value"});
  };
  const Expression either = choice(refTo(x), two);
  EXPECT_EQ(shared({Return{times(refTo(x), either)}}), 1);
  EXPECT_EQ(shared({Return{times(either, times(refTo(x), two))}}), 1);
  EXPECT_EQ(shared({Return{times(times(refTo(x), two), either)}}), 0);
  EXPECT_EQ(shared({Return{choice(refTo(x), refTo(x))}}), 0);
  EXPECT_EQ(
      shared({varOf(local, refTo(x)), Return{times(choice(refTo(local), two), refTo(local))}}), 0);
}

TEST_F(OneFunction, NeedsAllResultsOfACallThatIsBoundAsOneTuple) {
  const Parameter input{VariableId{4}, number, Passing::Value, true};
  const Expression pair = tupleLiteralOf({two, refTo(input)});
  const Function callee{
      .id = FunctionId{6}, .parameters = {input}, .result = pair.type, .body = {Return{pair}}};
  const Expression call{pair.type, Call{callee.id, {refTo(x)}}};
  const Variable both{VariableId{5}, pair.type};
  Program direct = with({Return{Expression{number, Element{call, 1}}}});
  Program bound = with({letOf(both, call), Return{Expression{number, Element{refTo(both), 1}}}});
  direct.functions.push_back(callee);
  bound.functions.push_back(callee);
  EXPECT_EQ(count(direct, {"constant-result"}), 0);
  ASSERT_EQ(count(bound, {"literal", "constant-result"}), 1);
  const auto cured =
      rewriteNamed("make-varied").apply(bound, matching(placesOf(bound), {"constant-result"})[0]);
  EXPECT_EQ(count(cured.value_or(bound), {"constant-result"}), 0);
}

TEST_F(OneFunction, VariesByElementOnlyInATupleThatIsNeverMade) {
  const Expression pair = tupleLiteralOf({two, refTo(x)});
  const Variable both{VariableId{5}, pair.type};
  const Program direct = with({Return{Expression{number, Element{pair, 0}}}});
  const Program bound =
      with({letOf(both, pair), Return{Expression{number, Element{refTo(both), 0}}}});
  EXPECT_EQ(count(direct, {"tuple-element", "varied"}), 0);
  EXPECT_EQ(count(bound, {"tuple-element", "varied"}), 1);
}

TEST_F(OneFunction, PadsATupleWithOneTangent) {
  const Expression pair = tupleLiteralOf({refTo(x), literalOf(TypeKind::Int, 1)});
  const Binding binding{.variables = {local, {VariableId{5}, TypeKind::Int}}, .value = pair};
  const Program program = with({binding, Return{refTo(local)}});
  EXPECT_NE(after("pad-tuple", program, {"sole-tangent:float", "taken-apart"}).find("(x, 1, 0)"),
            std::string::npos);
}

}  // namespace
}  // namespace wrtcheck::generators
