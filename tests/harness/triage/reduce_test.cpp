#include <algorithm>

#include "harness/findings/store.h"
#include "harness/io/files.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"
#include "tests/harness/triage/desk.h"

namespace wrtcheck::harness {
namespace {

std::string amongOtherCode(const std::string& text) {
  return "import _Differentiation\n" +
         readFile(WRTCHECK_SOURCE_DIR "/corpus/reports/surroundings.swift") + text;
}

// With a compiler that does `behaviour`, and otherwise accepts anything.
testing::Desk& withCompiler(testing::Desk& desk, const std::string& behaviour) {
  desk.writeScript(
      "swift-frontend",
      "[ \"$1\" = -version ] && echo Swift version 9.9 && exit\n"
      "die() { echo \"f: a.cpp:1: void g(): Assertion \\`$1' failed.\" >&2; exit 134; }\n" +
          behaviour + "\nexit 0");
  return desk;
}

TEST(Reduce, FindsTheFlagsAndStaysOnTheFault) {
  testing::Desk desk;
  const std::string text = amongOtherCode("func alpha() {}\nfunc beta() {}\nfunc third() {}\n");
  desk.write("my file.txt", text);
  withCompiler(desk,
               "case \"$*\" in *' -O '*) ;; *) exit 0;; esac\n"
               "grep -q undeclaredName case.swift && exit 1\n"
               "grep -q alpha case.swift && grep -q beta case.swift && die one\n"
               "grep -q beta case.swift && die two");
  const auto result = desk.run({"reduce", "my file.txt", "--toolchain", "."});
  EXPECT_EQ(result.code, 0) << result.err;
  EXPECT_EQ(result.out, "func alpha() {}\nfunc beta() {}\n");
  EXPECT_TRUE(swift::mentions(result.err, "swift-frontend -c -O")) << result.err;
  EXPECT_EQ(desk.read("my file.txt"), text);
}

TEST(Reduce, SaysWhenAFileDoesNotFailOrIsFlaky) {
  testing::Desk desk;
  desk.write("a.swift", "func f() {}\n");
  const auto healthy = withCompiler(desk, "").run(
      {"reduce", "a.swift", "--toolchain", ".", "-o", "b.swift", "--", "-c"});
  EXPECT_EQ(healthy.code, 2);
  EXPECT_TRUE(swift::mentions(healthy.err, "does not fail")) << healthy.err;

  const auto rejected = withCompiler(desk, "echo 'a.swift:1:1: error: no' >&2; exit 1")
                            .run({"reduce", "a.swift", "--toolchain", ".", "--", "-O"});
  EXPECT_EQ(rejected.code, 2);
  EXPECT_TRUE(swift::mentions(rejected.err, "rejects it:\n  a.swift:1:1: error: no"))
      << rejected.err;

  const std::string mark = (desk.path() / "mark").string();
  withCompiler(desk, "rm " + mark + " && die x\ntouch " + mark);
  const auto flaky =
      desk.run({"reduce", "a.swift", "--toolchain", ".", "-o", "b.swift", "--", "-c"});
  EXPECT_EQ(flaky.code, 3);
  EXPECT_TRUE(swift::mentions(flaky.err, "only sometimes")) << flaky.err;
  EXPECT_FALSE(std::filesystem::exists(desk.path() / "b.swift"));
}

TEST(Reduce, ReducesAHang) {
  testing::Desk desk;
  desk.write("a.swift", "func f() {}\nfunc slow() {}\n");
  withCompiler(desk, "grep -q undeclaredName a.swift && exit 1\ngrep -q slow a.swift && sleep 60");
  EXPECT_EQ(desk.run({"reduce", "a.swift", "--toolchain", ".", "--timeout", "1s"}).out,
            "func slow() {}\n");
}

TEST(Reduce, TakesAScriptAndLeavesTheBestSoFarWhenInterrupted) {
  testing::Desk desk;
  desk.write("a.swift", amongOtherCode(""));
  desk.writeScript("test.sh", "grep -q stiffness a.swift");
  EXPECT_EQ(desk.run({"reduce", "a.swift", "--test", "test.sh"}).out, "stiffness\n");

  desk.writeScript("test.sh",
                   "grep -q stiffness a.swift || exit 1\n"
                   "[ $(wc -l < a.swift) -gt 3 ] || { kill -INT $PPID; sleep 60; }");
  const auto result = desk.run({"reduce", "a.swift", "--test", "test.sh", "-o", "b.swift"});
  EXPECT_EQ(result.code, 3);
  EXPECT_TRUE(swift::mentions(result.err, "Interrupted")) << result.err;
  EXPECT_TRUE(swift::mentions(desk.read("b.swift"), "stiffness"));
  EXPECT_LT(desk.read("b.swift").size(), desk.read("a.swift").size() / 4);
}

TEST(Reduce, NamesTheCauseOfBadInput) {
  const testing::Desk desk;
  desk.write("a.swift", "f()\n");
  std::filesystem::create_symlink("a.swift", desk.path() / "link.swift");
  desk.writeScript("yes.sh", "true");
  desk.writeScript("no.sh", "false");
  const std::vector<std::pair<std::vector<std::string>, std::string>> table{
      {{"reduce", "absent.swift"}, "absent.swift"},
      {{"reduce", "a.swift", "-o", "link.swift"}, "never changed"},
      {{"reduce", "a.swift", "-o", "."}, "no regular file"},
      {{"reduce", "a.swift", "-o", "absent/b.swift"}, "cannot write"},
      {{"reduce", "a.swift", "--test", "a.swift"}, "not executable"},
      {{"reduce", "a.swift", "--test", "yes.sh"}, "even for an empty file"},
      {{"reduce", "a.swift", "--test", "no.sh"}, "does not fail"},
      {{"reduce", "a.swift", "--test", "no.sh", "--", "-c"}, "contradict"},
      {{"reduce", "a.swift", "--configuration", "debug"}, "for a package"},
      {{"reduce", "a.swift", "link.swift"}, "one file"}};
  for (const auto& [arguments, cause] : table) {
    const swift::ProcessResult result = desk.run(arguments);
    EXPECT_EQ(result.code, 2) << cause;
    EXPECT_TRUE(swift::mentions(result.err, cause)) << result.err;
  }
}

using ReduceOnSwift = testing::RealSwift;

TEST_F(ReduceOnSwift, DigsOutAProgramThatDies) {
  const testing::Desk desk;
  desk.write("a.swift",
             "func twice(_ x: Int) -> Int { x * 2 }\nlet list = "
             "[Int]()\nprint(twice(1))\nprint(list[0])\n");
  const auto result = desk.run({"reduce", "a.swift"});
  EXPECT_TRUE(swift::mentions(result.err, "Index out of range")) << result.err;
  EXPECT_EQ(result.out, "[Int]()[0]\n");
}

TEST_F(ReduceOnSwift, DigsOutADisagreementWithTheModel) {
  const testing::Desk desk;
  // A compiler that has forgotten one rule.
  desk.writeScript(
      "swift-frontend",
      "for a; do case $a in *.swift) sed -i 's/wrt: count/wrt: scale/' $a;; esac; done\n"
      "exec \"$REAL_FRONTEND\" \"$@\"");
  desk.write(
      "a.swift",
      "import _Differentiation\nstruct S { var a = 1 }\n@differentiable(reverse, wrt: count)\n"
      "public func f(scale: Float, count: Int, s: Bool) -> Float { scale * 2 }\n");
  const auto result = desk.run({"reduce", "a.swift", "--toolchain", "."});
  EXPECT_TRUE(swift::mentions(result.err, "wrong-accept")) << result.err;
  EXPECT_TRUE(swift::mentions(result.out, "func f(scale: Float, count: Int) -> Float { scale }"))
      << result.out;
  EXPECT_FALSE(swift::mentions(result.out, "struct"));
}

TEST_F(ReduceOnSwift, SaysWhatToDoAboutAKnownBug) {
  const testing::Desk own;
  const Finding entry =
      loadNamedFinding("conditional-hole", WRTCHECK_SOURCE_DIR "/corpus/findings");
  own.write("a.swift",
            "import _Differentiation\nfunc f(g: @differentiable(reverse) (Float) -> Int?) {}\n");
  const swift::ProcessResult result = own.run({"reduce", "a.swift"});
  if (result.code == 2) GTEST_SKIP() << "this Swift does not have that bug";
  EXPECT_TRUE(swift::mentions(result.err, "It is the known bug conditional-hole")) << result.err;
  EXPECT_TRUE(swift::mentions(result.err, entry.cause.value_or("?"))) << result.err;
}

TEST(Reduce, KeepsWhatACompilerThatCrashesWouldNotGetToRefuse) {
  testing::Desk desk;
  withCompiler(desk,
               "grep -q @differentiable a.swift && grep -q 'let bad' a.swift &&\n"
               "  grep -q -e '-> Float' a.swift && die one");
  desk.write("a.swift",
             "import _Differentiation\n"
             "@differentiable(reverse) func f(_ x: Float, _ n: Int) -> Float {\n"
             "  let bad: Float = x * 2\n  if n > 0 { return bad }\n  return x\n}\n");
  const std::string result = desk.run({"reduce", "a.swift", "--toolchain", "."}).out;
  for (const char* kept : {"@differentiable(reverse)", "let bad = ", "return "})
    EXPECT_TRUE(swift::mentions(result, kept)) << result;
  EXPECT_FALSE(swift::mentions(result, "if n")) << result;
}

class ReducePackage : public testing::RealSwift {
 protected:
  // Two modules, of which the second has two files. One of those is given.
  swift::ProcessResult reduce(const std::string& features) const {
    for (const char* place : {"my kit/Sources/Base", "my kit/Sources/Model", "bin"})
      std::filesystem::create_directories(desk.path() / place);
    desk.write("my kit/Package.swift",
               "// swift-tools-version:5.9\nimport PackageDescription\n"
               "let package = Package(name: \"Kit\", targets: [.target(name: \"Base\"),\n"
               "  .target(name: \"Model\", dependencies: [\"Base\"])])\n");
    desk.write("my kit/Sources/Base/Body.swift",
               "import _Differentiation\n"
               "public struct Body: Differentiable {\n  @noDerivative public var radius: Float\n"
               "  public var mass: Float\n}\npublic func unrelated() -> Int { 3 }\n");
    desk.write("my kit/Sources/Model/Other file.swift",
               "\xEF\xBB\xBF"
               "import Base\r\nprivate func same() -> Int { Base.unrelated() }\r\n");
    desk.write("my kit/Sources/Model/Features.swift", features);
    return desk.run({"reduce", "my kit", "-o", "small.swift", "--configuration", "debug"});
  }

  testing::Desk desk;
};

TEST_F(ReducePackage, GivesOneFileThatCrashesAlone) {
  if (swift::openToolchain(folder, testing::patience, stop).version != "6.3.1")
    GTEST_SKIP() << "the crash is one of Swift 6.3.1";
  const swift::ProcessResult result = reduce(
      "import _Differentiation\nimport Base\nprivate func same() -> Int { 4 }\n"
      "@differentiable(reverse) func features(_ s: Float, _ body: Body) -> [Float] {\n"
      "  var b = body\n  b.mass = s\n  return [b.radius, s]\n}\n");
  ASSERT_EQ(result.code, 0) << result.err;
  const std::string small = desk.read("small.swift");
  EXPECT_LE(std::ranges::count(small, '\n'), 15) << small;
  EXPECT_TRUE(swift::mentions(small, "@differentiable(reverse)")) << small;
  EXPECT_EQ(fateOf(desk.start(folder / "swift-frontend", {"-c", "small.swift"})),
            swift::Fate::Crashed)
      << small;
  EXPECT_FALSE(std::filesystem::exists(desk.path() / "my kit/.build"));
}

TEST_F(ReducePackage, SaysWhenTheBuildMerelyFails) {
  const swift::ProcessResult result = reduce("let x: Int = \"text\"\n");
  EXPECT_EQ(result.code, 2);
  EXPECT_TRUE(swift::mentions(result.err, "my kit/Sources/Model/Features.swift:1:")) << result.err;
}

}  // namespace
}  // namespace wrtcheck::harness
