#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <thread>

#include "harness/campaign/time_share.h"
#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"
#include "tests/harness/triage/desk.h"

namespace wrtcheck::harness {
namespace {

namespace fs = std::filesystem;
using swift::mentions;
using Words = std::vector<std::string>;

// The cleanup process works after the death of the program.
bool comesTrue(const std::function<bool()>& condition) {
  for (int i = 0; i < 3000 && !condition(); ++i)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return condition();
}

std::set<std::string> idsIn(const fs::path& out) {
  std::set<std::string> ids;
  if (!fs::exists(out / "summary.json")) return ids;
  for (const ReportedFinding& each : loadResults(out).findings) ids.insert(each.finding.id);
  return ids;
}

class Nights : public testing::RealSwift {
 protected:
  Nights() {
    for (const char* name : {"tmp", "none", "bin"}) fs::create_directory(desk.path() / name);
  }

  // A toolchain that does `before`, and is then the real one.
  void wrap(const std::string& before) const {
    desk.writeScript(
        "bin/swift-frontend",
        fmt::format("desk='{}'\n{}\nexec \"$REAL_FRONTEND\" \"$@\"", desk.path().string(), before));
  }

  [[nodiscard]] swift::ProcessResult campaign(const std::string& out, const Words& more,
                                              const Words& through = {}) const {
    Words words{"TMPDIR=" + (desk.path() / "tmp").string()};
    words.insert(words.end(), through.begin(), through.end());
    words.insert(words.end(),
                 {WRTCHECK_PROGRAM, "run", "--toolchain", "bin", "--seed", "1", "--checks",
                  "legality", "--timeout", "60s", "--jobs", "2", "--out", out});
    words.insert(words.end(), more.begin(), more.end());
    return desk.start("/usr/bin/env", words);
  }

  [[nodiscard]] bool leavesNoFiles() const {
    return comesTrue([&] { return fs::is_empty(desk.path() / "tmp"); });
  }

  testing::Desk desk;
  const Words everythingIsNew{"--known", "none", "--cases", "600"};
};

TEST_F(Nights, ADeadlineSkipsNoneOfTheCasesThatWereAskedFor) {
  wrap("sleep 0.3");
  static_cast<void>(campaign("out", {"--cases", "100", "--time", "0.2s", "--no-reduce"}));
  static_cast<void>(campaign("out", {"--cases", "100", "--no-reduce"}));
  const Tally tally = loadResults(desk.path() / "out").summary.tally;
  EXPECT_EQ(tally.cases, 100);
  EXPECT_FALSE(tally.doubts.contains("legality: out of time"));
}

TEST_F(Nights, CasesThatTheDeadlineOvertakesAreLeftForAResumedRun) {
  // Once the first blocks are done, a compiler outlasts the run.
  wrap(R"(grep -qs '"cases": [1-9]' "$desk/out/summary.json" && [ ! -e "$desk/fast" ] && sleep 8)");
  static_cast<void>(campaign("out", {"--time", "8s"}));
  const Summary first = loadResults(desk.path() / "out").summary;
  const Counts counts = first.tally.counts.begin()->second.at(checks::Check::Legality);
  EXPECT_EQ(counts.conclusive() + counts.inconclusive + counts.skipped, first.tally.cases);
  EXPECT_FALSE(first.tally.doubts.contains("legality: out of time"));
  desk.write("fast", "");
  const std::uint64_t end = first.done.rbegin()->second + 50;
  static_cast<void>(campaign("out", {"--cases", std::to_string(end)}));
  const Summary second = loadResults(desk.path() / "out").summary;
  EXPECT_EQ(second.done, (Ranges{{0, end}}));
  EXPECT_EQ(second.tally.cases, end);
}

TEST_F(Nights, AGapOfOneCaseDoesNotEndAResumedRun) {
  wrap("");
  ASSERT_LE(campaign("out", {"--cases", "60"}).code, 1);
  {
    const Store store(desk.path() / "out");
    Results results = loadResults(store.folder());
    results.summary.done = {{0, 10}, {11, 60}};
    store.save(results.summary, results.findings);
  }
  ASSERT_LE(desk.run({"run", "--toolchain", "bin", "--checks", "legality", "--jobs", "1", "--time",
                      "8s", "--out", "out"})
                .code,
            1);
  EXPECT_GT(loadResults(desk.path() / "out").summary.done.begin()->second, 60);
}

TEST_F(Nights, AFolderThatHasLostAFindingIsNotResumed) {
  wrap("");
  const Words options{"--known", "none", "--cases", "300", "--no-reduce"};
  ASSERT_EQ(campaign("out", options).code, 1);
  fs::remove_all(desk.path() / "out/findings" / *idsIn(desk.path() / "out").begin());
  const swift::ProcessResult resumed = campaign("out", options);
  EXPECT_EQ(resumed.code, 2);
  EXPECT_TRUE(mentions(resumed.err, "is damaged"));
}

TEST_F(Nights, KillsLoseNothing) {
  const char* wanted = std::getenv("KILLS");
  const int kills = wanted != nullptr ? std::stoi(wanted) : 3;
  wrap("");
  ASSERT_EQ(campaign("whole", everythingIsNew).code, 1);
  const Results whole = loadResults(desk.path() / "whole");
  std::mt19937 random(1);
  std::uniform_real_distribution<double> moment(0.01, whole.summary.seconds / 2);
  std::set<std::string> stored;
  for (int i = 0; i < kills; ++i) {
    const char* signal = i % 5 == 0 ? "INT" : i % 5 == 1 ? "TERM" : "KILL";
    static_cast<void>(
        campaign("out", everythingIsNew,
                 {"timeout", "--foreground", "-s", signal, fmt::format("{:.3f}", moment(random))}));
    const std::set<std::string> now = idsIn(desk.path() / "out");
    ASSERT_TRUE(std::ranges::includes(now, stored)) << i;
    stored = now;
    ASSERT_TRUE(leavesNoFiles()) << i;
  }
  ASSERT_EQ(campaign("out", everythingIsNew).code, 1);
  EXPECT_EQ(idsIn(desk.path() / "out"), idsIn(desk.path() / "whole"));
  EXPECT_EQ(loadResults(desk.path() / "out").summary.tally.cases, 600);
  EXPECT_EQ(loadResults(desk.path() / "out").summary.tally.hits, whole.summary.tally.hits);
  for (const auto& entry : fs::recursive_directory_iterator(desk.path() / "out"))
    EXPECT_NE(entry.path().extension(), unfinishedExtension);
}

// Each run is given a few more cases, so that kills fall in every part of a block, saving too.
TEST_F(Nights, KillsOfACampaignWithAllChecksCountNothingTwice) {
  const char* wanted = std::getenv("KILLS");
  const int kills = wanted != nullptr ? std::stoi(wanted) : 1;
  constexpr std::uint64_t step = 20;
  const auto runUpTo = [&](const char* out, std::uint64_t cases, Words words = {}) {
    words.insert(words.end(),
                 {WRTCHECK_PROGRAM, "run", "--seed", "1", "--timeout", "60s", "--no-reduce",
                  "--no-feedback", "--jobs", "1", "--out", out, "--cases", std::to_string(cases)});
    return desk.start("/usr/bin/env", words);
  };
  ASSERT_LE(runUpTo("out", step).code, 1);
  ASSERT_LE(runUpTo("whole", step).code, 1);
  Results before = loadResults(desk.path() / "out");
  std::mt19937 random(1);
  // Some blocks take far longer than the first, so the kills come later until one is done.
  const double usual = before.summary.seconds * 0.6;
  double latest = usual;
  const auto moment = [&] { return std::uniform_real_distribution(0.01, latest)(random); };
  for (int killed = 0; killed < kills;) {
    const std::set<std::string> stored = idsIn(desk.path() / "out");
    const char* signal = killed % 5 == 3 ? "INT" : killed % 5 == 4 ? "TERM" : "KILL";
    const swift::ProcessResult result =
        runUpTo("out", before.summary.tally.cases + step,
                {"timeout", "--foreground", "-s", signal, fmt::format("{:.3f}", moment())});
    ASSERT_NE(result.code, 2) << result.err;
    killed += result.code > 3 ? 1 : 0;
    Results now = loadResults(desk.path() / "out");
    ASSERT_TRUE(std::ranges::includes(idsIn(desk.path() / "out"), stored)) << killed;
    ASSERT_GE(now.summary.tally.cases, before.summary.tally.cases) << killed;
    latest = now.summary.tally.cases > before.summary.tally.cases ? usual : latest * 1.2;
    before = std::move(now);
  }
  const std::uint64_t cases = before.summary.tally.cases + 2 * step;
  ASSERT_LE(runUpTo("out", cases).code, 1);
  for (std::uint64_t done = step; done < cases;)
    ASSERT_LE(runUpTo("whole", done = std::min(cases, done + 10 * step)).code, 1);
  const Summary ended = loadResults(desk.path() / "out").summary;
  RecordProperty("cases", static_cast<int>(cases));
  EXPECT_EQ(ended.done, (Ranges{{0, cases}}));
  EXPECT_EQ(ended.tally.cases, cases);
  for (const auto& [check, counts] : ended.tally.counts.at(ended.setup.toolchains.at(0)))
    EXPECT_EQ(counts.conclusive() + counts.inconclusive + counts.skipped, cases) << name(check);
  EXPECT_EQ(ended.tally.hits, loadResults(desk.path() / "whole").summary.tally.hits);
  EXPECT_EQ(idsIn(desk.path() / "out"), idsIn(desk.path() / "whole"));
}

TEST_F(Nights, ProgressCountsCasesWhoseFailuresAreStillInTriage) {
  // Reduction is slow, since it takes many runs of the compiler.
  wrap("sleep 0.5");
  const swift::ProcessResult result = campaign("out", {"--known", "none", "--cases", "300"},
                                               {"timeout", "--foreground", "-s", "INT", "22"});
  EXPECT_TRUE(mentions(result.err, " to triage")) << result.err;
  EXPECT_TRUE(mentions(result.err, " 300 cases")) << result.err;
}

TEST(Locks, AreOnARegularFileAsNfsNeeds) {
  const testing::Desk desk;
  const Store store(desk.path() / "out");
  ASSERT_TRUE(fs::is_regular_file(store.folder() / ".wrtcheck-lock"));
  EXPECT_EQ(desk.start("/usr/bin/flock", {"-n", "out/.wrtcheck-lock", "true"}).code, 1);
  EXPECT_TRUE(mentions(desk.run({"run", "--no-toolchain", "--out", "out"}).err, "is in use"));
}

TEST_F(Nights, FourMergedShardsEqualOneRun) {
  wrap("");
  ASSERT_EQ(campaign("whole", everythingIsNew).code, 1);
  for (const std::string shard : {"1", "2", "3", "4"}) {
    Words more = everythingIsNew;
    more.insert(more.end(), {"--shard", shard + "/4"});
    ASSERT_LE(campaign(shard, more).code, 1);
  }
  const swift::ProcessResult partial = desk.run({"merge", "1", "2", "4", "--out", "all"});
  EXPECT_EQ(partial.code, 3);
  EXPECT_TRUE(mentions(partial.out, "Missing: shard 3/4 of seed 1")) << partial.out;
  EXPECT_EQ(desk.run({"report", "all"}).code, 3);
  EXPECT_EQ(desk.run({"merge", "4", "3", "2", "1", "all", "--out", "all"}).code, 1);

  const auto hitsIn = [&](const char* name) {
    std::map<std::string, std::uint64_t> hits;
    for (const auto& each : loadResults(desk.path() / name).findings)
      hits[each.finding.id] = each.finding.count;
    return hits;
  };
  EXPECT_EQ(hitsIn("all"), hitsIn("whole"));
  EXPECT_TRUE(mentions(desk.run({"merge", "1", "--out", "all"}).err, "would be lost"));
  EXPECT_TRUE(mentions(desk.run({"merge", "1", "--out", "2"}).err, "results of its own"));
  EXPECT_TRUE(mentions(campaign("all", {}).err, "merged results"));
  EXPECT_EQ(hitsIn("all"), hitsIn("whole"));
}

TEST_F(Nights, SigkillLeavesNoGrandchild) {
  wrap(R"(sleep 1000 & echo $! >"$desk/pid"; touch "$TMPDIR/litter"; kill -KILL $PPID; wait)");
  EXPECT_EQ(campaign("out", {}).ending, swift::ProcessResult::Ending::Signalled);
  const std::string status = fmt::format("/proc/{}/cmdline", swift::trimmed(desk.read("pid")));
  // A zombie has no command line.
  EXPECT_TRUE(comesTrue([&] { return std::ifstream(status).get() == EOF; }));
  EXPECT_TRUE(leavesNoFiles());
}

TEST_F(Nights, TroubleOutsideTheCompilerIsNoFinding) {
  const std::vector<std::pair<std::string, std::string>> table{
      {R"(echo "LLVM ERROR: IO failure on output stream: No space left on device" >&2; exit 134)",
       "No space left on device"},
      {R"([ "$1" = -version ] && echo "Swift version 9.9" || exit 139; exit)",
       "it is now Swift 9.9"},
      {R"(rm -f "$0"; exit 139)", "swift-frontend"}};
  for (const auto& [trouble, cause] : table) {
    fs::remove_all(desk.path() / "out");
    wrap(fmt::format(R"(if [ -e "$desk/out/summary.json" ]; then {}; fi)", trouble));
    const swift::ProcessResult result = campaign("out", {"--cases", "20"});
    EXPECT_EQ(result.code, 3) << result.out;
    EXPECT_TRUE(mentions(result.err, cause)) << result.err;
    EXPECT_EQ(idsIn(desk.path() / "out").size(), 0);
  }
}

TEST_F(Nights, AnotherBuildOfTheSameVersionIsNotResumed) {
  const std::string version = swift::openToolchain(folder, testing::patience, stop).version;
  const auto runBuild = [&](const char* build) {
    wrap(fmt::format(R"([ "$1" != -version ] || exec echo Swift version {} {})", version, build));
    return campaign("out", {"--cases", "5"});
  };
  ASSERT_LE(runBuild("monday").code, 1);
  EXPECT_TRUE(mentions(runBuild("tuesday").err, "another build of Swift"));
}

TEST_F(Nights, ACampaignFromBeforeTheGradientCheckKeepsItsChecks) {
  const Words run{"run", "--seed", "1", "--timeout", "60s", "--out", "out", "--cases"};
  Words first = run;
  first.insert(first.end(),
               {"1", "--checks",
                "legality,indices,derivative-types,mangling,metadata,serialization,compile"});
  ASSERT_LE(desk.run(first).code, 1);
  Words second = run;
  second.emplace_back("2");
  ASSERT_LE(desk.run(second).code, 1);
  const Summary summary = loadResults(desk.path() / "out").summary;
  EXPECT_EQ(summary.tally.cases, 2);
  EXPECT_EQ(summary.setup.checks.size(), 7);
}

TEST(Installation, BringsTheKnownList) {
  const testing::Desk desk;
  ASSERT_EQ(
      desk.start(WRTCHECK_CMAKE, {"--install", WRTCHECK_BUILD_DIR, "--prefix", desk.path() / "usr"})
          .code,
      0);
  const swift::ProcessResult result =
      desk.start(desk.path() / "usr/bin/wrtcheck", {"export", "conditional-hole"});
  EXPECT_EQ(result.code, 0) << result.err;
}

TEST(TimeShare, ThinsOutWhatHasDriedUpButStillSamplesIt) {
  TimeShare share;
  EXPECT_EQ(share.share(SubjectKind::Signature, 100), 100);
  for (int i = 0; i < 100; ++i) {
    share.spend(SubjectKind::Signature, swift::Seconds(10));
    share.spend(SubjectKind::Program, swift::Seconds(1));
    share.reward(SubjectKind::Program);
  }
  EXPECT_EQ(share.share(SubjectKind::Program, 100), 100);
  EXPECT_EQ(share.share(SubjectKind::Signature, 100), 20);
  share.spend(SubjectKind::Program, swift::Seconds(5000));
  EXPECT_EQ(share.share(SubjectKind::Signature, 100), 100);
}

}  // namespace
}  // namespace wrtcheck::harness
