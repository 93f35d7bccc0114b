#include <algorithm>

#include "generators/program/rewrites/rewrites.h"
#include "generators/signature/rewrites/rewrites.h"
#include "harness/engine/cure.h"
#include "harness/engine/replay.h"
#include "harness/findings/repro_file.h"
#include "harness/findings/store.h"
#include "harness/subjects/program/program_case.h"
#include "harness/subjects/targets.h"
#include "model/program/stored.h"
#include "model/spec/quirk.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::harness {
namespace {

std::vector<Finding> knownList() { return loadFindings(WRTCHECK_SOURCE_DIR "/corpus/findings"); }

TEST(KnownFindings, HaveAnEntryForEachQuirkWithItsVersions) {
  const std::vector<Finding> known = knownList();
  for (const spec::QuirkInfo& quirk : spec::allQuirks()) {
    const auto entry = std::find_if(known.begin(), known.end(),
                                    [&](const Finding& each) { return each.id == quirk.name; });
    ASSERT_NE(entry, known.end()) << quirk.name;
    std::vector<std::string_view> versions;
    for (const auto& [version, present] : entry->versions) {
      if (present) versions.emplace_back(version);
    }
    EXPECT_EQ(versions, quirk.versions) << quirk.name;
  }
}

TEST(KnownFindings, AreCompilerBugsWithCommands) {
  const std::vector<Finding> known = knownList();
  EXPECT_FALSE(known.empty());
  for (const Finding& finding : known) {
    for (const Variant& variant : finding.variants) {
      EXPECT_NE(variant.kind, checks::Kind::Internal) << finding.id;
      EXPECT_FALSE(variant.commands.empty()) << finding.id;
    }
  }
}

TEST(KnownFindings, HaveTreesThatReadBack) {
  for (const Finding& finding : knownList()) {
    for (const Variant& variant : finding.variants) {
      if (variant.check != checks::Check::Gradient || !variant.tree) continue;
      EXPECT_NO_THROW(static_cast<void>(program::programFromJson(*variant.tree))) << finding.id;
    }
  }
}

TEST(KnownFindings, HaveTriggersWithACureOrTheReasonForNone) {
  const std::map<SubjectKind, std::vector<Case::RewriteName>> rewrites{
      {SubjectKind::Signature, namesOf(generators::signatureRewrites())},
      {SubjectKind::Program, namesOf(generators::programRewrites())}};
  for (const Finding& finding : knownList()) {
    const auto isOwn = [&](const spec::QuirkInfo& quirk) { return quirk.name == finding.id; };
    EXPECT_TRUE(!finding.triggers.empty() || std::ranges::any_of(spec::allQuirks(), isOwn))
        << finding.id;
    if (bestVariants(finding).front()->check == checks::Check::Gradient) {
      EXPECT_TRUE(finding.twin && finding.workaround) << finding.id;
    }
    for (const Trigger& trigger : finding.triggers) {
      if (!trigger.cure) {
        EXPECT_TRUE(finding.noCure) << finding.id;
        continue;
      }
      EXPECT_TRUE(finding.twin) << finding.id;
      EXPECT_EQ(
          std::ranges::count(rewrites.at(trigger.subject), *trigger.cure, &Case::RewriteName::name),
          1)
          << finding.id << ": " << *trigger.cure;
    }
  }
}

constexpr std::size_t parts = 4;

class KnownFindingsOnSwift : public testing::RealSwift,
                             public ::testing::WithParamInterface<std::size_t> {};

TEST_P(KnownFindingsOnSwift, FailAsOnRecordAndTheirTwinsWork) {
  Judges judges;
  const Target target = openToolchains({folder}, {testing::patience, stop}, judges).at(0);
  const std::vector<Finding> known = knownList();
  std::size_t tried = 0;
  for (std::size_t i = GetParam(); i < known.size(); i += parts) {
    KnownBug bug(known[i], target);
    if (bug.belief() != true) continue;
    ++tried;
    const std::optional<Variant> shown = bug.demonstrate();
    EXPECT_TRUE(shown) << known[i].id;
    // A program that a check has derived is kept apart from its case.
    for (const syntax::Source& origin : shown.value_or(Variant{}).derivedFrom)
      EXPECT_EQ(origin.name, "from-case.swift") << known[i].id;
  }
  if (tried == 0) GTEST_SKIP() << "the list has no record of Swift " << target.label;
}

INSTANTIATE_TEST_SUITE_P(Part, KnownFindingsOnSwift, ::testing::Range<std::size_t>(0, parts));

TEST(KnownFindings, StandAloneAndSayWhatIsWrongAndWhenUpstreamWasSearched) {
  std::set<std::string> ids;
  for (const Finding& finding : knownList()) {
    EXPECT_TRUE(finding.cause && finding.upstreamSearched) << finding.id;
    EXPECT_TRUE(finding.upstream || !finding.upstreamIsUmbrella) << finding.id;
    const ReproFile written = reproFileOf(finding);
    EXPECT_NO_THROW(requireRunnable(written, finding.id));
    EXPECT_EQ(swift::before(textOf(written), "\n"),
              swift::before(finding.reproducer.value_or(""), "\n"))
        << finding.id;
    EXPECT_FALSE(written.actual.empty() || swift::mentions(textOf(written), "stub()"))
        << finding.id;
    EXPECT_TRUE(ids.insert(finding.id).second) << finding.id;
    for (const std::string& alias : finding.aliases) EXPECT_TRUE(ids.insert(alias).second) << alias;
  }
}

// One of them reads the array in a branch that is not taken.
TEST(KnownFindings, HoldTheTriggerOfAnAppendWhoseResultIsNotSurelyRead) {
  const std::vector<Finding> known = knownList();
  const Finding& entry = *findById(known, "append-to-member");
  for (const Variant& variant : entry.variants) {
    if (!variant.tree) continue;
    const PlacedCase placed(std::make_shared<ProgramCase>(program::programFromJson(*variant.tree)));
    EXPECT_TRUE(std::ranges::any_of(entry.triggers, [&](const Trigger& each) {
      return placed.holds(each);
    })) << variant.sources.back().text;
  }
}

}  // namespace
}  // namespace wrtcheck::harness
