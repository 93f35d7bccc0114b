#include "harness/engine/isolate.h"

#include <gtest/gtest.h>

#include <numeric>

#include "harness/engine/batch.h"
#include "tests/harness/engine/words.h"

namespace wrtcheck::harness {
namespace {

using Ending = checks::Observation::Ending;
using testing::WordCase;

constexpr Planner::Costs costs{
    .startUp = 60, .largestBatch = 2000, .casesPerStop = 300, .trustInHazards = 0};

// The cases that get the crash, of 16 whose batches crash as `crashes` says.
Group crashedOf(const std::function<bool(const Group&)>& crashes,
                std::optional<std::size_t> suspect = {}) {
  const auto attempt = [&](const Group& group) {
    Attempt made{{}, {crashes(group) ? Ending::Crashed : Ending::Accepted}};
    if (suspect && std::ranges::count(group, *suspect) > 0) made.suspect = suspect;
    if (group.size() > 1 && crashes(group)) return made;
    for (const std::size_t each : group) made.observed[each] = made.failure;
    return made;
  };
  const auto stops = [](const checks::Observation& seen) { return seen.ending == Ending::Crashed; };
  Planner planner(costs);
  const auto observed =
      runInBatches({std::vector<Member>(16, {0}), attempt, stops}, planner, never);
  Group crashed;
  for (std::size_t i = 0; i < observed.size(); ++i) {
    if (observed[i].observation.value_or(checks::Observation{}).ending != Ending::Accepted)
      crashed.push_back(i);
  }
  return crashed;
}

TEST(Batches, BlameTheGuiltyCaseWhoeverIsSuspected) {
  const auto hasFive = [](const Group& group) { return std::ranges::count(group, 5) > 0; };
  EXPECT_EQ(crashedOf(hasFive), Group{5});
  EXPECT_EQ(crashedOf(hasFive, 5), Group{5});
  EXPECT_EQ(crashedOf(hasFive, 9), Group{5});
}

TEST(Batches, KeepACrashThatTakesTwoCases) {
  EXPECT_EQ(crashedOf([](const Group& group) {
              return std::ranges::count(group, 2) + std::ranges::count(group, 13) == 2;
            }).size(),
            1);
}

TEST(Planner, SetsApartWhatOftenStopsTheCompiler) {
  const Member safe{0, {1}};
  const Member risky{0, {1, 2}};
  Planner planner(costs);
  for (int i = 0; i < 5000; ++i) planner.record(safe, false);
  for (int i = 0; i < 20; ++i) planner.record(risky, true);
  EXPECT_TRUE(planner.isSpent(risky));
  EXPECT_FALSE(planner.isSpent(safe));
  std::vector members(200, safe);
  members[17] = risky;
  Group all(members.size());
  std::iota(all.begin(), all.end(), 0);
  const std::vector<Group> groups = planner.plan(members, all);
  ASSERT_EQ(groups.size(), 2);
  EXPECT_EQ(groups[1], Group{17});
}

Failure failureOf(const std::string& text) {
  return {WordCase::of(text), checks::Check::Compile, {checks::Kind::Crash, "boom", "", "", ""}};
}

TEST(Isolation, FindsTheFewCasesThatAFailureTakes) {
  testing::WordSubject subject([](const std::string& text) {
    return swift::mentions(text, "fire") && swift::mentions(text, "powder") ? "boom" : "";
  });
  Neighbours neighbours;
  for (int i = 0; i < 40; ++i)
    neighbours.after.push_back(WordCase::of(i == 23 ? "powder" : "sand"));
  EXPECT_FALSE(isolateAlone(subject, failureOf("fire")));
  const auto found = isolateWithNeighbours(subject, failureOf("fire"), neighbours, never);
  EXPECT_EQ(std::get<Reproducer>(found).failure.testCase->text(), "fire powder");
}

TEST(Isolation, GivesTheRateOfAFlakyFailure) {
  int runs = 0;
  testing::WordSubject subject([&](const std::string&) { return ++runs % 4 == 0 ? "boom" : ""; });
  const auto rateOf = [](const Variant& variant) {
    const FailureRate rate = variant.flaky.value_or(FailureRate{});
    return std::pair<int, int>(rate.failures, rate.runs);
  };
  const auto found = isolateWithNeighbours(subject, failureOf("a"), {}, never);
  EXPECT_EQ(rateOf(std::get<Reproducer>(found).variant), std::pair(3, 10));

  Reproducer lucky{failureOf("a"), {}};
  runs = 0;
  EXPECT_TRUE(measureSteadiness(subject, lucky));
  EXPECT_EQ(rateOf(lucky.variant), std::pair(3, 10));
}

}  // namespace
}  // namespace wrtcheck::harness
