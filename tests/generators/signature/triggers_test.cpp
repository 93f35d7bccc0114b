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

bool holdsIn(const ast::Case& program, const Trigger& trigger) {
  return trigger.subject == SubjectKind::Signature &&
         std::ranges::any_of(generators::placesOf(program), [&](const Place& place) {
           return generators::matches(trigger.facts, place.facts);
         });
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
