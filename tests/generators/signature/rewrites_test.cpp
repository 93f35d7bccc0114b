#include "generators/signature/rewrites/rewrites.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "generators/pattern.h"
#include "generators/signature/seeded.h"
#include "model/syntax/parser.h"
#include "model/syntax/printer.h"
#include "oracles/reference/checker.h"

namespace wrtcheck::generators {
namespace {

ast::Case caseOf(const std::string& source) {
  return syntax::parse("import _Differentiation\nfunc stub<R>() -> R { fatalError() }\n" + source);
}

std::ptrdiff_t countMatches(const std::string& source, const Pattern& pattern) {
  return std::ranges::count_if(placesOf(caseOf(source)),
                               [&](const Place& each) { return matches(pattern, each.facts); });
}

bool isLegal(const ast::Case& program) {
  return legality(reference::check(ast::Subject(program))) == ast::Legality::Legal;
}

TEST(SignaturePlaces, KeepTheFactsOfOneParameterTogether) {
  const std::string source =
      "@differentiable(reverse, wrt: y) func f(x: inout Int, y: (Float, Int?), z: Float) {}";
  EXPECT_EQ(countMatches(source, {"attribute", "parameter:inout", "wrt:type:tuple"}), 1);
  EXPECT_EQ(countMatches(source, {"parameter", "inout", "type:tuple"}), 0);
  EXPECT_EQ(countMatches(source, {"parameter", "wrt"}), 1);
  EXPECT_EQ(
      countMatches(source, {"wrt", "type:mixed-tuple", "type:plain-element:unmet-conditions"}), 1);
}

TEST(SignaturePlaces, SeeThroughAliasesAndUnderTheAttributesClause) {
  EXPECT_EQ(countMatches("typealias A = [Float]\n@differentiable(reverse) func f(x: A) -> A { x }",
                         {"attribute", "wrt:type:Array", "result:tangent"}),
            1);
  const std::string generic =
      "@differentiable(reverse where T: Differentiable)\n@differentiable(reverse)\n"
      "func f<T>(x: T) -> Float { 1 }";
  EXPECT_EQ(countMatches(generic, {"attribute", "where:Differentiable", "wrt:type:generic"}), 1);
  EXPECT_EQ(countMatches(generic, {"attribute", "!where", "wrt:nothing"}), 1);
}

TEST(SignaturePlaces, RelateADeclarationToWhatItStandsFor) {
  const std::string source =
      "protocol P: Differentiable { @differentiable(reverse) mutating func f() -> Float }\n"
      "class A: P { func f() -> Float { 1 } }\nclass B: A {}\n"
      "class C: B { override func f() -> Float { 2 } }\n"
      "func g(h: [(Float) -> Float]) -> [@differentiable(reverse) (Float) -> Float] { h }";
  EXPECT_EQ(countMatches(source, {"witness", "in:class", "requirement:mutating", "!covers-wrt"}),
            1);
  EXPECT_EQ(countMatches(source, {"overriding", "skips-a-class"}), 1);
  EXPECT_EQ(countMatches(source, {"conversion", "to:Array", "changes-differentiability"}), 1);
  EXPECT_EQ(countMatches(source, {"function-type", "parent:Array"}), 2);
}

TEST(SignaturePlaces, AreOfOneSortEach) {
  const Facts sorts{"declaration", "attribute", "parameter", "function-type",
                    "conversion",  "witness",   "overriding"};
  Facts seen;
  for (std::uint64_t i = 0; i < 300; ++i) {
    for (const Place& place : placesOf(generate(1, i))) {
      ASSERT_TRUE(std::ranges::includes(place.facts, place.core));
      const auto isOwn = [&](const std::string& sort) { return place.facts.contains(sort); };
      ASSERT_EQ(std::ranges::count_if(sorts, isOwn), 1) << i;
      seen.insert(*std::ranges::find_if(sorts, isOwn));
    }
  }
  EXPECT_EQ(seen, sorts);
}

struct Example {
  std::string_view rewrite;
  std::string before;
  std::string after;  // Empty if it applies nowhere.
};

std::vector<Example> examples() {
  const std::string marked = "@differentiable(reverse)\n";
  const std::string vjp = "-> (value: Float, pullback: (Float) -> Float) { return stub() }";
  const std::string mutating =
      "protocol P: Differentiable { " + marked + "mutating func f() -> Float }\n";
  const std::string requirement = "protocol P { " + marked + "func f(x: Float) -> Float }\n";
  const std::string method =
      "struct S { func f(x: inout Float, _ y: Float) {} }\n"
      "func g(s: S) -> @differentiable(reverse) (inout Float, Float) -> Void ";
  return {
      {"name-parameter", "func f(x: Int, a _: Float) {}", "func f(x: Int, a y: Float) {}"},
      {"unqualify-original",
       "extension Float { func f() -> Float { 1 }\n@derivative(of: Float.f) func g() " + vjp + "}",
       "extension Float { func f() -> Float { 1 }\n@derivative(of: f) func g() " + vjp + "}"},
      {"unqualify-original",
       "struct S { func f() {} }\nextension Float { @derivative(of: S.f) func g() " + vjp + "}",
       ""},
      {"spell-out-setter", "var p: Float { get { 1 } _modify { fatalError() } }",
       "var p: Float { get { 1 } _modify { fatalError() } set { return stub() } }"},
      {"spell-out-setter", "var p: Float { get { 1 } _modify { yield &q } }", ""},
      {"restate-attribute", requirement + "struct S: P { func f(x y: Float) -> Float { y } }",
       requirement +
           "struct S: P { @differentiable(reverse, wrt: y) func f(x y: Float) -> Float { y } }"},
      {"match-mutating", mutating + "struct S: P { func f() -> Float { 1 } }",
       mutating + "struct S: P { mutating func f() -> Float { 1 } }"},
      {"match-mutating", mutating + "class S: P { func f() -> Float { 1 } }", ""},
      {"witness-in-protocol-extension", mutating + "class S: P { func f() -> Float { stub() } }",
       mutating + "class S: P {}\nextension P { " + marked +
           "mutating func f() -> Float { stub() } }"},
      {"inline-generic-call", "func f() -> Int { return stub() }",
       "func f() -> Int { fatalError() }"},
      {"wrap-in-closure", method + "{ return s.f }", method + "{ return { s.f(x: &$0, $1) } }"},
      {"mention-outer-generics", "func f<T>(x: T) { func g() -> Int { 1 } }",
       "func f<T>(x: T) { func g() -> Int { _ = T.self\nreturn 1 } }"},
      {"borrow-as-shared", "func f(x: borrowing Int, g: (borrowing Int) -> Void) {}",
       "func f(x: __shared Int, g: (__shared Int) -> Void) {}"},
      {"variadic-as-array", "func f(x: Int...) {}", "func f(x: [Int]) {}"},
      {"flatten-result",
       "func f(x: Float) -> (Float, (Double, Void)) { stub() }\n@derivative(of: f)\n"
       "func g(x: Float) -> (value: (Float, (Double, Void)), pullback: (Float, Double) -> Float) "
       "{ stub() }",
       "func f(x: Float) -> (Float, Double) { stub() }\n@derivative(of: f)\n"
       "func g(x: Float) -> (value: (Float, Double), pullback: (Float, Double) -> Float) "
       "{ stub() }"},
      {"split-inout-tuple",
       marked + "@differentiable(reverse, wrt: (t, 1))\n"
                "func f(t: inout (Int, Double), x: Float) -> Float { stub() }",
       "@differentiable(reverse, wrt: x)\n@differentiable(reverse, wrt: (1, 2))\n"
       "func f(t_0: inout Int, t_1: inout Double, x: Float) -> Float { stub() }"},
      {"wrap-plain-elements", "func f(x: (Float, Int)) {}",
       "func f(x: (Float, Constant<Int>)) {}\n"
       "public struct Constant<Value>: Differentiable { @noDerivative var value: Value }"},
  };
}

std::string firstResultOf(const Rewrite<ast::Case>& rewrite, const ast::Case& program) {
  for (std::size_t place = 0; place < placesOf(program).size(); ++place) {
    if (const auto result = rewrite.apply(program, place)) return syntax::print(*result);
  }
  return "";
}

TEST(SignatureRewrites, GiveWhatTheirExamplesSay) {
  for (const Rewrite<ast::Case>& rewrite : signatureRewrites()) {
    std::size_t tried = 0;
    for (const Example& example : examples()) {
      if (example.rewrite != rewrite.name) continue;
      ++tried;
      EXPECT_EQ(firstResultOf(rewrite, caseOf(example.before)),
                example.after.empty() ? "" : syntax::print(caseOf(example.after)));
    }
    EXPECT_GT(tried, 0) << rewrite.name;
  }
}

// A cure that made a case illegal would heal every bug that comes after type checking.
TEST(SignatureRewrites, KeepALegalCaseLegal) {
  std::set<std::string_view> applied;
  for (std::uint64_t i = 0; i < 1500; ++i) {
    const ast::Case program = generate(2, i);
    if (!isLegal(program)) continue;
    const std::size_t places = placesOf(program).size();
    for (const Rewrite<ast::Case>& rewrite : signatureRewrites()) {
      for (std::size_t place = 0; place < places; ++place) {
        const std::optional<ast::Case> result = rewrite.apply(program, place);
        if (!result) continue;
        applied.insert(rewrite.name);
        const std::string text = syntax::print(*result);
        EXPECT_TRUE(isLegal(syntax::parse(text))) << rewrite.name << " on case " << i << '\n'
                                                  << text;
      }
    }
  }
  EXPECT_GT(applied.size(), signatureRewrites().size() * 3 / 4);
}

}  // namespace
}  // namespace wrtcheck::generators
