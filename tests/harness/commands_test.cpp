#include <nlohmann/json.hpp>

#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "model/spec/quirk.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::harness {
namespace {

using Json = nlohmann::json;
using swift::mentions;
using testing::faulty;
using Words = std::vector<std::string>;

// The program, in a folder of its own.
class Shell {
 public:
  swift::ProcessResult run(const Words& arguments, const Words& environment = {}) const {
    const swift::StopFlag stop{false};
    return swift::runProcess(
        {WRTCHECK_PROGRAM, arguments, folder.path(), environment, {.time = swift::Seconds(280)}},
        stop);
  }

  [[nodiscard]] Json summary() const {
    return Json::parse(readFile(folder.path() / "out/summary.json"));
  }

  [[nodiscard]] std::vector<Finding> newFindings() const {
    std::vector<Finding> findings;
    const Json all = summary().at("findings");
    for (const Json& entry : all) {
      if (entry.at("known")) continue;
      const std::string id = entry.at("id");
      findings.push_back(loadFindings(folder.path() / "out/findings" / id).at(0));
    }
    return findings;
  }

  swift::ScratchFolder folder;
};

TEST(Commands, NameTheCauseOfBadInput) {
  const Shell shell;
  shell.folder.write("broken.swift", "func f( {");
  const std::vector<std::pair<Words, std::string>> table{
      {{"frobnicate"}, "frobnicate"},
      {{"run", "--cases", "-1"}, "--cases"},
      {{"run", "--time", "soon"}, "--time"},
      {{"run", "--jobs", "0"}, "--jobs"},
      {{"run", "--features", "loops,magic"}, "'magic' is no feature"},
      {{"generate", "--features", "if-let", "--without", "optionals"}, "contradict"},
      {{"run", "--shard", "5/4"}, "--shard"},
      {{"run", "--checks", "legality,spelling"}, "spelling"},
      {{"run", "--no-toolchain", "--checks", "compile"}, "needs a toolchain"},
      {{"run", "--no-toolchain", "--toolchain", "x"}, "contradict"},
      {{"run", "--no-toolchain", "--known", "absent"}, "absent"},
      {{"run", "--no-toolchain", "--out", "broken.swift/out"}, "cannot write"},
      {{"run", "--toolchain", "absent"}, "--toolchain absent: no such file"},
      {{"run", "--no-toolchain", "--baseline", "absent"}, "--baseline"},
      {{"check", "absent.swift"}, "absent.swift"},
      {{"check", "broken.swift"}, "broken.swift:1:"},
      {{"check", "/dev/zero"}, "16 MiB"},
  };
  for (const auto& [arguments, cause] : table) {
    const swift::ProcessResult result = shell.run(arguments);
    EXPECT_EQ(result.code, 2) << cause;
    EXPECT_TRUE(mentions(result.err, cause)) << result.err;
  }
}

TEST(Commands, NeverPassABrokenToolchain) {
  const Shell shell;
  const std::vector<std::pair<std::string, std::string>> table{
      {"always-succeeds", "always succeeds"},
      {"always-fails", "always fails"},
      {"always-crashes", "SIGSEGV"},
      {"always-hangs", "hangs"},
      {"no-differentiation", "cannot import _Differentiation"}};
  for (const auto& [fault, cause] : table) {
    const char* timeout = fault == "always-hangs" ? "1s" : "60s";
    const auto result = shell.run({"run", "--toolchain", faulty(fault), "--timeout", timeout});
    EXPECT_EQ(result.code, 3) << fault;
    EXPECT_TRUE(mentions(result.err, cause)) << result.err;
  }
  EXPECT_EQ(shell.run({"run"}, {"PATH=/nonexistent"}).code, 3);
  EXPECT_EQ(shell.run({"run", "--no-toolchain", "--cases", "0"}).code, 3);
}

TEST(Commands, RunWithoutAToolchainSaysSoAndResumes) {
  const Shell shell;
  const Words run{"run", "--no-toolchain", "--out", "out", "--cases"};
  const auto with = [&](const Words& more) {
    Words arguments = run;
    arguments.insert(arguments.end(), more.begin(), more.end());
    return shell.run(arguments);
  };
  const swift::ProcessResult result = with({"10", "--seed", "3"});
  EXPECT_EQ(result.code, 0) << result.out << result.err;
  const auto lines = swift::split(swift::trimmed(result.out), '\n');
  EXPECT_TRUE(lines.front().starts_with("No Swift toolchain"));
  EXPECT_TRUE(lines.back().starts_with("No Swift toolchain"));

  EXPECT_EQ(with({"11"}).code, 0);
  EXPECT_EQ(with({"11", "--seed", "4"}).code, 2);
  EXPECT_EQ(shell.summary().at("seed"), 3);
  EXPECT_EQ(shell.summary().at("cases"), 11);
}

TEST(Commands, RunEachInputOfACorpusOnce) {
  const Shell shell;
  std::filesystem::create_directory(shell.folder.path() / "inputs");
  const Words run{"run", "--no-toolchain", "--corpus", "inputs", "--out", "out"};
  EXPECT_EQ(shell.run(run).code, 2);
  shell.folder.write("inputs/a", "");
  shell.folder.write("inputs/b", "any bytes will do");
  EXPECT_EQ(shell.run(run).code, 0);
  EXPECT_EQ(shell.summary().at("checks").at("legality").at("agreed"), 2);
  shell.folder.write("inputs/b", "other bytes");
  EXPECT_TRUE(mentions(shell.run(run).err, "another corpus"));
}

TEST(Commands, GenerateDependsOnSeedAndNumberAlone) {
  const Shell shell;
  const std::string fifth = shell.run({"generate", "--seed", "9", "--from", "4"}).out;
  EXPECT_TRUE(mentions(fifth, "// case 4 of seed 9\n"));
  EXPECT_TRUE(shell.run({"generate", "--seed", "9", "--cases", "5"}).out.ends_with(fifth));
}

TEST(Commands, MangleSaysWhatItLeavesOut) {
  const Shell shell;
  const std::string start = "import _Differentiation\n@differentiable(reverse)\n";
  shell.folder.write("legal.swift", start + "func f(_ x: Float) -> Float { x }\n");
  shell.folder.write("illegal.swift", start + "func f(_ x: Int) -> Float { 0 }\n");
  shell.folder.write("unknown.swift", "func f() {}\nfunc g(_ x: Tensor) {}\n");

  const swift::ProcessResult legal = shell.run({"mangle", "legal.swift", "--module", "Lab"});
  EXPECT_EQ(legal.code, 0);
  EXPECT_EQ(legal.out,
            "$s3Lab1fyS2fF\n3Lab1fyS2fFWJrSpSr\n$s3Lab1fyS2fFTJfSpSr\n$s3Lab1fyS2fFTJrSpSr\n"
            "$s3Lab1fyS2fFTJpSpSr\n");
  const swift::ProcessResult unknown = shell.run({"mangle", "unknown.swift"});
  EXPECT_EQ(unknown.code, 3);
  EXPECT_EQ(unknown.out, "$s1m1fyyF\n");
  EXPECT_TRUE(mentions(unknown.err, "unknown.swift:2: 'g(_:)' is outside")) << unknown.err;
  EXPECT_EQ(shell.run({"mangle", "illegal.swift"}).code, 1);
  EXPECT_EQ(shell.run({"mangle", "legal.swift", "--module", "a b"}).code, 2);
}

class CommandsOnSwift : public testing::RealSwift {
 protected:
  // The one new finding with the fault's title. A Swift that is newer than the known list may have
  // more of its own.
  Finding findingWith(const std::string& fault, const std::string& check, const std::string& cases,
                      std::string_view title) {
    const auto result = shell.run({"run", "--toolchain", faulty(fault), "--seed", "1", "--cases",
                                   cases, "--checks", check, "--timeout", "60s", "--out", "out"});
    EXPECT_EQ(result.code, 1) << result.out << result.err;
    std::vector<Finding> findings = shell.newFindings();
    std::erase_if(findings, [&](const Finding& each) { return !mentions(each.title, title); });
    EXPECT_EQ(findings.size(), 1) << result.out;
    Finding finding = findings.at(0);
    EXPECT_LT(finding.variants.at(0).sources.at(0).text.size(), 300) << result.out;

    // It is the wrapper's fault, and not the real compiler's.
    const std::string stored = "out/findings/" + finding.id;
    EXPECT_EQ(shell.run({"check", stored, "--toolchain", faulty(fault)}).code, 1);
    EXPECT_EQ(shell.run({"check", stored, "--toolchain", faulty(fault), "--known", "out"}).code, 0);
    EXPECT_EQ(shell.run({"check", stored}).code, 0);
    return finding;
  }

  Shell shell;
};

TEST_F(CommandsOnSwift, CatchADroppedDiagnostic) {
  const Finding finding = findingWith("drops-diagnostic", "legality", "600", "wrt-order");
  EXPECT_EQ(finding.variants.at(0).check, checks::Check::Legality);
}

TEST_F(CommandsOnSwift, CatchAnAlteredResultIndex) {
  const Finding finding = findingWith("alters-index", "indices", "80", "result indices");
  EXPECT_TRUE(mentions(finding.variants.at(0).observed, "[results 0 2]"));
}

TEST_F(CommandsOnSwift, CatchAManglerThatDropsNoDerivative) {
  const Finding finding =
      findingWith("drops-no-derivative-in-symbols", "mangling", "60", "no @noDerivative");
  EXPECT_TRUE(mentions(finding.variants.at(0).expected, "Yk"));
  EXPECT_FALSE(mentions(finding.variants.at(0).observed, "Yk"));
}

TEST_F(CommandsOnSwift, CatchACrashAndStillJudgeTheRest) {
  const Finding finding = findingWith("crashes", "legality", "200", "Planted");
  EXPECT_EQ(finding.fingerprints, std::set<std::string>{"crash: Planted in plant"});
  const Json counts = shell.summary().at("checks").at("legality");
  EXPECT_GT(counts.at("agreed"), 160);
}

TEST_F(CommandsOnSwift, CheckTakesAFileAsItIs) {
  shell.folder.write(
      "-my file.swift",
      "import _Differentiation\n// Not Float80 but for this comment.\n"
      "extension Float { @differentiable(reverse) func f(x: Float) -> Float { x } }\n");
  const swift::ProcessResult sound = shell.run({"check", "./-my file.swift"});
  EXPECT_EQ(sound.code, 0);
  EXPECT_TRUE(mentions(sound.out, "legality agreed, indices agreed")) << sound.out;
  for (const char* fault : {"crashes", "alters-wrt"}) {
    EXPECT_EQ(
        shell.run({"check", ".", "--toolchain", faulty(fault), "--checks", "legality,indices"})
            .code,
        1)
        << fault;
  }
}

TEST_F(CommandsOnSwift, CheckLeavesAFileAloneWhateverItsPath) {
  const std::string source =
      "import _Differentiation\n@differentiable(reverse) func f(x: [Float]) -> Float { 1 }\n";
  std::filesystem::create_directory(shell.folder.path() / "sources");
  shell.folder.write("sources/a.swift", source);
  const std::filesystem::path absolute = shell.folder.path() / "sources/a.swift";
  for (const std::string& path : {absolute.string(), std::string("sources/a.swift")}) {
    const swift::ProcessResult result =
        shell.run({"check", path, "--checks", "derivative-types,serialization"});
    EXPECT_TRUE(mentions(result.out, "derivative-types agreed, serialization agreed"))
        << result.out << result.err;
    EXPECT_EQ(readFile(absolute), source);
  }
}

TEST_F(CommandsOnSwift, ProbeTheQuirksOfAnUnlistedVersion) {
  const std::string version = swift::openToolchain(folder, testing::patience, stop).version;
  const spec::Quirks quirks = spec::quirksOf(version).value_or(spec::Quirks{});
  if (quirks.empty()) GTEST_SKIP() << "no quirks are on record for Swift " << version;
  for (const spec::Quirk quirk : quirks) {
    shell.folder.write(std::string(info(quirk).name) + ".swift", info(quirk).reproducer);
  }
  const auto result = shell.run({"check", ".", "--toolchain", faulty("unlisted"), "--checks",
                                 "legality,indices", "--timeout", "60s"});
  EXPECT_TRUE(mentions(result.out, "known finding conditional-hole")) << result.out;
  EXPECT_FALSE(mentions(result.out, "NEW")) << result.out;
}

}  // namespace
}  // namespace wrtcheck::harness
