#include <gtest/gtest.h>

#include "generators/program/grammar/policy.h"
#include "generators/program/grammar/programs.h"
#include "model/program/validity.h"

namespace wrtcheck::generators {
namespace {

using program::Feature;
using program::Features;

// As a fuzzer's, once its bytes are used up.
class FirstChoices final : public Choices {
  std::size_t choose(std::span<const Weight> /*weights*/) override { return 0; }
};

TEST(Grammar, FindsAProgramForAnySetOfFeatures) {
  for (std::uint64_t number = 0; number < 300; ++number) {
    SeededChoices choices(5, number);
    const auto share = static_cast<Weight>(number % 10 + 1);
    Features allowed;
    for (const Feature each : Features::all().list()) {
      allowed.set(each, allowed.has(parentOf(each)) && weighted(choices, {10 - share, share}) == 1);
    }
    EXPECT_TRUE(allowed.includes(validate(drawProgram(choices, allowed)))) << number;
  }
}

TEST(Grammar, GivesAProgramForTheSimplestChoices) {
  for (std::uint64_t block = 0; block < 200; ++block) {
    FirstChoices choices;
    EXPECT_TRUE(drawProgram(choices, swarmOf(1, block * swarmBlock, {})).probe.has_value());
  }
}

TEST(Grammar, ThrowsWhenNoProgramFitsItsPolicy) {
  programs::Policy policy;
  policy.budget.productions = policy.budget.productionsIfWide = 0;
  SeededChoices choices(1, 1);
  EXPECT_THROW(static_cast<void>(drawProgram(choices, Features::all(), policy)), std::logic_error);
}

TEST(Grammar, FollowsItsPolicy) {
  Features allowed;
  allowed.set(Feature::Ternary);
  const auto countTernaries = [&](const programs::Policy& policy) {
    int count = 0;
    for (std::uint64_t number = 0; number < 20; ++number) {
      SeededChoices choices(1, number);
      count += validate(drawProgram(choices, allowed, policy)).has(Feature::Ternary) ? 1 : 0;
    }
    return count;
  };
  allowed.set(parentOf(Feature::Ternary));
  programs::Policy policy;
  EXPECT_GT(countTernaries(policy), 0);
  policy.values.ternary = 0;
  EXPECT_EQ(countTernaries(policy), 0);
}

}  // namespace
}  // namespace wrtcheck::generators
