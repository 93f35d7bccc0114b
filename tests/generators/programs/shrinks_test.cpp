#include <gtest/gtest.h>

#include <algorithm>

#include "generators/program/edits/shrink.h"
#include "model/program/validity.h"
#include "tests/generators/programs/sample.h"

namespace wrtcheck::generators {
namespace {

using namespace program;
using namespace samples;

Program firstWith(Feature feature) {
  for (std::uint64_t block = 0;; ++block) {
    Program program =
        sampled(block, {only({feature}), only({Feature::Retroactive, Feature::Undeclared})});
    if (validate(program).has(feature)) return program;
  }
}

template <class Test>
Program shrunk(Program program, const Test& isKept) {
  for (;;) {
    auto candidates = shrinksOf(program);
    const auto next = std::ranges::find_if(candidates, isKept, &Shrink<Program>::result);
    if (next == candidates.end()) return program;
    program = std::move(next->result);
  }
}

TEST(ProgramShrinks, AreValidAndSmallerAndComeSmallestFirst) {
  for (std::uint64_t block = 0; block < 20; ++block) {
    const Program program = sampled(block);
    const auto shrinks = shrinksOf(program);
    ASSERT_FALSE(shrinks.empty());
    std::size_t least = 0;
    for (const Shrink<Program>& each : shrinks) {
      SCOPED_TRACE(std::string(each.name) + "\n" + sourceOf(each.result));
      ASSERT_NO_THROW(static_cast<void>(validate(each.result)));
      EXPECT_NO_THROW(static_cast<void>(answerOf(each.result)));
      EXPECT_GE(sizeOf(each.result), least);
      least = sizeOf(each.result);
    }
    EXPECT_LT(least, sizeOf(program));
  }
}

TEST(ProgramShrinks, LeaveOutTheKeysThatTheyAreTold) {
  const Program program =
      shrunk(sampled(0), [](const Program& each) { return sizeOf(each) > 300; });
  std::set<EditKey> tried;
  // Another edit may give the same program, and then takes the place of one that is left out.
  for (auto shrinks = shrinksOf(program); !shrinks.empty(); shrinks = shrinksOf(program, tried)) {
    for (const auto& each : shrinks) ASSERT_FALSE(tried.contains(each.key)) << each.name;
    for (const auto& each : shrinks) tried.insert(each.key);
  }
  EXPECT_FALSE(tried.empty());
}

TEST(ProgramShrinks, EndWithNoFeatureLeft) {
  for (std::uint64_t block = 0; block < 30; ++block) {
    const Program last =
        shrunk(sampled(block), [](const Program& each) { return each.probe.has_value(); });
    EXPECT_TRUE(validate(last).empty()) << sourceOf(last);
  }
}

TEST(ProgramShrinks, TakeOutEachSettingAlone) {
  for (const Feature setting :
       {Feature::Optimized, Feature::OptimizedForSize, Feature::DebugInfo, Feature::Swift6,
        Feature::Verify, Feature::TwoFiles, Feature::WholeModule, Feature::Testing,
        Feature::FilePrivate, Feature::UsableFromInline, Feature::TwoModules, Feature::Evolution,
        Feature::SkipBodies}) {
    const Program program = firstWith(setting);
    const Features before = validate(program);
    EXPECT_TRUE(std::ranges::any_of(shrinksOf(program), [&](const auto& each) {
      return !validate(each.result).has(setting) && (before - validate(each.result)).size() <= 2;
    })) << name(setting);
  }
}

TEST(ProgramShrinks, LeaveAFewLinesThatKeepAFeature) {
  for (const Feature feature :
       {Feature::While, Feature::Registration, Feature::Unwrap, Feature::NoDerivativeField,
        Feature::AttributeWhere, Feature::FunctionParameter, Feature::Borrowing}) {
    const std::string text = sourceOf(shrunk(
        firstWith(feature), [&](const Program& each) { return validate(each).has(feature); }));
    EXPECT_LE(std::ranges::count(text, '\n'), 4) << text;
  }
}

}  // namespace
}  // namespace wrtcheck::generators
