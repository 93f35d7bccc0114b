#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "harness/package/gradcheck/driver/edits.h"
#include "harness/package/gradcheck/source/hints.h"

namespace wrtcheck::gradcheck {
namespace {

using Lines = std::vector<std::string>;

Outline outlineOf(const std::string& text) {
  Outline outline;
  addStandardLibrary(outline);
  addFile(outline, {"main.swift", text}, "M");
  return outline;
}

// One line for each probe: the declaration, its inputs with `*` on those in wrt, its condition.
Lines probesOf(const std::string& text) {
  Outline outline = outlineOf(text);
  const TypeTable types(outline);
  const Plan plan = planProbes(outline, types, findDeclarations(outline, types));
  Lines lines;
  for (const Probe& probe : plan.probes) {
    std::string line = plan.declarations[probe.declaration].fullName;
    for (std::size_t i = 0; i < probe.inputs.size(); ++i) {
      const bool isWrt = std::count(probe.wrt.begin(), probe.wrt.end(), i) > 0;
      line += (isWrt ? " *" : " ") + spell(probe.inputs[i].type);
    }
    lines.push_back(line + (probe.condition.empty() ? "" : " if " + probe.condition));
  }
  return lines;
}

TEST(Plan, InfersWrtFromConformances) {
  EXPECT_EQ(probesOf(R"(
    protocol Body: Differentiable {}
    typealias Mass = Float
    enum World { struct Ball { var r: Mass }; enum Kind: Int { case a } }
    extension World.Ball: Body {}
    extension World {
      @differentiable(reverse)
      static func f(_ a: Ball, k: Kind, m: [Mass?], n: [Int] = [1, 2]) -> Mass { 1 }
    })"),
            Lines{"World.f(_:k:m:n:) *World.Ball World.Kind *[Mass?] [Int]"});
}

TEST(Plan, ChoosesTypesThatMeetTheRequirements) {
  EXPECT_EQ(probesOf(R"(
    protocol Shape: Differentiable {}
    struct Disc: Shape { var r: Double }
    struct Plain: Differentiable { var r: Double }
    struct Box<T: Differentiable> { var side: T }
    extension Box: Differentiable, Shape where T == Float {}
    @differentiable(reverse) func area(of s: some Shape) -> Double { 1 }
    @differentiable(reverse where V: Differentiable)
    func norm<V: SIMD>(_ v: V) -> Float where V.Scalar == Float { 1 }
    @differentiable(reverse) func same<T: FloatingPoint & Differentiable>(_ x: T) -> T { x })"),
            (Lines{"area(of:) *Disc", "area(of:) *Box<Float>", "norm(_:) *SIMD3<Float>",
                   "same(_:) *Double", "same(_:) *Float"}));
}

TEST(Plan, DoesNotDifferentiateAKey) {
  EXPECT_EQ(probesOf(R"(
    @differentiable(reverse) func charge<K: Hashable>(_ x: Float, to k: K, rates: [K: Float]) -> Float { x }
    @differentiable(reverse) func apply<T>(_ x: T, f: @differentiable(reverse) (T) -> T) -> T { x })"),
            (Lines{"charge(_:to:rates:) *Float Int Dictionary<Int, Float>", "apply(_:f:) *Double",
                   "apply(_:f:) *Float"}));
}

TEST(Plan, PrefersATypeThatIsKnownToFit) {
  EXPECT_EQ(probesOf(R"(
    extension Deque { struct Cursor: Collection {} }
    struct Ring: Collection {}
    @differentiable(reverse) func pick(_ x: Float, at places: some Collection<Int>) -> Float { x })"),
            Lines{"pick(_:at:) *Float [Int]"});
}

TEST(Plan, TakesNoMutatingNamesakeForALibrarysOriginal) {
  EXPECT_EQ(probesOf(R"(
    extension Double {
      mutating func rounded(toward goal: Int) -> Double { self }
      @derivative(of: rounded)
      func d(_ rule: Rule) -> (value: Double, pullback: (Double) -> Double) { fatalError() }
    })")
                .at(0)
                .substr(0, 18),
            "Double.rounded(_:)");
}

TEST(Plan, ListsARuleUnderItsOverload) {
  EXPECT_EQ(probesOf(R"(
    func f(a: Float, b: Float) -> Float { a }
    func f(c: Double, d: Double) -> Double { c }
    @derivative(of: f, wrt: y)
    func g(x: Double, y: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() })"),
            Lines{"f(c:d:) Double *Double"});
}

TEST(Plan, GivesAWitnessTheAttributeOfItsRequirement) {
  EXPECT_EQ(probesOf(R"(
    protocol P { @differentiable(reverse, wrt: x) func f(_ x: Float) -> Float }
    struct S: P { func f(_ y: Float) -> Float { y }; func f(_ y: Int) -> Float { 1 } })"),
            (Lines{"P.f(_:) S *Float", "S.f(_:) S *Float"}));
}

TEST(Plan, LeavesConditionsToTheCompiler) {
  EXPECT_EQ(
      probesOf("\xEF\xBB\xBF#if A ||\r\n B\r\n#else\r\n#if canImport(_Differentiation)\r\n"
               "@differentiable(reverse)\r\n#endif\r\nfunc f(_ x: Float) -> Float { x }\r\n#endif"),
      Lines{"f(_:) *Float if !(A || B) && (canImport(_Differentiation)) && !(A || B)"});
}

TEST(Plan, KeepsOddNamesAsNames) {
  EXPECT_EQ(identifier("größe"), "größe");
  EXPECT_EQ(identifier("default"), "`default`");
  EXPECT_EQ(identifier("it's \"so\""), "`it's \"so\"`");
}

TEST(Plan, EditsKeepEachLineWhereItIs) {
  const std::string text = R"(struct S: Differentiable {
    var a: Float
    @noDerivative var b: Float
    @differentiable(reverse) private mutating func f() -> Float { b += withoutDerivative(at: a); return b }
  }
  print(
    1))";
  Outline outline = outlineOf(text);
  const TypeTable types(outline);
  const Plan plan = planProbes(outline, types, findDeclarations(outline, types));
  const Edits edits = planEdits(outline, types, plan, {1});
  std::vector<Replacement> all;
  for (const Edit& each : edits.edits)
    all.insert(all.end(), each.replacements.begin(), each.replacements.end());
  const std::string edited = applied(text, all);
  EXPECT_NE(edited.find("fileprivate mutating func f() -> Float { b += wrtcheckCut(0, at: "
                        "wrtcheckCut(1, at: a)); return b }"),
            std::string::npos)
      << edited;
  EXPECT_EQ(std::count(edited.begin(), edited.end(), '\n'),
            std::count(text.begin(), text.end(), '\n'));
}

TEST(Hints, FindTheBoundsOfANameInCalleesAndConstants) {
  const Outline outline = outlineOf(R"(
    func f(t: Double, p: Double) -> Double { precondition(t > -40 && p < ceiling); return g(p) * 7 }
    func g(_ p: Double) -> Double { p > 2.5e-1 ? p : 0 }
    let ceiling = 101_325.0)");
  const Hints hints = CallGraph(outline).hintsFor({0});
  EXPECT_EQ(hints.bounds.at("t"), std::set{-40.0});
  EXPECT_EQ(hints.bounds.at("p"), (std::set{0.25, 101325.0}));
  EXPECT_FALSE(hints.thresholds.contains(7));
}

}  // namespace
}  // namespace wrtcheck::gradcheck
