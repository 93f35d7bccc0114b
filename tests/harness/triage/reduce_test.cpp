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
  EXPECT_TRUE(swift::mentions(result.out, "func f(scale: Float, count: Int) -> Float {}"))
      << result.out;
  EXPECT_FALSE(swift::mentions(result.out, "struct"));
}

}  // namespace
}  // namespace wrtcheck::harness
