#include <nlohmann/json.hpp>

#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"
#include "tests/harness/triage/desk.h"

// What programs that were written against a release, and folders that it stored, rely on.
namespace wrtcheck::harness {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

const fs::path released = WRTCHECK_SOURCE_DIR "/corpus/campaigns/format-1";

Json jsonIn(const fs::path& path) { return Json::parse(readFile(path)); }

void expectKeysOf(const Json& old, const Json& now) {
  for (const auto& entry : old.items()) EXPECT_TRUE(now.contains(entry.key())) << entry.key();
}

// The text of each of their files. A merge may number them anew.
std::multiset<std::string> variantsIn(const fs::path& finding) {
  std::multiset<std::string> texts;
  for (const auto& entry : fs::recursive_directory_iterator(finding / "variants")) {
    if (entry.is_regular_file()) texts.insert(readFile(entry.path()));
  }
  return texts;
}

TEST(Compatibility, EveryReleasedFlagIsThere) {
  const testing::Desk desk;
  const std::string listed = readFile(released / "flags.txt");
  for (const std::string_view line : swift::split(swift::trimmed(listed), '\n')) {
    const std::string command(swift::before(line, " "));
    const swift::ProcessResult help = desk.run({command, "--help"});
    EXPECT_EQ(help.code, 0) << command;
    for (const std::string_view flag : swift::split(swift::after(line, " "), ' '))
      EXPECT_TRUE(swift::mentions(help.out, flag)) << command << " " << flag;
  }
}

class ReleasedCampaign : public testing::RealSwift,
                         public ::testing::WithParamInterface<const char*> {};

TEST_P(ReleasedCampaign, OpensWhole) {
  const testing::Desk desk;
  const fs::path source = released / GetParam();
  fs::copy(source, desk.path() / "old", fs::copy_options::recursive);
  const Json summary = jsonIn(source / "summary.json");
  EXPECT_EQ(desk.run({"report", "old"}).code, 0);
  EXPECT_EQ(desk.run({"merge", "old", "--out", "merged"}).code, 0);
  const Json merged = jsonIn(desk.path() / "merged/summary.json");
  expectKeysOf(summary, merged);
  for (const char* key : {"cases", "findings", "checks", "inconclusive", "rules", "features"})
    EXPECT_EQ(merged.at(key), summary.at(key)) << key;

  ASSERT_FALSE(summary.at("findings").empty());
  for (const Json& each : summary.at("findings")) {
    const std::string id = each.at("id");
    const fs::path own = fs::path("findings") / id;
    EXPECT_TRUE(swift::mentions(desk.read("old/report.html"), id));
    EXPECT_EQ(desk.run({"export", "old" / own}).code, 0) << id;
    expectKeysOf(jsonIn(source / own / "finding.json"),
                 jsonIn(desk.path() / "merged" / own / "finding.json"));
    EXPECT_EQ(variantsIn(desk.path() / "merged" / own), variantsIn(source / own));
  }
}

TEST_P(ReleasedCampaign, ServesAsAKnownListAndResumes) {
  const testing::Desk desk;
  fs::copy(released / GetParam(), desk.path() / "old", fs::copy_options::recursive);
  const Results old = loadResults(desk.path() / "old");
  const auto& setup = old.summary.setup;
  if (setup.builds != std::vector{swift::openToolchain(folder, testing::patience, stop).build})
    GTEST_SKIP() << "it was run on another Swift";
  // The first case that found something, again.
  const auto numberOf = [](const ReportedFinding& each) {
    return each.finding.variants.at(0).provenance.value_or(Provenance{0, UINT64_MAX}).number;
  };
  const ReportedFinding& first = *std::ranges::min_element(old.findings, {}, numberOf);
  const std::string check(name(first.finding.variants[0].check));
  static_cast<void>(desk.run({"run", "--known", "old", "--seed", std::to_string(setup.seed),
                              "--cases", std::to_string(numberOf(first) + 1), "--checks", check,
                              "--timeout", "60s", "--no-reduce", "--out", "again"}));
  const Results again = loadResults(desk.path() / "again");
  EXPECT_TRUE(std::ranges::any_of(again.findings, &ReportedFinding::known));

  std::vector<std::string> resume{"run",
                                  "--out",
                                  "old",
                                  "--timeout",
                                  "60s",
                                  "--cases",
                                  std::to_string(old.summary.tally.cases + 1)};
  if (setup.checks.size() == 1) resume.insert(resume.end(), {"--checks", check});
  EXPECT_EQ(desk.run(resume).code, 0);
  const Results resumed = loadResults(desk.path() / "old");
  EXPECT_EQ(resumed.summary.tally.cases, old.summary.tally.cases + 1);
  for (const ReportedFinding& each : old.findings)
    EXPECT_GE(resumed.summary.tally.hits.at(each.finding.id), each.finding.count);
}

INSTANTIATE_TEST_SUITE_P(Format1, ReleasedCampaign, ::testing::Values("default", "gradient"));

}  // namespace
}  // namespace wrtcheck::harness
