#include "harness/report/export/export.h"

#include <fmt/format.h>

#include <map>

#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "harness/report/export/quoting.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"
#include "tests/harness/triage/desk.h"

namespace wrtcheck::harness {
namespace {

using checks::Kind;

std::optional<std::filesystem::path> debianLit() {
  for (const auto& entry : std::filesystem::directory_iterator("/usr/lib")) {
    const std::filesystem::path lit = entry.path() / "build/utils/lit/lit.py";
    if (entry.path().filename().string().starts_with("llvm-") && exists(lit)) return lit;
  }
  return std::nullopt;
}

class ExportOnSwift : public testing::RealSwift {
 protected:
  void SetUp() override {
    RealSwift::SetUp();
    if (IsSkipped() || debianLit()) return;
    ASSERT_EQ(std::getenv("CI"), nullptr) << "CI has no lit";
    GTEST_SKIP() << "no lit from Debian's llvm-N-tools";
  }

  void add(const std::string& name, const Finding& finding, const Variant& variant,
           const char* verdict) {
    desk.write(name + ".swift", litTest(finding, variant, CrashTest::ExpectsCrash));
    verdicts[name] = verdict;
  }

  void expectVerdicts() {
    desk.write("lit.cfg.py", litConfiguration());
    const auto result =
        desk.start("/usr/bin/python3", {debianLit().value_or(""), "-v", "-j2", "."});
    for (const auto& [name, verdict] : verdicts) {
      EXPECT_TRUE(
          swift::mentions(result.out, fmt::format("{}: AutoDiff :: {}.swift", verdict, name)))
          << name << "\n"
          << result.out << result.err;
    }
    // A test has to fail of its bug, and not of being malformed.
    for (const char* complaint : {"not found", "no check strings", "unknown argument",
                                  "split-file: error", "syntax error"}) {
      EXPECT_FALSE(swift::mentions(result.out, std::string(": ") + complaint)) << result.out;
    }
  }

  testing::Desk desk;
  std::map<std::string, std::string> verdicts;
};

TEST_F(ExportOnSwift, ShowsAKnownBugOfEachKindAndCheckUnderLit) {
  const std::string version = swift::openToolchain(folder, testing::patience, stop).version;
  std::set<std::pair<Kind, checks::Check>> done;
  for (const Finding& finding : loadFindings(WRTCHECK_SOURCE_DIR "/corpus/findings")) {
    for (const Variant& variant : finding.variants) {
      if (variant.version != version || needsAssertions(variant) || variant.kind == Kind::Hang)
        continue;
      if (!done.emplace(variant.kind, variant.check).second) continue;
      add(finding.id + std::to_string(done.size()), finding, variant,
          variant.kind == Kind::Crash ? "PASS" : "FAIL");
    }
  }
  if (done.empty()) GTEST_SKIP() << "the known list has nothing from Swift " << version;
  expectVerdicts();
}

TEST_F(ExportOnSwift, PassesOnlyWhereTheCompilerIsRightWhateverTheTextSays) {
  const Finding finding{.id = "x", .title = "one\n// RUN: false"};
  Variant program{
      .kind = Kind::WrongGradient,
      .sources = {{"lib.swift", "public let text = \"[[a]] {{b}}\" // CHECK: no\n//--- other\n"},
                  {"main.swift", "import lib // RUN: false\nprint(text)\nprint()\nprint(2.5)\n"}},
      .commands = {{"swift-frontend", "-c", "-parse-as-library", "-emit-module-path",
                    "lib.swiftmodule", "-module-name", "lib", "lib.swift", "-o", "a %s'; b.o"},
                   {"swift-frontend", "-c", "-I", ".", "main.swift", "-o", "main.o"},
                   {"swiftc", "main.o", "a %s'; b.o", "-o", "main"},
                   {"./main"}},
      .expectedOutput = "[[a]] {{b}}\n\n2.5\n"};
  add("right", finding, program, "PASS");
  program.expectedOutput = "[[a]] {{b}}\n\n2\n";
  add("wrong", finding, program, "FAIL");

  Variant declaration{
      .kind = Kind::WrongAccept,
      .sources =
          {{"case.swift",
            "import _Differentiation\n@differentiable(reverse) func f(x: Int) -> Float { 0 }\n"}},
      .commands = {{"swift-frontend", "-typecheck", "-diagnostic-style", "llvm",
                    "-debug-diagnostic-names", "case.swift"}}};
  add("rejected", finding, declaration, "PASS");
  declaration.kind = Kind::Crash;
  add("no-crash", finding, declaration, "FAIL");
  declaration.kind = Kind::WrongAnswer;
  declaration.expected = "rejected with diff_params_clause_no_inferred_parameters (rule a)";
  declaration.observed = "rejected with diff_params_clause_no_inferred_parameters, other_error";
  declaration.output =
      "a: error: b [diff_params_clause_no_inferred_parameters]\na: error: c [other_error]\n";
  add("diagnosed", finding, declaration, "PASS");
  declaration.kind = Kind::Hang;
  declaration.sources[0].text = "let a = 1\n";
  add("ends", finding, declaration, "PASS");
  expectVerdicts();
}

TEST(Export, WritesACrashAsSwiftsOwnTestsDo) {
  const testing::Desk desk;
  const std::string test =
      desk.run({"export", "class-where-concrete", "--variant", "1", "--lit"}).out;
  EXPECT_TRUE(test.starts_with("// RUN: not --crash %target-swift-frontend -emit-sil")) << test;
  EXPECT_TRUE(swift::mentions(test, " %s\n// REQUIRES: asserts\n")) << test;
  const std::string fixed =
      desk.run({"export", "class-where-concrete", "--variant", "1", "--lit", "--fixed"}).out;
  EXPECT_FALSE(swift::mentions(fixed, "--crash") || swift::mentions(fixed, "REQUIRES")) << fixed;

  EXPECT_EQ(desk.run({"export", "class-where-concrete", "--variant", "1", "--out", "out"}).code, 0);
  EXPECT_EQ(desk.read("out/class-where-concrete.swift"), test);
  for (const char* part :
       {"### Description", "### Reproduction", "swift-frontend -emit-sil", "### Expected behavior",
        "### Actual behavior", "### Stack dump", "Swift 6.2.3: has the bug"}) {
    EXPECT_TRUE(swift::mentions(desk.read("out/class-where-concrete.md"), part)) << part;
  }
  desk.write("out/class-where-concrete.md", "edited");
  EXPECT_EQ(desk.run({"export", "class-where-concrete", "--variant", "1", "--out", "out"}).code, 2);
  EXPECT_EQ(desk.read("out/class-where-concrete.md"), "edited");
  EXPECT_EQ(desk.run({"export", "absent"}).code, 2);
}

TEST(Export, KeepsTextFromBecomingMarkup) {
  EXPECT_EQ(markdownText("'@derivative' in <b>\n#1 [x](y) a`b"),
            "`@derivative` in `<b>` `#1` `[x](y)` `` a`b ``");
  EXPECT_EQ(markdownBlock("```\n\x1b[0m", "text"), "````text\n```\n[0m\n````\n");
  EXPECT_THROW((void)plainCommands({.commands = {{"rm", "a"}}}), InputError);
}

}  // namespace
}  // namespace wrtcheck::harness
