#include <gtest/gtest.h>

#include "harness/campaign/triage.h"
#include "harness/engine/baseline.h"
#include "tests/harness/engine/words.h"

namespace wrtcheck::harness {
namespace {

using swift::mentions;
using testing::WordCase;
using testing::WordSubject;
using Fault = WordSubject::Fault;

constexpr checks::Check check = checks::Check::Compile;

Target targetWith(Fault fault) {
  const auto subject = std::make_shared<WordSubject>(std::move(fault));
  return {"1", nullptr, subject, subject};
}

// Each of these words crashes it, with its own signature.
Fault crashesOn(const std::vector<std::pair<std::string, std::string>>& faults) {
  return [faults](const std::string& text) {
    for (const auto& [word, signature] : faults) {
      if (mentions(text, word)) return signature;
    }
    return std::string();
  };
}

Variant variantOf(const std::string& text, const std::string& fingerprint = {}) {
  return {checks::Kind::Crash, check, fingerprint, "1", {{"words", text}}};
}

// The word `old` crashes version 1.
Finding oldBug(const std::optional<std::string>& cure) {
  return {.id = "old-bug",
          .fingerprints = {"boom"},
          .versions = {{"1", true}},
          .variants = {variantOf("old", "boom")},
          .triggers = {{SubjectKind::Signature, {"old"}, cure}},
          .twin = variantOf("OLD")};
}

// For each finding, "known ID" or "new" and its smallest case.
std::vector<std::string> triage(const Target& target, const std::vector<Finding>& known,
                                const std::vector<std::string>& texts) {
  RunFindings findings(known, nullptr);
  Triage triage({&target}, findings, Reduce::Always);
  for (const std::string& text : texts) {
    const CasePtr testCase = WordCase::of(text);
    const SoloRun run = target.signatures->examineAlone(testCase, check);
    if (run.symptom() != nullptr)
      static_cast<void>(triage.settle({target, {testCase, check, *run.symptom()}}, never));
  }
  std::vector<std::string> gists;
  for (const auto& [finding, isKnown] : findings.all({}))
    gists.push_back(isKnown ? "known " + finding.id : "new " + finding.variants[0].sources[0].text);
  std::ranges::sort(gists);
  return gists;
}

using Gists = std::vector<std::string>;

TEST(Attribution, TakesTheTriggerTheReproducerTheTwinAndTheCure) {
  const std::vector known{oldBug("upper")};
  const auto on = [&](const Fault& fault, const std::string& text) {
    return triage(targetWith(fault), known, {text});
  };
  EXPECT_EQ(on(crashesOn({{"old", "boom"}}), "a old b"), Gists{"known old-bug"});
  EXPECT_EQ(on(crashesOn({{"old", "another guise"}}), "a old b"), Gists{"known old-bug"});
  // The same symptom without the trigger.
  EXPECT_EQ(on(crashesOn({{"old", "boom"}, {"b", "boom"}}), "a b"), Gists{"new b"});
  // The reproducer does not fail here.
  EXPECT_EQ(on(crashesOn({{"old b", "boom"}}), "a old b"), Gists{"new old b"});
  // The twin fails too: the whole construct is broken.
  EXPECT_EQ(on(crashesOn({{"old", "boom"}, {"OLD", "boom"}}), "a old b"), Gists{"new old"});
  // The cured case still fails, so there is a second bug.
  EXPECT_EQ(on(crashesOn({{"old", "boom"}, {"b", "boom"}}), "a old b"), Gists{"new b"});
}

TEST(Attribution, WithoutACureTakesTheTriggerAndTheExactSymptom) {
  const std::vector known{oldBug(std::nullopt)};
  const Target target = targetWith(crashesOn({{"old b", "bang"}, {"old", "boom"}, {"c", "boom"}}));
  EXPECT_EQ(triage(target, known, {"a old"}), Gists{"known old-bug"});
  EXPECT_EQ(triage(target, known, {"a old b"}), Gists{"new old b"});
  EXPECT_EQ(triage(target, known, {"a c"}), Gists{"new c"});
}

TEST(Attribution, WithoutATriggerTakesTheExactFingerprint) {
  Finding listed = oldBug({});
  listed.triggers.clear();
  listed.twin.reset();
  EXPECT_EQ(triage(targetWith(crashesOn({{"old", "boom"}})), {listed}, {"a old"}),
            Gists{"known old-bug"});
  // A regression that stops the reproducer does not pass for its bug.
  EXPECT_EQ(triage(targetWith(crashesOn({{"old", "bang"}})), {listed}, {"a old"}),
            Gists{"new old"});
}

TEST(Attribution, ReportsABugThatIsBackOnAVersionWithoutIt) {
  Finding listed = oldBug("upper");
  listed.versions["1"] = false;
  EXPECT_EQ(triage(targetWith(crashesOn({{"old", "boom"}})), {listed}, {"a old"}),
            Gists{"new old"});
}

TEST(Attribution, CuresOnlyTheBugsOfThisToolchain) {
  const auto cured = [](const Fault& fault, const std::string& version) {
    const std::vector known{oldBug("upper")};
    Target target = targetWith(fault);
    target.label = version;
    return Attributor(target, known)
        .avoiding(PlacedCase(WordCase::of("old a old")), {SubjectKind::Signature})
        .testCase()
        ->text();
  };
  EXPECT_EQ(cured(crashesOn({{"old", "boom"}}), "1"), "OLD a OLD");
  EXPECT_EQ(cured(crashesOn({{"old", "boom"}}), "2"), "OLD a OLD");
  EXPECT_EQ(cured(crashesOn({}), "2"), "old a old");
}

TEST(Attribution, JoinsTheFindingsThatOneCureHeals) {
  const Target target =
      targetWith(crashesOn({{"x bad", "one"}, {"y bad", "two"}, {"worse", "three"}}));
  EXPECT_EQ(triage(target, {}, {"a x bad", "y bad b", "worse c"}),
            (Gists{"new worse", "new x bad"}));
}

TEST(Cures, ThatOnlyAddAFactGetATriggerWithoutIt) {
  struct Marked : Case {
    [[nodiscard]] std::string text() const override { return {}; }
    [[nodiscard]] Places places() const override { return {{{"witness", "attribute"}, {}}}; }
  };
  const Healing healing{{"mark", ""}, {{"witness"}, {"witness"}}, std::make_shared<Marked>()};
  EXPECT_EQ(proposeTrigger(healing, SubjectKind::Program).facts,
            (generators::Pattern{"witness", "!attribute"}));
}

TEST(Patterns, SettleWhatTheySayOfTheToolchain) {
  const generators::Pattern pattern = generators::assuming({"a", "b|t", "c|!t"}, "t");
  EXPECT_TRUE(generators::matches(pattern, {"a", "c"}));
  EXPECT_FALSE(generators::matches(pattern, {"a"}));
  EXPECT_FALSE(generators::matches(pattern, {"c"}));
}

TEST(Baseline, LeavesOnlyWhatItGetsRightAndNotesFixes) {
  const Target compared =
      againstBaseline(targetWith(crashesOn({{"old", "boom"}, {"new", "boom"}})),
                      targetWith(crashesOn({{"old", "boom"}, {"gone", "was"}})));
  EXPECT_EQ(triage(compared, {}, {"a old", "a new b", "gone"}), Gists{"new new"});
  const auto outcomes = compared.signatures->examine({{WordCase::of("gone")}}, {check}, {});
  EXPECT_EQ(outcomes[0][0].onBaseline.value_or(checks::Symptom{}).signature, "was");
}

}  // namespace
}  // namespace wrtcheck::harness
