#include <algorithm>

#include "harness/campaign/replay.h"
#include "harness/findings/store.h"
#include "harness/targets/toolchain_target.h"
#include "model/spec/quirk.h"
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

TEST(KnownFindings, AreCompilerBugsThatShareNoFingerprint) {
  std::map<std::string, std::string> owners;
  for (const Finding& finding : knownList()) {
    for (const std::string& fingerprint : finding.fingerprints) {
      EXPECT_EQ(owners.try_emplace(fingerprint, finding.id).first->second, finding.id)
          << fingerprint;
    }
    for (const Variant& variant : finding.variants) {
      EXPECT_NE(variant.kind, checks::Kind::Internal) << finding.id;
      EXPECT_FALSE(variant.commands.empty()) << finding.id;
    }
  }
  EXPECT_FALSE(owners.empty());
}

using KnownFindingsOnSwift = testing::RealSwift;

TEST_F(KnownFindingsOnSwift, KeepADerivedProgramApartFromItsCaseWhenReplayed) {
  const Toolchains toolchains = openToolchains({folder}, testing::patience, stop);
  const Finding known =
      loadFindings(WRTCHECK_SOURCE_DIR "/corpus/findings/transpose-extra-result").at(0);
  Judges judges;
  const Replay replayed = replay(known, *toolchains.at(0), judges);
  if (!replayed.exhibit && !known.versions.contains(toolchains[0]->version()))
    GTEST_SKIP() << "this Swift does not have the bug";
  ASSERT_TRUE(replayed.exhibit);
  EXPECT_EQ(replayed.exhibit->variant.sources.at(0).name, "case.swift");
  EXPECT_EQ(replayed.exhibit->variant.derivedFrom.at(0).name, "from-case.swift");
}

}  // namespace
}  // namespace wrtcheck::harness
