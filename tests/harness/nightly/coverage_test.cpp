#include <gtest/gtest.h>

#include <algorithm>

#include "harness/findings/formats.h"
#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "oracles/swift/coverage/executable.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"
#include "tests/harness/triage/desk.h"

namespace wrtcheck::harness {
namespace {

using swift::Area;
using swift::mentions;
using Words = std::vector<std::string>;

TEST(BlockCoverage, KeepsTheFirstTimeOfEachBlockAndKeepsCompilersApart) {
  const swift::CodeMap map{"a", {{"f", 0, 2}, {"g", 2, 3}}};
  swift::BlockCoverage first("6.3", map);
  swift::BlockCoverage second = first;
  first.add({0}, 7);
  second.add({0, 2}, 5);
  std::vector all{first};
  addCoverage(all, second);
  addCoverage(all, {"6.3", {"b", map.functions}});
  ASSERT_EQ(all.size(), 2);
  EXPECT_EQ(all[0].reachedAfter, (std::vector<std::optional<std::uint32_t>>{5, std::nullopt, 5}));
  EXPECT_TRUE(all[1].reached().empty());
}

using WithoutProbe = testing::RealSwift;

TEST_F(WithoutProbe, AWrappedCompilerRunsAndIsSaidToHaveNoCoverage) {
  const testing::Desk desk;
  const std::string wrapped = testing::faulty("unlisted");
  const auto run = desk.run({"run", "--toolchain", wrapped, "--checks", "legality", "--cases", "3",
                             "--seed", "1", "--out", "out"});
  EXPECT_EQ(run.code, 0) << run.out << run.err;
  EXPECT_TRUE(mentions(run.err, "without coverage and feedback: its swift-frontend is a script"))
      << run.err;
  EXPECT_EQ(desk.run({"coverage", "out"}).code, 3);
  writeFile(desk.path() / "a.swift", "import _Differentiation\n");
  EXPECT_EQ(desk.run({"coverage", "a.swift", "--toolchain", wrapped}).code, 3);
  EXPECT_EQ(desk.run({"coverage", "absent.swift"}).code, 2);
}

class WithProbe : public testing::RealSwift {
 protected:
  void SetUp() override {
    RealSwift::SetUp();
    if (IsSkipped() || HasFailure()) return;
    try {
      static_cast<void>(swift::readExecutable(folder / "swift-frontend"));
    } catch (const swift::NoCoverage& reason) {
      GTEST_SKIP() << reason.what();
    }
  }

  // The blocks that a function with this body reaches in an area.
  std::size_t reachedBy(const std::string& body, Area area, const Words& flags = {}) {
    writeFile(desk.path() / "a.swift",
              "import _Differentiation\n@differentiable(reverse) func f(_ x: Float) -> Float { " +
                  body + " }\n");
    Words words{"coverage", "a.swift", "--json"};
    words.insert(words.end(), flags.begin(), flags.end());
    writeFile(desk.path() / "a.json", desk.run(words).out);
    const swift::BlockCoverage coverage = readCoverageJson(desk.path() / "a.json").at(0);
    std::size_t count = 0;
    for (const auto& [name, first, end] : coverage.map.functions) {
      for (swift::BlockNumber i = first; i < end && swift::areaOf(name) == area; ++i)
        count += coverage.reachedAfter[i] ? 1 : 0;
    }
    return count;
  }

  testing::Desk desk;
};

TEST_F(WithProbe, AFileReachesWhatItsCodeCallsFor) {
  const std::size_t straight = reachedBy("x * x", Area::Pullback);
  EXPECT_GT(straight, 100);
  EXPECT_GT(reachedBy("x < 0 ? x * x : [x, x][1]", Area::Pullback), straight + 100);
  EXPECT_EQ(reachedBy("x * x", Area::Jvp), 0);
  EXPECT_GT(reachedBy("x * x", Area::Jvp,
                      {"-Xfrontend", "-enable-experimental-forward-mode-differentiation"}),
            100);
  EXPECT_TRUE(
      mentions(swift::after(desk.run({"coverage", "a.swift"}).out, "never entered"), "JVPCloner"));
}

TEST_F(WithProbe, ACorpusSurvivesResumingAndMergingAndHasMutants) {
  const auto run = [&](const std::string& out, const Words& more) {
    Words words{
        "run",
        "--checks",
        "gradient",
        "--seed",
        "1",
        "--jobs",
        "1",
        "--out",
        out,
        "--without",
        "optimize,public,two-files,structs,classes,optionals,arrays,calls,forward-mode,async,math"};
    words.insert(words.end(), more.begin(), more.end());
    const auto result = desk.run(words);
    EXPECT_EQ(result.code, 0) << result.out << result.err;
    return loadResults(desk.path() / out);
  };
  const Results first = run("a", {"--cases", "20", "--feedback"});
  ASSERT_FALSE(first.corpus.empty());
  EXPECT_EQ(first.summary.tally.mutants, 0);

  const Results resumed = run("a", {"--time", "15s", "--feedback"});
  EXPECT_GT(resumed.summary.tally.mutants, 0);
  EXPECT_TRUE(resumed.corpus.contains(first.corpus.begin()->first));
  EXPECT_TRUE(
      std::ranges::includes(resumed.coverage.at(0).reached(), first.coverage.at(0).reached()));

  std::filesystem::create_directory(desk.path() / "mine");
  desk.write("mine/coverage.json", "{}");
  EXPECT_EQ(desk.run({"merge", "a", "--out", "mine"}).code, 2);
  EXPECT_EQ(desk.read("mine/coverage.json"), "{}");
  std::filesystem::remove(desk.path() / "a/corpus" / (first.corpus.begin()->first + ".swift"));
  ASSERT_EQ(desk.run({"merge", "a", "--out", "all"}).code, 0);
  const Results merged = loadResults(desk.path() / "all");
  EXPECT_EQ(merged.corpus.size(), resumed.corpus.size());
  EXPECT_EQ(desk.run({"coverage", "all"}).out, desk.run({"coverage", "a"}).out);
  ASSERT_EQ(desk.run({"report", "all"}).code, 0);
  EXPECT_TRUE(mentions(readFile(desk.path() / "all/report.html"), "Blocks reached over time"));

  const Results usual = run("c", {"--cases", "20"});
  EXPECT_TRUE(usual.corpus.empty());
  EXPECT_FALSE(usual.coverage.at(0).reached().empty());
  const Results blind = run("b", {"--cases", "20", "--no-feedback"});
  EXPECT_TRUE(blind.corpus.empty() && blind.coverage.empty());
  EXPECT_EQ(blind.summary.tally.features, first.summary.tally.features);
}

}  // namespace
}  // namespace wrtcheck::harness
