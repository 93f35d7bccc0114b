#include <gtest/gtest.h>

#include <algorithm>

#include "generators/pattern.h"
#include "generators/signature/rewrites/rewrites.h"
#include "harness/findings/store.h"

namespace wrtcheck::harness {
namespace {

using generators::Place;

const std::vector<Finding>& knownList() {
  static const auto list = loadFindings(WRTCHECK_SOURCE_DIR "/corpus/findings");
  return list;
}

ast::Case caseOf(const Variant& variant) {
  return syntax::parse(variant.derivedFrom.empty() ? variant.sources : variant.derivedFrom);
}

std::vector<std::size_t> matchesIn(const ast::Case& program, const Trigger& trigger) {
  std::vector<std::size_t> found;
  if (trigger.subject != SubjectKind::Signature) return found;
  const std::vector<Place> places = generators::placesOf(program);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (generators::matches(trigger.facts, places[i].facts)) found.push_back(i);
  }
  return found;
}

bool holdsIn(const ast::Case& program, const Trigger& trigger) {
  return !matchesIn(program, trigger).empty();
}

// A quirk says what the compiler answers, but not how it crashes.
bool isExplainedByQuirk(const Variant& variant) {
  return variant.fingerprint.starts_with("quirk ") && variant.kind != checks::Kind::Crash;
}

TEST(SignatureTriggers, MatchEveryVariantThatNoQuirkExplains) {
  std::size_t tried = 0;
  for (const Finding& entry : knownList()) {
    for (const Variant& variant : entry.variants) {
      if (variant.check == checks::Check::Gradient || isExplainedByQuirk(variant)) continue;
      ++tried;
      const ast::Case program = caseOf(variant);
      EXPECT_TRUE(std::ranges::any_of(entry.triggers,
                                      [&](const Trigger& each) { return holdsIn(program, each); }))
          << entry.id << ": " << variant.fingerprint;
    }
  }
  EXPECT_GT(tried, 100);
}

// The engine keeps a cure only if the trigger then matches at fewer places.
TEST(SignatureTriggers, AreRemovedByTheirCures) {
  std::size_t cured = 0;
  for (const Finding& entry : knownList()) {
    for (const Variant& variant : entry.variants) {
      if (variant.check == checks::Check::Gradient) continue;
      const ast::Case program = caseOf(variant);
      for (const Trigger& trigger : entry.triggers) {
        const std::vector<std::size_t> places = matchesIn(program, trigger);
        for (const auto& rewrite : generators::signatureRewrites()) {
          if (places.empty() || trigger.cure != rewrite.name) continue;
          const std::optional<ast::Case> result = rewrite.apply(program, places.front());
          if (!result) continue;
          ++cured;
          EXPECT_LT(matchesIn(*result, trigger).size(), places.size()) << entry.id;
        }
      }
    }
  }
  EXPECT_GT(cured, 50);
}

TEST(SignatureTriggers, HaveACureThatExistsAndATwinThatIsFreeOfThem) {
  for (const Finding& entry : knownList()) {
    for (const Trigger& trigger : entry.triggers) {
      if (trigger.subject != SubjectKind::Signature) continue;
      if (!trigger.cure) {
        EXPECT_TRUE(entry.noCure) << entry.id;
        continue;
      }
      const auto isCure = [&](const auto& rewrite) { return rewrite.name == *trigger.cure; };
      EXPECT_TRUE(std::ranges::any_of(generators::signatureRewrites(), isCure)) << entry.id;
      if (!entry.twin) FAIL() << entry.id << " has no twin";
      if (entry.twin->check == checks::Check::Gradient) continue;
      EXPECT_FALSE(holdsIn(caseOf(*entry.twin), trigger)) << entry.id;
    }
  }
}

}  // namespace
}  // namespace wrtcheck::harness
