#include <gtest/gtest.h>

#include "oracles/swift/process.h"
#include "oracles/swift/scratch.h"

namespace wrtcheck::harness {
namespace {

swift::ProcessResult runDemangle(std::vector<std::string> arguments, std::string_view input = "") {
  const swift::ScratchFolder folder;
  folder.write("input", input);
  arguments.insert(arguments.begin(), "demangle");
  const swift::StopFlag stop{false};
  return swift::runProcess({.program = WRTCHECK_PROGRAM,
                            .arguments = arguments,
                            .limits = {.time = swift::Seconds(60)},
                            .input = folder.path() / "input"},
                           stop);
}

TEST(Demangle, TakesArgumentsOrFiltersItsInput) {
  const auto given = runDemangle({"$sS2fYjrcD", "1m1fyS2fFWJrSpSr", "--remangle"});
  EXPECT_EQ(given.out, "$sS2fYjrcD\n1m1fyS2fFWJrSpSr\n");
  EXPECT_TRUE(succeeded(given));
  const auto filtered = runDemangle({}, "0010 T $sSfN\n\nno symbol\n$sS2fYjrcD");
  EXPECT_EQ(filtered.out,
            "0010 T type metadata for Swift.Float\n\nno symbol\n"
            "@differentiable(reverse) (Swift.Float) -> Swift.Float\n");
  EXPECT_TRUE(succeeded(filtered));
  EXPECT_EQ(runDemangle({"--tree", "$s1m"}).out,
            "Demangling for $s1m\nkind=Global\n  kind=Identifier, text=\"m\"\n\n");
}

TEST(Demangle, TakesEachSpellingOfAPrefixThatSwiftDemangleDoes) {
  for (const char* prefix : {"s", "S", "e", "$S", "$e", "_$s", "__$s"}) {
    const auto result = runDemangle({prefix + std::string("1m1fyyF")});
    EXPECT_EQ(result.out, "m.f() -> ()\n") << prefix;
    EXPECT_TRUE(succeeded(result)) << prefix;
  }
  EXPECT_EQ(runDemangle({"--remangle", "s1m1fyyF", "_$S1m1fyyF", "s1fyS2fFWJrSpSr"}).out,
            "$s1m1fyyF\n_$S1m1fyyF\ns1fyS2fFWJrSpSr\n");
}

TEST(Demangle, EchoesWhatItCannotReadAndSaysWhy) {
  const auto malformed = runDemangle({}, "$sSfN\n$sS2fXFD\n$sSiD\n");
  EXPECT_EQ(malformed.out, "type metadata for Swift.Float\n$sS2fXFD\nSwift.Int\n");
  EXPECT_EQ(malformed.err,
            "wrtcheck: <stdin>:2: '$sS2fXFD' is malformed: unknown operator at offset 5\n");
  EXPECT_EQ(malformed.code, 2);
  const auto unsupported = runDemangle({"$sSiz_XxD"});
  EXPECT_EQ(unsupported.out, "$sSiz_XxD\n");
  EXPECT_NE(unsupported.err.find("outside the supported subset"), std::string::npos);
  EXPECT_EQ(unsupported.code, 3);
  const auto huge = runDemangle({}, "$s" + std::string(200'000, 'x'));
  EXPECT_NE(huge.err.find("limit of 64 KiB"), std::string::npos);
  EXPECT_LT(huge.err.size(), 300);
  EXPECT_EQ(huge.code, 2);
}

}  // namespace
}  // namespace wrtcheck::harness
