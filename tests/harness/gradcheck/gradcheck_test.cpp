#include "harness/package/gradcheck/gradcheck.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/io/files.h"
#include "harness/package/gradcheck/driver/driver.h"
#include "harness/package/gradcheck/report/report.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::gradcheck {
namespace {

namespace fs = std::filesystem;
using swift::mentions;

const fs::path inputs = fs::path(WRTCHECK_SOURCE_DIR) / "tests/harness/gradcheck/inputs";

std::set<fs::path> filesIn(const fs::path& folder) {
  return {fs::recursive_directory_iterator(folder), fs::recursive_directory_iterator()};
}

class Gradcheck : public testing::RealSwift {
 protected:
  void SetUp() override {
    RealSwift::SetUp();
    if (!IsSkipped() && !HasFailure())
      options.build.toolchain = swift::openToolchain(folder, testing::patience, stop);
  }

  // The line of each declaration ends in `// VERDICT`, or in `// VERDICT: part of the reason`.
  static void expectAsCommented(const Results& results, const fs::path& root, std::size_t count) {
    EXPECT_EQ(results.declarations.size(), count);
    for (const Checked& each : results.declarations) {
      const std::string text = harness::readFile(root / each.place.file);
      const std::string_view comment =
          swift::after(swift::split(text, '\n').at(each.place.line - 1), "// ");
      EXPECT_TRUE(mentions(swift::before(comment, ":"), nameOf(each.verdict)))
          << each.fullName << ": " << nameOf(each.verdict) << ": " << each.reason << "\n"
          << detailsOf(each);
      EXPECT_TRUE(mentions(each.reason, swift::after(comment, ": ")))
          << each.fullName << ": " << each.reason;
    }
  }

  Options options{.build = {}, .callTimeLimit = swift::Seconds(0.2)};
  swift::ScratchFolder scratch;
};

TEST_F(Gradcheck, GivesThermalItsLabels) {
  const std::set<fs::path> before = filesIn(inputs / "Thermal");
  const Checker checker(inputs / "Thermal", options, stop);
  const auto labels = nlohmann::json::parse(harness::readFile(inputs / "Thermal.labels.json"));
  std::map<std::string, std::string> expected;
  for (const auto& each : labels)
    expected[each.value("file", "") + " " + each.value("name", "")] = each.at("label");
  for (const std::uint64_t seed : {1, 2}) {
    std::map<std::string, std::string> found;
    for (const Checked& each : checker.run(seed).declarations)
      found[each.place.file + " " + each.place.name] = nameOf(each.verdict);
    EXPECT_EQ(found, expected) << "seed " << seed;
  }
  EXPECT_EQ(filesIn(inputs / "Thermal"), before);
}

TEST_F(Gradcheck, BlamesTheLowestRuleAcrossTargetsAndPackages) {
  const Results results = check(inputs / "Robot", options, stop);
  expectAsCommented(results, inputs / "Robot", 32);
  EXPECT_EQ(results.hidden, 1);
}

TEST_F(Gradcheck, LosesOnlyTheDeclarationThatIsAwkward) {
  const Results results = check(inputs / "awkward.swift", options, stop);
  expectAsCommented(results, "", 16);
  EXPECT_TRUE(results.declarations.at(0).isEndless);
  const std::string xml = reportJunit({"a&b", "debug", 1, {results}});
  EXPECT_TRUE(mentions(
      xml, fmt::format(R"(tests="16" failures="{}" errors="0" skipped="3")",
                       std::ranges::count_if(results.declarations, isFault, &Checked::verdict))))
      << xml;
  EXPECT_TRUE(mentions(xml, "no &lt;input> &amp; &quot;none&quot;")) << xml;
}

TEST_F(Gradcheck, UsesSamplesAndWritesATestThatFailsUntilTheRuleIsRight) {
  std::string source = harness::readFile(inputs / "wrong-pullback.swift");
  scratch.write("it's a \"file\".swift", source);
  scratch.write("samples.json", R"({"cube": [{"x": 2}]})");
  options.samples = Samples(scratch.path() / "samples.json");
  const Results results = check(scratch.path() / "it's a \"file\".swift", options, stop);
  const auto cube =
      nlohmann::json::parse(reportJson({"", "", 1, {results}})).at("declarations").at(0);
  EXPECT_EQ(cube.at("name"), "cube");
  EXPECT_EQ(cube.at("verdict"), "wrong-derivative");
  const auto& evidence = cube.at("evidence");
  const double seed = std::stod(evidence.at("seed").value("result", ""));
  EXPECT_EQ(evidence.at("gradient").at(0).at("derivative"), 8 * seed);
  EXPECT_NEAR(evidence.at("gradient").at(0).at("numerical"), 12 * seed, 1e-6);

  source += evidence.value("test", "") + "testCubeAtLine4()\n";
  for (const bool isCorrected : {false, true}) {
    if (isCorrected) source.replace(source.find("* 2 *"), 5, "* 3 *");
    scratch.write("main.swift", source);
    const auto run = [&](const swift::Command& command) {
      return runCommand(options.build.toolchain, command, scratch.path(), {testing::patience},
                        stop);
    };
    ASSERT_TRUE(succeeded(run({"swiftc", "main.swift", "-o", "main"}))) << source;
    EXPECT_EQ(succeeded(run({"./main"})), isCorrected);
  }
}

TEST_F(Gradcheck, SaysWhereTopLevelCodeDoesNotCompile) {
  scratch.write("bad.swift",
                harness::readFile(inputs / "known-bug-in-user-code.swift") + "nothing()\n");
  try {
    static_cast<void>(check(scratch.path() / "bad.swift", options, stop));
    FAIL() << "it builds";
  } catch (const BuildError& error) {
    EXPECT_TRUE(mentions(error.what(), "bad.swift:5:1: error: cannot find 'nothing'"))
        << error.what();
  }
}

TEST(Samples, AreRefusedWithTheCause) {
  const swift::ScratchFolder scratch;
  for (const char* text : {"{\n\"f\": [1,]}", R"({"f": 1})", "[]"}) {
    scratch.write("samples.json", text);
    EXPECT_THROW(Samples{scratch.path() / "samples.json"}, harness::InputError) << text;
  }
  scratch.write("samples.json", R"({"S.g": [[1]]})");
  const Samples samples(scratch.path() / "samples.json");
  EXPECT_NO_THROW(samples.requireKnownNames({{"g", "Outer.S.g(_:)", 0}}));
  EXPECT_THROW(samples.requireKnownNames({{"g", "T.g(_:)", 0}}), harness::InputError);
}

TEST(GradcheckReports, SayWhatToDoAboutAKnownBug) {
  const Checked blamed{
      {"f", "a.swift", 7},
      "f(_:)",
      Verdict::Compiler,
      "it differs",
      KnownBug{"its-id", "Its cause.", "Its workaround.", "https://example.com/1"}};
  const Report report{"a.swift", "debug", 1, {{"6.3.1", {blamed}}}};
  for (const std::string& text : {reportText(report), reportJson(report), reportJunit(report)}) {
    for (const char* part : {"its-id", "Its cause.", "Its workaround.", "https://example.com/1"})
      EXPECT_TRUE(mentions(text, part)) << part << " is not in " << text;
  }
}

}  // namespace
}  // namespace wrtcheck::gradcheck
