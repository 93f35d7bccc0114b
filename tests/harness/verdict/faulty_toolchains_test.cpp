#include <fmt/format.h>

#include <algorithm>

#include "harness/findings/store.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"
#include "tests/harness/triage/desk.h"

namespace wrtcheck::harness {
namespace {

using swift::mentions;
using Words = std::vector<std::string>;

// Campaigns with the shipped list, on the real toolchain behind scripts that each add a fault.
class Verdicts : public testing::RealSwift {
 protected:
  void SetUp() override {
    RealSwift::SetUp();
    if (IsSkipped() || HasFatalFailure()) return;
    std::filesystem::create_directory(desk.path() / "bin");
    for (const char* tool : {"swift-frontend", "swiftc", "swift-demangle"}) wrap(tool, "");
  }

  void wrap(const std::string& tool, const std::string& before) const {
    desk.writeScript("bin/" + tool,
                     fmt::format("{}\nexec '{}' \"$@\"", before, (folder / tool).string()));
  }

  // Adds 2 to the seed of the pullback of each program whose text matches.
  void miscompile(const std::string& pattern) const {
    wrap("swift-frontend", R"(for a; do case $a in *.swift) perl -0777 -i -pe '
      @parts = split /(?=^\/\/ program \d+$)/m;
      for $p (@parts) { ($n) = $p =~ /^\/\/ program (\d+)/; $hit{$n} = 1 if $p =~ /)" +
                               pattern + R"(/ }
      for $p (@parts) { ($n) = $p =~ /^\/\/ program (\d+)/; $p =~ s/back\((-?[\d.]+)\)/back($1 + 2)/g if $hit{$n} }
      $_ = join "", @parts' "$a" ;; esac; done)");
  }

  void filterOutput(const std::string& program, const std::string& script) const {
    desk.writeScript("bin/run",
                     fmt::format(R"(case $1 in {}) "$@" | perl -ne '{}' ;; *) exec "$@" ;; esac)",
                                 program, script));
  }

  swift::ProcessResult run(const std::string& features, const Words& more = {}) const {
    Words words{"run",
                "--toolchain",
                "bin",
                "--checks",
                "gradient",
                "--seed",
                "1",
                "--cases",
                "12",
                "--jobs",
                "1",
                "--timeout",
                "60s",
                "--out",
                "out",
                "--features",
                features,
                "--without",
                "structs,classes,enums,generics,protocols,optionals,arrays,tuples,throws,optimize,"
                "two-files"};
    words.insert(words.end(), more.begin(), more.end());
    return desk.run(words);
  }

  [[nodiscard]] Finding firstNew() const {
    const ReportedFinding first = loadResults(desk.path() / "out").findings.at(0);
    EXPECT_FALSE(first.known);
    return first.finding;
  }

  testing::Desk desk;
};

TEST_F(Verdicts, AreGreenWithoutAFault) {
  const swift::ProcessResult result = run("ternary,pullback");
  EXPECT_EQ(result.code, 0) << result.out << result.err;
}

TEST_F(Verdicts, AreRedIfAConstructWithAKnownBugIsAlwaysWrong) {
  miscompile(R"( \? )");
  const swift::ProcessResult result = run("ternary,pullback", {"--no-reduce"});
  EXPECT_EQ(result.code, 1) << result.out << result.err;
  EXPECT_EQ(firstNew().variants.at(0).kind, checks::Kind::WrongGradient);
}

TEST_F(Verdicts, AreRedIfProgramsAreWrongOnlyInABatch) {
  filterOutput("./probes", R"(if (/^#/) { $n++ } elsif ($n % 2 == 0) { s/(\S+)$/$1 + 1/e } print)");
  const swift::ProcessResult result = run("calls");
  EXPECT_EQ(result.code, 1) << result.out << result.err;
  const Finding finding = firstNew();
  EXPECT_EQ(std::ranges::count(finding.variants.at(0).expectedOutput.value_or(""), '#'), 2);
  const std::string stored = "out/findings/" + finding.id;
  EXPECT_EQ(desk.run({"check", stored, "--toolchain", "bin"}).code, 1);
  EXPECT_EQ(desk.run({"check", stored}).code, 0);
}

TEST_F(Verdicts, AreRedIfProgramsPrintNothing) {
  filterOutput("*", R"(print if /^#/ || split(" ") < 2)");
  const swift::ProcessResult result = run("pullback", {"--no-reduce"});
  EXPECT_EQ(result.code, 1) << result.out << result.err;
  EXPECT_EQ(firstNew().variants.at(0).observed, "it prints nothing");
}

TEST_F(Verdicts, AreRedIfTheCompilerIsKilledOnACaseEachTime) {
  wrap("swift-frontend", R"(grep -qs ' ? ' ./*.swift && kill -KILL $$)");
  const swift::ProcessResult result = run("ternary", {"--no-reduce"});
  EXPECT_EQ(result.code, 1) << result.out << result.err;
  EXPECT_EQ(firstNew().variants.at(0).kind, checks::Kind::Hang);
}

TEST_F(Verdicts, AreRedIfAQuirkShowsThoughItsReproducerDoesNot) {
  std::filesystem::create_directory(desk.path() / "list");
  std::filesystem::copy(WRTCHECK_SOURCE_DIR "/corpus/findings/generic-hole",
                        desk.path() / "list/generic-hole",
                        std::filesystem::copy_options::recursive);
  desk.write("hole.swift", desk.read("list/generic-hole/repro.swift"));
  const Words check{"check", "hole.swift", "--known", "list", "--checks", "legality"};
  if (!mentions(desk.run(check).out, "known finding")) GTEST_SKIP() << "this Swift lacks the quirk";
  for (const auto& entry : std::filesystem::recursive_directory_iterator(desk.path() / "list")) {
    if (entry.path().extension() == ".swift")
      desk.write(entry.path().lexically_relative(desk.path()), "func harmless() {}\n");
  }
  EXPECT_EQ(desk.run(check).code, 1);
}

TEST_F(Verdicts, AreTheSameBehindAProxyThatHidesSignals) {
  desk.writeScript(
      "bin/swift-frontend",
      R"("$REAL_FRONTEND" "$@"; status=$?; [ $status -gt 128 ] && exit 1; exit $status)");
  const auto hitsOn = [&](const std::string& toolchain, const std::string& out) {
    EXPECT_EQ(
        desk.run({"run", "--toolchain", toolchain, "--checks", "compile", "--seed", "1", "--cases",
                  "150", "--known", "none", "--no-reduce", "--timeout", "60s", "--out", out})
            .code,
        1);
    return loadResults(desk.path() / out).summary.tally.hits;
  };
  std::filesystem::create_directory(desk.path() / "none");
  const auto hits = hitsOn(folder, "plain");
  EXPECT_TRUE(
      std::ranges::any_of(hits, [](const auto& each) { return each.first.starts_with("crash"); }));
  EXPECT_EQ(hitsOn("bin", "proxied"), hits);
}

TEST_F(Verdicts, AgainstABaselineNameRegressionsAndFixes) {
  miscompile(R"( \? )");
  const swift::ProcessResult worse = run("ternary,pullback", {"--no-reduce", "--baseline", folder});
  EXPECT_EQ(worse.code, 1) << worse.out << worse.err;
  std::filesystem::remove_all(desk.path() / "out");
  std::filesystem::copy(desk.path() / "bin", desk.path() / "faulty");
  wrap("swift-frontend", "");
  const swift::ProcessResult better = run("ternary,pullback", {"--baseline", "faulty"});
  EXPECT_EQ(better.code, 0) << better.out << better.err;
  EXPECT_TRUE(mentions(swift::after(better.out, "Wrong on the baseline"), "Wrong gradient"));
}

TEST_F(Verdicts, PassFlagsToTheCandidateAndStoreThem) {
  wrap("swift-frontend",
       R"(case "$*" in *-DBROKEN*) sed -i 's/let d = back(/&2 + /' ./*.swift 2>/dev/null ;; esac)");
  const swift::ProcessResult result =
      run("pullback", {"--no-reduce", "--baseline", "bin", "-Xfrontend", "-DBROKEN"});
  EXPECT_EQ(result.code, 1) << result.out << result.err;
  EXPECT_EQ(std::ranges::count(firstNew().variants.at(0).commands.at(0), "-DBROKEN"), 1);
}

TEST_F(Verdicts, OfAReplayNeedEveryToolchainToAnswer) {
  wrap("swiftc", "exit 1");
  const swift::ProcessResult result =
      desk.run({"check", WRTCHECK_SOURCE_DIR "/corpus/findings/ternary-reuse", "--toolchain",
                folder, "--toolchain", "bin"});
  EXPECT_EQ(result.code, 3) << result.out;
  EXPECT_TRUE(mentions(result.out, "#2: not checked, no answer")) << result.out;
}

}  // namespace
}  // namespace wrtcheck::harness
