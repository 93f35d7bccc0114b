#include "harness/report/export/export.h"

#include <fmt/format.h>

#include <map>

#include "harness/findings/finding_folder.h"
#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "harness/io/quoting.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"
#include "tests/harness/triage/desk.h"

namespace wrtcheck::harness {
namespace {

using checks::Kind;
using swift::mentions;

// Debian's, and any that LIT names, such as one from PyPI.
std::vector<std::vector<std::string>> lits() {
  std::vector<std::vector<std::string>> found;
  for (const auto& entry : std::filesystem::directory_iterator("/usr/lib")) {
    const std::filesystem::path lit = entry.path() / "build/utils/lit/lit.py";
    if (found.empty() && entry.path().filename().string().starts_with("llvm-") && exists(lit))
      found.push_back({"/usr/bin/python3", lit});
  }
  if (const char* other = std::getenv("LIT")) found.push_back({other});
  return found;
}

class ExportOnSwift : public testing::RealSwift {
 protected:
  void SetUp() override {
    RealSwift::SetUp();
    if (IsSkipped() || !lits().empty()) return;
    ASSERT_EQ(std::getenv("CI"), nullptr) << "CI has no lit";
    GTEST_SKIP() << "no lit from Debian's llvm-N-tools";
  }

  // Through repro.swift, which has to say all that the variant does.
  void add(const std::string& name, Finding finding, const Variant& variant, const char* verdict) {
    finding.variants = {variant};
    finding.reproducer = textOf(reproFileOf(variant));
    add(name, finding, verdict);
  }

  void add(const std::string& name, const Finding& finding, const char* verdict) {
    desk.write(name + ".swift", litTest(finding, reproFileOf(finding), Assertions::Any));
    verdicts[name] = verdict;
  }

  void expectVerdicts() {
    desk.write("lit.cfg.py", litConfiguration());
    for (std::vector<std::string> lit : lits()) {
      lit.insert(lit.end(), {"-v", "-j2", "."});
      const auto result = desk.start("/usr/bin/env", lit);
      for (const auto& [name, verdict] : verdicts) {
        EXPECT_TRUE(mentions(result.out, fmt::format("{}: AutoDiff :: {}.swift", verdict, name)))
            << name << " under " << lit[0] << "\n"
            << result.err;
      }
      // A test has to fail of its bug, and not of being malformed.
      for (const char* complaint :
           {"command not found", "no check strings", "unknown argument", "split-file: error",
            "shell parser error", "error opening input"}) {
        EXPECT_FALSE(mentions(result.out, complaint)) << result.out;
      }
    }
  }

  [[nodiscard]] std::string version() const {
    return swift::openToolchain(folder, testing::patience, stop).version;
  }

  const std::vector<Finding> known = loadFindings(WRTCHECK_SOURCE_DIR "/corpus/findings");
  testing::Desk desk;
  std::map<std::string, std::string> verdicts;
};

TEST_F(ExportOnSwift, FailsForAVariantOfEachKindAndCheck) {
  const std::string own = version();
  std::set<std::pair<Kind, checks::Check>> done;
  for (const Finding& finding : known) {
    for (const Variant& variant : finding.variants) {
      if (variant.version != own || needsAssertions(variant) || variant.kind == Kind::Hang)
        continue;
      if (done.emplace(variant.kind, variant.check).second)
        add(finding.id + std::to_string(done.size()), finding, variant, "FAIL");
    }
  }
  if (done.empty()) GTEST_SKIP() << "the known list has nothing from Swift " << own;
  expectVerdicts();
}

TEST_F(ExportOnSwift, FailsForAnEntryExactlyWhereItIsListed) {
  const std::size_t stride = std::getenv("ALL_ENTRIES") != nullptr ? 1 : 10;
  const std::string own = version();
  for (std::size_t i = 0; i < known.size(); i += stride) {
    const auto listed = known[i].versions.find(own);
    if (listed != known[i].versions.end())
      add(known[i].id, known[i], listed->second ? "FAIL" : "PASS");
  }
  if (verdicts.empty()) GTEST_SKIP() << "the known list has no record of Swift " << own;
  expectVerdicts();
}

TEST_F(ExportOnSwift, PassesOnlyWhereTheCompilerIsRightWhateverTheTextSays) {
  const Finding finding{.id = "x", .title = "one\n// RUN: false"};
  Variant program{
      .kind = Kind::WrongGradient,
      .sources = {{"lib.swift",
                   "\xEF\xBB\xBFpublic let text = \"[[a]] {{b}}\" // CHECK: no\n//--- other\n"},
                  {"main.swift",
                   "#!/usr/bin/swift\nimport lib // RUN: false\nprint(text)\nprint()\nprint(2.5, "
                   "[-0.0])\n"}},
      .commands = {{"swift-frontend", "-c", "-parse-as-library", "-emit-module-path",
                    "lib.swiftmodule", "-module-name", "lib", "lib.swift", "-o", "a %s'; b.o"},
                   {"swift-frontend", "-c", "-I", ".", "main.swift", "-o", "main.o"},
                   {"swiftc", "main.o", "a %s'; b.o", "-o", "main"},
                   {"./main"}},
      .expectedOutput = "[[a]] {{b}}\n\n2.5 [0.0]\n"};
  add("right", finding, program, "PASS");
  program.expectedOutput = "[[a]] {{b}}\n\n2 [0.0]\n";
  add("wrong", finding, program, "FAIL");

  const std::string illegal = "\n@differentiable(reverse) func f(x: Int) -> Float { 0 }\n";
  Variant declaration{
      .kind = Kind::WrongAccept,
      .sources = {{"case.swift", "import _Differentiation" + illegal}},
      .commands = {{"swift-frontend", "-typecheck", "-diagnostic-style", "llvm",
                    "-debug-diagnostic-names", "case.swift"}},
      .expected = "rejected with diff_params_clause_no_inferred_parameters (rule a)"};
  add("rejected", finding, declaration, "PASS");
  declaration.kind = Kind::Crash;
  add("no-crash", finding, declaration, "PASS");
  declaration.kind = Kind::WrongAnswer;
  declaration.observed = "rejected with diff_params_clause_no_inferred_parameters, other_error";
  declaration.output =
      "a: error: b [diff_params_clause_no_inferred_parameters]\na: error: c [other_error]\n";
  add("diagnosed", finding, declaration, "PASS");
  declaration.kind = Kind::WrongAccept;
  declaration.sources[0].text = "import _Diferentiation" + illegal;
  add("misspelt", finding, declaration, "FAIL");
  for (const auto& [name, registration] :
       {std::pair("derivative",
                  "@derivative(of: f) func dWrong(x: Float) -> (value: Float, pullback: () -> "
                  "Float) { fatalError() }"),
        {"transpose", "@transpose(of: f, wrt: 0) func tWrong(v: Float) -> Double { 0 }"}}) {
    Variant nearMiss = declaration;
    nearMiss.check = checks::Check::DerivativeTypes;
    nearMiss.expected = "rejected";
    nearMiss.sources[0].text = fmt::format(
        "import _Differentiation\nfunc f(x: Float) -> Float {{ x }}\n{}\n", registration);
    add(name, finding, nearMiss, "PASS");
  }
  declaration.kind = Kind::Hang;
  declaration.expected = "accepted";
  declaration.sources[0].text = "\xEF\xBB\xBF#!/usr/bin/swift\r\nlet a = 1\r\n";
  add("ends", finding, declaration, "PASS");
  expectVerdicts();
}

TEST_F(ExportOnSwift, HasTheWholeVersionAndAStackWithNames) {
  std::filesystem::create_directories(desk.path() / "x/variants");
  const Variant crash{
      .kind = Kind::Crash,
      .version = version(),
      .sources = {{"a.swift", ""}},
      .commands = {{"swift-frontend", "-typecheck", "-debug-crash-after-parse", "a.swift"}}};
  saveFinding({.id = "x", .variants = {crash}}, desk.path() / "x");
  const std::string issue = desk.run({"export", "x", "--issue"}).out;
  EXPECT_TRUE(mentions(issue, swift::trimmed(desk.start(folder / "swiftc", {"-version"}).out)))
      << issue;
  EXPECT_TRUE(mentions(issue, "### Stack dump")) << issue;
  // A build without symbols has no names to give.
  const std::string own =
      desk.start(folder / "swift-frontend", {"-typecheck", "-debug-crash-immediately"}).err;
  EXPECT_EQ(mentions(issue, "performFrontend"), mentions(own, "performFrontend")) << issue;
}

TEST(Export, WritesAnIssueInUpstreamsFormAndATestThatNeedsNoEditOnceItIsFixed) {
  const testing::Desk desk;
  const Variant crash{
      .kind = Kind::Crash,
      .version = "6.2.3",
      .sources = {{"case.swift", "f()\n"}},
      .commands = {{"swift-frontend", "-emit-sil", "case.swift"}},
      .output = "a: b: f: Assertion `x' failed.\nStack dump:\n0.\tProgram arguments\n",
      .compiler = "Swift version 6.2.3\nTarget: t"};
  saveFinding({.id = "x",
               .title = "'@differentiable' in an 'inout Int' isn't read",
               .versions = {{"6.2.3", true}},
               .variants = {crash},
               .cause = "Its cause.",
               .workaround = "Its workaround.",
               .upstreamSearched = "2026-01-02"},
              desk.path() / "x");
  const std::string test = desk.run({"export", "x", "--lit"}).out;
  EXPECT_TRUE(
      mentions(test, "RUN: %target-swift-frontend -emit-sil repro.swift\n// REQUIRES: asserts\n"))
      << test;
  EXPECT_FALSE(mentions(desk.run({"export", "x", "--lit", "--fixed"}).out, "REQUIRES"));

  const std::vector<std::string> save{"export", "x", "--no-toolchain", "--out", "out"};
  EXPECT_EQ(desk.run(save).code, 0);
  EXPECT_EQ(desk.read("out/x.swift"), test);
  const std::string issue = desk.read("out/x.md");
  std::size_t at = 0;
  for (const char* part :
       {"# [AutoDiff] `@differentiable` in an `inout Int` isn't read\n", "### Description",
        "### Reproduction", "swift-frontend -emit-sil", "### Stack dump", "### Expected behavior",
        "### Environment", "Target: t", "Swift 6.2.3: has the bug", "### Additional information",
        "Its cause.", "Its workaround.", "No report found on 2026-01-02"}) {
    ASSERT_NE(at = issue.find(part, at), std::string::npos) << part << " is not in its place in\n"
                                                            << issue;
  }
  desk.write("out/x.md", "edited");
  EXPECT_EQ(desk.run(save).code, 2);
  EXPECT_EQ(desk.read("out/x.md"), "edited");
  EXPECT_EQ(desk.run({"export", "absent"}).code, 2);

  desk.write("x/repro.swift",
             "\xEF\xBB\xBF// swiftc -O repro.swift\r\n// Expected output: 1\r\n\r\ng()\r\n");
  EXPECT_TRUE(desk.run({"export", "x", "--lit"})
                  .out.ends_with("// CHECK: 1\n// CHECK-NOT: {{.}}\n\n//--- repro.swift\ng()\n"));
  desk.write("x/repro.swift", "// Mine\n\n// swiftc -O repro.swift\ng()\n");
  EXPECT_TRUE(
      mentions(desk.run({"export", "x", "--lit"}).out, "%target-build-swift -O repro.swift"));
  desk.write("x/repro.swift", "// swiftc repro.swift\n// Expected outptu: 1\n");
  EXPECT_TRUE(mentions(desk.run({"export", "x", "--lit"}).err, "x/repro.swift:2: "));
  desk.write("x/repro.swift", "h()\n");
  EXPECT_TRUE(desk.run({"export", "x", "--lit"}).out.ends_with("//--- repro.swift\nh()\n"));
  desk.write("x/repro.swift", "// swiftc repro.swift && rm a\n");
  EXPECT_TRUE(mentions(desk.run({"export", "x", "--lit"}).err, "x/repro.swift: 'rm' is no tool"));
}

TEST(Export, KeepsTextFromBecomingMarkup) {
  EXPECT_EQ(markdownText("'@derivative' in <b>\n#1 [x](y) a`b"),
            "`@derivative` in `<b>` `#1` `[x](y)` `` a`b ``");
  EXPECT_EQ(markdownText("With -O, a class's 'wrt: (x, y)' (in `f(x:)`): \"no @a\"."),
            "With `-O`, a class's `wrt: (x, y)` (in `f(x:)`): \"no `@a`\".");
  EXPECT_EQ(markdownBlock("```\n\x1b[0m", "text"), "````text\n```\n\uFFFD[0m\n````\n");
}

}  // namespace
}  // namespace wrtcheck::harness
