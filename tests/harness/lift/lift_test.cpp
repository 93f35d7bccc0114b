#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "generators/program/grammar/programs.h"
#include "harness/findings/store.h"
#include "harness/package/lift/attribution.h"
#include "harness/package/lift/lift.h"
#include "harness/subjects/program/program_case.h"
#include "model/program/print/print.h"
#include "model/program/validity.h"
#include "oracles/reference/evaluator/evaluator.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::lift {
namespace {

const std::filesystem::path project = WRTCHECK_SOURCE_DIR;

// A declaration that has `// name: words` above it.
struct Labelled {
  Request request;
  std::vector<std::string> words{};
};

std::vector<Labelled> labelledIn(const std::string& file) {
  std::stringstream text;
  text << std::ifstream(project / "tests/harness/lift" / file).rdbuf();
  std::vector<Labelled> found;
  std::size_t number = 1;
  for (std::string line; std::getline(text, line); ++number) {
    std::istringstream words(line);
    std::string slashes;
    std::string name;
    if (!(words >> slashes >> name) || slashes != "//" || !name.ends_with(':')) continue;
    name.pop_back();
    found.push_back({{{{file, text.str()}}, file, number + 1, name}});
    for (std::string word; words >> word;) found.back().words.push_back(word);
  }
  return found;
}

Request requestFor(const std::string& text) {
  return {{{"main.swift", text}}, "main.swift", 1, "f"};
}

std::string refusalOf(const Request& request) {
  try {
    static_cast<void>(lift(request));
  } catch (const CannotLift& cause) {
    return cause.what();
  }
  return "lifted";
}

std::vector<harness::Finding> knownList() {
  return harness::loadFindings(project / "corpus/findings");
}

TEST(Lift, KeepsTheConstructsOfOrdinaryCode) {
  const std::vector<Labelled> all = labelledIn("ordinary.swift");
  ASSERT_GT(all.size(), 10U);
  for (const auto& [request, features] : all) {
    SCOPED_TRACE(request.name);
    const program::Program first = lift(request).at(0);
    const std::set<std::string> kept = validate(first).names();
    for (const std::string& feature : features) EXPECT_TRUE(kept.contains(feature)) << feature;
    const std::vector<double> partials = reference::evaluate(first).partials;
    EXPECT_LT(std::ranges::count(partials, 0), std::ssize(partials));
  }
}

TEST(Lift, PrintsCodeOfTheSameShape) {
  const std::string text =
      "@differentiable(reverse) func f(_ v: Double) -> Double { v * (v > 0 ? v : -v) }";
  EXPECT_EQ(
      print(lift(requestFor(text)).at(0)).library,
      "func f(_ x: Double) -> Double { g(x) }\n"
      "@differentiable(reverse) func g(_ x: Double) -> Double { x * ((0.0 < x) ? x : -x) }\n");
  EXPECT_EQ(print(lift(requestFor("\xEF\xBB\xBF" + text + "\r\n")).at(0)).library,
            print(lift(requestFor(text)).at(0)).library);
}

TEST(Lift, FindsInputsForEachBranch) {
  std::set<double> slopes;
  for (const program::Program& each : lift(requestFor(R"(func f(_ x: Double, mode: Int?) -> Double {
      guard let mode else { return x }
      if x < -273.15 { return x + x }
      return mode == 2 ? -x : x + x + x
    })"))) {
    slopes.insert(reference::evaluate(each).partials.at(0));
  }
  EXPECT_EQ(slopes, (std::set<double>{-1, 1, 2, 3}));
}

TEST(Lift, MakesLongProductsExact) {
  EXPECT_EQ(refusalOf(requestFor(R"(func f(_ x: Float) -> Float {
      var y = x + 0.3
      for _ in 0..<1000 { y = y * y * y * y * y * y / x }
      return y
    })")),
            "lifted");
}

TEST(Lift, SaysWhatItCannotLift) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"func g() {}", "'f', which was not found in main.swift"},
           {"func f(_ x: [Float]) -> Float { x[1..<3][1] }", "a slice of an array (in 'f')"},
           {"func f(_ x: Float) -> Float { x + }", "not understood: main.swift:1:"},
           {"func f(_ x: Float) -> Float { fatalError() }", "a body returns"},
           {"func f(_ x: Float) -> Float { if 1 < 2 { fatalError() }; return x }",
            "no exact answer"},
           {"let a = b\nlet b = a\nfunc f(_ x: Float) -> Float { x * a }", "so much code"},
           {"func f(_ x: Float) -> Float { " + std::string(300, '(') + "x" + std::string(300, ')') +
                " }",
            "not found"}}) {
    const std::string refusal = refusalOf(requestFor(text));
    EXPECT_NE(refusal.find(cause), std::string::npos) << refusal;
  }
}

// They have constructs that users seldom write. Any exception but CannotLift fails the test.
TEST(Lift, TakesMostGeneratedPrograms) {
  int tried = 0;
  int lifted = 0;
  for (std::uint64_t block = 0; block < 120; ++block) {
    const program::Text text =
        print(generators::generateProgram(3, block * generators::swarmBlock));
    const std::string whole = text.library + text.client;
    if (whole.find("\nfunc f(") == std::string::npos && !whole.starts_with("func f(")) continue;
    ++tried;
    lifted += refusalOf(requestFor(whole)) == "lifted" ? 1 : 0;
  }
  EXPECT_GT(tried, 10);
  EXPECT_GT(lifted, tried * 3 / 4);
}

TEST(Lift, KeepsTheTriggerOfEachKnownWrongGradient) {
  const std::vector<harness::Finding> known = knownList();
  const std::vector<Labelled> all = labelledIn("miscompiled.swift");
  ASSERT_GT(all.size(), 10U);
  for (const auto& [request, ids] : all) {
    SCOPED_TRACE(request.name);
    const harness::Finding* entry = findById(known, ids.at(0));
    ASSERT_NE(entry, nullptr);
    const harness::PlacedCase placed(std::make_shared<harness::ProgramCase>(lift(request).at(0)));
    EXPECT_TRUE(std::ranges::any_of(entry->triggers,
                                    [&](const auto& trigger) { return placed.holds(trigger); }));
  }
}

class LiftedCode : public testing::RealSwift {
 protected:
  // With LIFTED set it takes every declaration, which is too slow for each run.
  static bool isChosen(const Request& request, std::initializer_list<std::string_view> usual) {
    return std::getenv("LIFTED") != nullptr || std::ranges::count(usual, request.name) > 0;
  }
};

TEST_F(LiftedCode, NamesTheKnownBugAndNoneWhereTheGradientIsRight) {
  const swift::Toolchain toolchain = swift::openToolchain(folder, testing::patience, stop);
  const std::vector<harness::Finding> known = knownList();
  harness::KnownBugFinder finder(toolchain, known, {testing::patience, stop});
  for (const auto& [request, ids] : labelledIn("miscompiled.swift")) {
    if (toolchain.version != "6.3.1" || !isChosen(request, {"drag", "cost", "accrue"})) continue;
    const harness::Finding* entry = knownBugOf(lift(request), finder);
    EXPECT_TRUE(entry != nullptr && answersTo(*entry, ids.at(0)))
        << request.name << ": " << (entry != nullptr ? entry->id : "none");
  }
  // It has the trigger of ternary-reuse, on a path that is never taken.
  EXPECT_EQ(knownBugOf(lift(requestFor("func f(_ x: Float) -> Float { x * (x * x < 0 ? x : 2) }")),
                       finder),
            nullptr);
}

}  // namespace
}  // namespace wrtcheck::lift
