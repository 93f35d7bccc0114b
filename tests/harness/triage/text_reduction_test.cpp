#include <fmt/format.h>
#include <gtest/gtest.h>

#include <set>

#include "harness/io/files.h"
#include "harness/subjects/text/search/names.h"
#include "harness/subjects/text/search/search.h"
#include "oracles/swift/text.h"

namespace wrtcheck::reduction {
namespace {

std::string surroundings() {
  return harness::readFile(WRTCHECK_SOURCE_DIR "/corpus/reports/surroundings.swift");
}

Test mentioning(const std::vector<std::string>& parts) {
  return [parts](const std::string& text) {
    return std::all_of(parts.begin(), parts.end(),
                       [&](const std::string& part) { return swift::mentions(text, part); });
  };
}

// As a compiler would, it refuses the errors with which the search tries out a test.
Test strict(const Test& test) {
  return [test](const std::string& text) {
    return !swift::mentions(text, "undeclaredName") && test(text);
  };
}

std::vector<std::string> unitsOf(const std::string& text) {
  const Draft draft = draftOf(text);
  const Outline outline(draft);
  std::vector<std::string> keywords;
  for (const Unit& unit : outline.units()) keywords.push_back(outline[unit.keyword].text);
  return keywords;
}

TEST(Drafts, GiveBackTheirTextExactly) {
  for (const std::string& text : {surroundings(), std::string(),
                                  std::string("\xEF\xBB\xBFlet a = \"x\\(b)\" /* c */\r\n// d"),
                                  std::string("let a = \"open\n'\xFF\0)", 17)}) {
    EXPECT_EQ(textOf(draftOf(text)), text);
  }
}

TEST(Outlines, FindStatementsByLinesAndBrackets) {
  using Words = std::vector<std::string>;
  EXPECT_EQ(unitsOf("@a(b)\npublic func f()\n  -> Int\n{ g(); h() }"), (Words{"func", "g", "h"}));
  EXPECT_EQ(unitsOf("a +\n b\n  .c\n  * d\n-e"), (Words{"a", "-"}));
  EXPECT_EQ(unitsOf("if a { b }\nelse { c }\nvar d: Int? { get { e } set {} }"),
            (Words{"if", "b", "c", "var", "get", "e", "set"}));
  EXPECT_EQ(unitsOf("switch a {\ncase 1: b\n c\ndefault:\n d }"),
            (Words{"switch", "case", "b", "c", "default", "d"}));
  EXPECT_EQ(unitsOf("#if A\nb\n#else\nc { x, y in d }\n#endif\ne"),
            (Words{"#if", "b", "c", "d", "e"}));
}

TEST(TextReduction, KeepsWhatIsUsedAndItsLayout) {
  const std::string text = surroundings() +
                           "func helper(_ a: Float, _ b: Float) -> Float { a }\n"
                           "struct Holder {\n\n      var unused = 1 // why\n"
                           "      func culprit() {\n let t = 2\n helper(4, 5) }\n}\n";
  EXPECT_EQ(
      reduceText(text,
                 strict(mentioning({"struct Holder", "func culprit", "helper(4", "func helper"}))),
      "func helper(_: Float) {}\nstruct Holder {\n  func culprit() { helper(4) }\n}\n");
}

TEST(TextReduction, FindsTwoDeclarationsAmongThousandsInFewRunsAndNoneTwice) {
  std::string text;
  for (int i = 0; i < 2000; ++i) text += "func f" + std::to_string(i) + "() { print(1) }\n";
  std::multiset<std::string> seen;
  const reduction::Test wanted = strict(mentioning({"func f7()", "func f1234()"}));
  const std::string result = reduceText(text, [&](const std::string& candidate) {
    EXPECT_EQ(seen.count(candidate), 0U);
    seen.insert(candidate);
    return wanted(candidate);
  });
  EXPECT_EQ(result, "func f7() {}\nfunc f1234() {}\n");
  EXPECT_LT(seen.size(), 40U);
}

TEST(TextReduction, ShortensAChainOfVariables) {
  std::string text = "func f(v0: Float) -> Float {\n";
  for (int i = 1; i <= 100; ++i) {
    text += "  let v" + std::to_string(i) + " = v" + std::to_string(i - 1) + " * 2\n";
  }
  const std::string result = reduceText(text + "  return bad(v100)\n}\n",
                                        strict(mentioning({"func f(v0: Float)", "bad(v"})));
  EXPECT_EQ(result, "func f(v0: Float) { bad(v0) }\n");
}

TEST(TextReduction, FlattensTypesAndReturnsEarly) {
  const std::string text =
      "enum Outer {\n  struct State { var speed: Double }\n}\nextension Outer {\n"
      "  func go(start: State) -> Double {\n    var v = start.speed\n    v = bad(v)\n    return "
      "v\n  }\n}\n";
  // The parameter has to reach the result through the call.
  const auto test = [](const std::string& candidate) {
    const bool direct = mentioning({"(start: Double) -> Double", "bad(start)"})(candidate);
    const bool viaV = (mentioning({"speed: Double", "v = start.speed"})(candidate) ||
                       mentioning({"start: Double", "v = start\n"})(candidate)) &&
                      (mentioning({"v = bad(v)", "return v"})(candidate) ||
                       mentioning({"return bad(v)"})(candidate));
    return (direct || viaV) && mentioning({"func go(start", "-> Double"})(candidate);
  };
  EXPECT_EQ(reduceText(text, strict(test)), "func go(start: Double) -> Double { bad(start) }\n");
}

TEST(TextReduction, ReducesTextThatIsNoSwift) {
  for (const std::string& noise :
       {std::string("\"open ) ] { '\xFF\n"), std::string(5000, '('), std::string("#if\n}}")}) {
    EXPECT_EQ(reduceText(fmt::format("{0} a needle b {0}", noise), mentioning({"needle"})),
              "needle\n");
  }
}

TEST(TextReduction, KeepsACommentThatTheTestNeeds) {
  EXPECT_EQ(reduceText("// one\nlet a = 1\n// two\nf()\n// three\n", mentioning({"// two", "f"})),
            "\n// two\nf\n");
}

TEST(TextReduction, GivesOneResultForAnyNumberOfJobs) {
  const reduction::Test test =
      strict(mentioning({"stretch * stretch", "remaining -=", "rectify("}));
  EXPECT_EQ(reduceText(surroundings(), test, {.jobs = 1}),
            reduceText(surroundings(), test, {.jobs = 7}));
}

// Whatever the test accepts, the passes have to cope with.
TEST(TextReduction, EndsOnAnArbitraryTest) {
  const std::string text = surroundings();
  for (std::uint64_t salt = 0; salt < 6; ++salt) {
    const auto test = [&](const std::string& candidate) {
      return candidate.size() > 40 * salt && (swift::stableHash(candidate) / 8 + salt) % 4 == 0;
    };
    const std::string result = reduceText(text.substr(salt * 7), test);
    EXPECT_TRUE(test(result));
    EXPECT_LT(result.size(), text.size() / 4);
  }
}

}  // namespace
}  // namespace wrtcheck::reduction
