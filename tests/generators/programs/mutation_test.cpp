#include <gtest/gtest.h>

#include <set>

#include "generators/program/mutation/mutate.h"
#include "generators/program/mutation/renumber.h"
#include "model/program/validity.h"
#include "tests/generators/programs/sample.h"

namespace wrtcheck::generators {
namespace {

using namespace program;
using namespace samples;

TEST(Mutation, RenumbersWithoutChangingAProgram) {
  for (std::uint64_t block = 0; block < 200; ++block) {
    const Program original = sampled(block);
    Program changed = original;
    FreshIds ids(original);
    renumber(changed, ids);
    EXPECT_EQ(validate(changed), validate(original));
    EXPECT_EQ(sourceOf(changed), sourceOf(original));
    EXPECT_GT(changed.functions.at(0).id, original.functions.at(0).id);
  }
}

TEST(Mutation, GivesOtherProgramsWithAnswersAndTheSettingsAskedFor) {
  constexpr std::uint64_t attempts = 400;
  std::set<std::string> answered;
  std::size_t spliced = 0;
  for (std::uint64_t block = 0; block < attempts; ++block) {
    const Program parent = sampled(block, {.excluded = only({Feature::Arrays})});
    const Program donor = sampled(block + 1, {.required = only({Feature::Arrays})});
    SeededChoices choices(1, block);
    Settings settings = parent.settings;
    settings.debugInfo = true;
    const std::optional<Program> mutant = mutate(choices, parent, {donor, {}, settings});
    if (!mutant) continue;
    const Features features = validate(*mutant);
    EXPECT_TRUE(mutant->settings.debugInfo);
    EXPECT_NE(sourceOf(*mutant), sourceOf(parent));
    EXPECT_TRUE((validate(parent) | validate(donor)).includes(features & Features::limitations()));
    if (answerOf(*mutant)) answered.insert(sourceOf(*mutant));
    spliced += features.has(Feature::Arrays) ? 1 : 0;
  }
  EXPECT_GT(answered.size(), attempts / 4);
  EXPECT_GT(spliced, 5);
}

}  // namespace
}  // namespace wrtcheck::generators
