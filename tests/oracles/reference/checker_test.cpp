#include "oracles/reference/checker.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <initializer_list>

#include "model/spec/model.h"
#include "model/syntax/parser.h"
#include "tests/oracles/reference/shorthand.h"

namespace wrtcheck::reference {
namespace {

struct Row {
  std::string source;
  std::string expected;
  std::string model = expected;  // Given only where just one of the two can decide.
};

void expectVerdicts(std::initializer_list<Row> rows, ast::Dialect dialect = ast::Dialect::Shipped) {
  spec::Model model;
  for (const Row& row : rows) {
    const ast::Case program = parseShorthand(row.source);
    const ast::Subject subject(program);
    const ast::Verdict implemented = check(subject, dialect);
    const ast::Verdict specified = model.judge(subject, {dialect});
    EXPECT_EQ(summarize(subject, implemented), row.expected) << "reference: " << row.source;
    EXPECT_EQ(summarize(subject, specified), row.model) << "model: " << row.source;
    EXPECT_EQ(firstConflict(specified, implemented), std::nullopt) << row.source;
  }
}

TEST(BothJudges, FindConformances) {
  expectVerdicts({
      {"extension N: Df {}; @D func f(n: N) -> F", "p 0 / r 0"},
      {"protocol P: Df {}; protocol Q: P {}; struct K: Q {}; @D func f(k: K) -> F", "p 0 / r 0"},
      {"protocol P where Self: Df {}; @D func f<T: P>(t: T) -> F", "p 0 / r 0"},
      {"typealias B = Df & Equatable; struct K: B {}; @D func f(k: K) -> F", "p 0 / r 0"},
      {"class B: Df {}; class K: B {}; @D func f(k: K) -> F", "p 0 / r 0"},
      {"class B<T> {}; extension B: Df where T: Df {}; class K: B<Int> {}; class L: B<F> {}\n"
       "@D func f(k: K, l: L) -> F",
       "p 1 / r 0"},
      {"struct G<T> {}; extension G: Df where T == F {}; @D func f(a: G<Double>, b: G<F>) -> F",
       "p 1 / r 0"},
      {"struct G<T> {}; extension G: Df where T: Numeric {}; @D func f(a: G<Int>, b: G<N>) -> F",
       "p 0 / r 0"},
      {"@D func f(a: [[S]?], b: [Int?], c: SIMD3<Double>, d: SIMD2<Int32>, e: Set<F>) -> F",
       "p 0 2 / r 0"},
      {"extension Int: Df { typealias TV = F }; @D func f(a: [Int]) -> F", "p 0 / r 0"},
      {"@D(wrt: a) func f(a: Int?) -> F", "wrt-not-differentiable"},
      {"@D func f<T>(x: F, t: T) -> T", "result-not-differentiable"},
      {"@D func f(x: F) -> (F) -> F", "result-not-differentiable"},
  });
}

TEST(BothJudges, ReasonAboutGenericSignatures) {
  expectVerdicts({
      {"@D(where T == U, U: Df) func f<T, U>(t: T, u: U) -> F", "p 0 1 / r 0"},
      {"@D(where U: Df, T == U) func f<T, U>(t: T, u: U) -> F", "p 0 1 / r 0"},
      {"@D(where T == [U], U == S) func f<T, U>(t: T, u: U) -> F", "p 0 1 / r 0"},
      {"@D(where T == U.TV) func f<T, U: Df>(t: T, u: U.Type) -> F", "p 0 / r 0"},
      {"@D(where C.Element == F) func f<C: Collection>(c: C, e: C.Element) -> F", "p 1 / r 0"},
      {"protocol P { associatedtype A: Df; associatedtype B }\n"
       "@D func f<T: P>(t: T, a: T.A, b: T.B) -> F",
       "p 1 / r 0"},
      {"protocol P { associatedtype A: P, Df }; @D func f<T: P>(t: T, a: T.A.A) -> F", "p 1 / r 0"},
      {"protocol P { associatedtype A where A == F }; @D func f<T: P>(t: T, a: T.A) -> F",
       "p 1 / r 0"},
      {"struct G<T: Df> {}; @D func f<T>(g: G<T>, t: T) -> F", "p 1 / r 0"},
      {"typealias A<T: Df> = [T]; @D func f<T>(t: T, a: A<T>) -> F", "p 0 1 / r 0"},
      {"@D func f(a: some Df, b: some Equatable, c: [some Df]) -> F", "p 0 2 / r 0"},
      {"func f<T>(t: T, g: @Lin (T) -> F) { let h: @Lin (T.TV) -> T }", "p 0 / r 0; p 0 / r 0"},
      {"struct G<T> { func f(g: @D (T) -> F) {} }", "type-param"},
      {"class C: Df {}; @D(where T: C, T: AnyObject) func f<T>(t: T) -> F", "p 0 / r 0"},
      {"@D(where T: AnyObject) func f<T: Df>(t: T) -> F", "where-layout"},
      {"class C {}; struct G<T> { @D(where T: C, T: AnyObject) func f(x: F) -> F }", "p 0 / r 0"},
      {"class C {}; @D(where T: C & AnyObject) func f<T>(t: T, x: F) -> F", "p 1 / r 0"},
      {"protocol P: AnyObject {}; @D(where T: AnyObject) func f<T: P>(t: T, x: F) -> F",
       "p 1 / r 0"},
      {"@D(where T: AnyObject, T: Df) func f<T: AnyObject>(t: T) -> F", "p 0 / r 0"},
      {"class C {}; @D(where T: AnyObject, T == C) func f<T>(t: T, x: F) -> F", "p 1 / r 0"},
      {"class C {}; @D(where T: C, U: AnyObject) func f<T, U>(t: T, u: U, x: F) -> F",
       "where-layout"},
      {"protocol P<A> { associatedtype A }; @D func f<T: P<F>>(t: T, a: T.A) -> F", "p 1 / r 0"},
      {"protocol P<A> { associatedtype A }; protocol Q: P<F> {}; @D func f<T: Q>(t: T, a: T.A) -> "
       "F",
       "p 1 / r 0"},
      {"protocol P<A> { associatedtype A }; protocol Q { associatedtype B: P<F> }\n"
       "@D func f<T: Q>(t: T, a: T.B.A) -> F",
       "p 1 / r 0"},
      {"@D func f<C: Collection<F>>(c: C, e: C.Element) -> F", "p 1 / r 0"},
      {"@D func f<C: Collection<Int>>(c: C, e: C.Element) -> F", "wrt-empty"},
      {"extension Array.DifferentiableView { @D(wrt: e) func f(e: Element) -> Element }",
       "p 0 / r 0"},
  });
}

TEST(BothJudges, KnowWhichTypesAreTheirOwnTangent) {
  const std::string use = "; let g: @Lin (K) -> F";
  expectVerdicts({
      {"struct K: Df, AdditiveArithmetic { var a: F; let b: S.TV }" + use, "p 0 / r 0"},
      {"struct K: Df, AdditiveArithmetic { var a: F; var n: Int }" + use, "type-linear"},
      {"struct K: Df, AdditiveArithmetic { @noDerivative var a: F }" + use, "type-linear"},
      {"struct K: Df, AdditiveArithmetic { var a: [F] }" + use, "type-linear"},
      {"struct K: Df { var a: F }" + use, "type-linear"},
      {"struct K: Df, AdditiveArithmetic { typealias TV = K; var n: Int }" + use, "p 0 / r 0"},
      {"struct G<T: Df & AdditiveArithmetic>: Df, AdditiveArithmetic { var a: T }\n"
       "typealias K = G<F>" +
           use,
       "type-linear"},
      {"typealias K = [S].TV" + use, "p 0 / r 0"},
      {"typealias K = [S].DifferentiableView" + use, "type-linear"},
  });
}

TEST(BothJudges, NumberTuplesAsSilPassesThem) {
  expectVerdicts({
      {"@D(wrt: x) func f(t: (F, (Int, F)), u: (), x: F) -> F", "p 3 / r 0"},
      {"@D(wrt: x) func f(t: inout (F, F), u: (F, F)..., x: F) -> F", "p 2 / r 0"},
      {"@D func f(n: inout Int, y: inout F) -> (F, (F, F))", "p 1 / r 0 1 2 4"},
      {"extension S { @D mutating func f(n: inout Int, y: inout F) }", "p 1 2 / r 1 2"},
  });
}

TEST(BothJudges, ReportEveryErrorOfAFunctionType) {
  expectVerdicts({
      {"let g: @D (Int, F, N) -> Int", "type-param type-param type-result"},
      {"let g: @D (@noDerivative inout F) -> Void",
       "noderivative-position type-no-params type-void"},
      {"let g: @D (@noDerivative F...) -> F", "noderivative-position"},
      {"let g: @differentiable(_forward) (Int, @noDerivative F) -> F",
       "type-kind noderivative-position"},
      {"let g: @D (Int) -> @D (Int) -> F", "signature-invalid; type-param"},
      {"@D(wrt: z) func f(g: @D (Int) -> F)", "signature-invalid; type-param"},
      {"func f(g: @autoclosure @D (F) -> F)", "type-attrs"},
  });
}

TEST(BothJudges, MatchOverridesAndWitnesses) {
  const std::string base = "class B { @D(wrt: x) @D(wrt: y) func f(x: F, y: F) -> F }\n";
  const std::string sets = "p 0 / r 0; p 1 / r 0; ";
  const std::string protocol = "protocol P { @D(wrt: x) func f(x: F, y: F) -> F }\n";
  expectVerdicts({
      {base + "class K: B { override func f(x: F, y: F) -> F }",
       sets + "class-override class-override"},
      {base + "class K: B { @D override func f(x: F, y: F) -> F }", sets + "p 0 1 / r 0; ok"},
      {base + "class K: B { @D(wrt: z) override func f(x: F, y: F) -> F }",
       sets + "wrt-unknown-name; ok"},
      {protocol + "extension N { @D func f(x: F, y: F) -> F }; extension N: P {}",
       "p 0 / r 0; p 0 1 / r 0; p 0 / r 0"},
      {protocol + "struct K: P { @D(wrt: x) func f(x: F, y: F) -> F }", "p 0 / r 0; ok; p 0 / r 0"},
      {protocol + "public struct K: P { public func f(x: F, y: F) -> F }",
       "p 0 / r 0; witness-match"},
      {protocol + "public struct G<T>: P { @D(wrt: x where T: Df) public func f(x: F, y: F) -> F }",
       "p 0 / r 0; witness-match; p 0 / r 0"},
  });
}

// A namesake that is no relative leaves a site that relates nothing.
TEST(BothJudges, PickRelativesByTheirTypes) {
  const std::string base = "class B { @D func f(x: F) -> F; func f(x: Double) -> F }\n";
  const std::string protocol = "protocol P { @D func f(x: F) -> F }\n";
  const std::string marked = "p 0 / r 0; ";
  expectVerdicts({
      {base + "class K: B { override func f(x: Double) -> F }", marked + "-"},
      {base + "class K: B { override func f(x: F) -> F }", marked + "class-override"},
      {base + "class K: B {}; class L: K { override func f(x: F) -> F }",
       marked + "class-override"},
      {"class B<T: Df> { @D func f(x: T) -> F }; class K: B<F> { override func f(x: F) -> F }",
       marked + "class-override"},
      {"class B { @D subscript(x: F) -> F { x } }; class K: B { override subscript(x: F) -> F { x "
       "} }",
       marked + "-"},
      {protocol + "protocol Q: P { func f(x: Double) -> F }", marked + "-"},
      {protocol + "protocol Q: P { func f(x: F) -> F }", marked + "class-override"},
      {protocol + "struct K { @D func f(x: Double) -> F; func f(x: F) -> F }; extension K: P {}",
       marked + marked + "witness-match"},
      {protocol + "class B { func f(x: F) -> F }; class K: B, P {}", marked + "witness-match"},
      {protocol + "extension P { @D func f(x: F) -> F }; extension N: P {}",
       marked + marked + "ok"},
      {protocol + "extension P { @D func f(x: F) -> F }; struct K: P { func f(x: F) -> F }",
       marked + marked + "?"},
      {protocol + "protocol Q: P {}; extension N: Q {}; extension N: P { func f(x: F) -> F }",
       marked + "-; p 0 / r 0"},
      {"func t(g: @D (F) -> F); func t(g: (Double) -> F)", marked + "-"},
      {"func t(g: @D (F) -> F); func t(g: @escaping (F) -> F)", marked + "conv-other"},
      {"func t(g: (F, F) -> F); func t(g: @D (F, @noDerivative F) -> F)", "ok; p 0 / r 0"},
  });
}

TEST(BothJudges, KnowWhatANameConvertsFrom) {
  const std::string two = "p 0 / r 0; p 0 / r 0; ";
  expectVerdicts({
      {"func t(h: @D (F) -> F) -> @D (F) -> F { h }", two + "conv-other"},
      {"func t(h: inout @D (F) -> F) -> @D (F) -> F { h }", two + "ok"},
      {"typealias A = @D (F) -> F; func t(h: @escaping A) -> @D (F) -> F { h }", two + "ok"},
      {"extension N { static func f(x: F) -> F }; let g: @D (F) -> F = N.f", "p 0 / r 0; ok"},
      {"extension N { func f(x: F) -> F }; let g: @D (F) -> F = N.f", "p 0 / r 0; ?"},
      {"extension N { mutating func f(x: F) -> F; mutating func t() -> @D (F) -> F { f } }",
       "p 0 / r 0; ?"},
  });
}

TEST(BothJudges, FindOriginalsOfRegistrations) {
  const std::string vjp = "func d(x: F) -> (value: F, pullback: (F) -> F)";
  expectVerdicts({
      {"func f(x: Double) -> F; func f(x: F) -> F; @derivative(of: f) " + vjp, "p 0 / r 0"},
      {"func f(x: F) -> F; func f(y: F) -> F; @derivative(of: f) " + vjp, "deriv-lookup"},
      {"func f<T: Df>(x: T) -> T; @derivative(of: f) " + vjp, "deriv-lookup"},
      {"func f<T>(x: T) -> T\n"
       "@derivative(of: f) func d<U>(x: U) -> (value: U, pullback: (F) -> F) where U == F",
       "p 0 / r 0"},
      {"func f<T: Hashable>(x: F, t: T) -> F\n"
       "@derivative(of: f) func d<T>(x: F, t: T) -> (value: F, pullback: (F) -> F)",
       "deriv-lookup"},
      {"public func f(x: F) -> F; @usableFromInline @derivative(of: f) " + vjp, "p 0 / r 0"},
      {"extension Array { mutating func f(x: F) -> F; @derivative(of: f, wrt: x) " + vjp + " }",
       "deriv-lookup"},
      {"extension F { func f(x: F) throws -> F; @derivative(of: f, wrt: x) " + vjp + " }",
       "deriv-lookup"},
      {"extension F { func f(x: Int) -> F; @derivative(of: f, wrt: x) " + vjp + " }", "?"},
      {"@derivative(of: repeatElement) " + vjp, "?"},
      {"@derivative(of: nothing) " + vjp, "deriv-lookup"},
      {"private func f(x: F) -> F; @derivative(of: f) fileprivate " + vjp, "deriv-access"},
      {"class C: Df { init(x: F) {}\n"
       "@derivative(of: init) static func d(x: F) -> (value: C, pullback: (TV) -> F) }",
       "class-init"},
      {"extension N { static func f(x: F) -> F; @transpose(of: f, wrt: 0) func t(v: F) -> F }",
       "deriv-static"},
      {"func f(x: F) -> F; @transpose(of: f, wrt: 1) func t(v: F) -> F", "wrt-index-range"},
      {"extension Double { func f(n: Int, x: F) -> F\n"
       "@transpose(of: f, wrt: (self, 1)) static func t(n: Int, v: F) -> (Double, F) }",
       "ok"},
  });
}

TEST(BothJudges, TakeEveryInoutForAResultIn2020) {
  expectVerdicts(
      {
          {"@D func f(x: F, y: inout F) -> F", "result-multiple"},
          {"@D func f(x: F, y: inout F) -> String", "result-multiple"},
          {"@D func f(x: F) -> (F, F)", "result-multiple"},
          {"@D func f(x: F, y: inout F)", "p 0 1 / r 0"},
          {"@D(wrt: x) func f(x: F, y: inout F)", "p 0 / r 0"},
          {"@D func f(x: F, y: inout Int)", "result-not-differentiable"},
          {"protocol P: Df { @D(wrt: x) subscript(x: F) -> F { get set } }",
           "p 0 / r 0 and p 1 / r 0"},
          {"let g: @D (F, inout @noDerivative F) -> Void", "p 0 / r 0"},
          {"let g: @D (Int, inout F) -> F", "type-param result-multiple"},
      },
      ast::Dialect::Legacy2020);
}

TEST(BothJudges, NeverInferInoutIn2023) {
  expectVerdicts(
      {
          {"@D func f(x: F, y: inout F) -> F", "p 0 / r 0"},
          {"@D func f(x: F, n: inout Int, y: inout F)", "result-void, try 2"},
          {"@D func f(x: inout F, y: inout F)", "wrt-empty, try 0 1"},
          {"@D(wrt: x) func f(x: F, y: inout F)", "result-void"},
          {"@D(wrt: y) func f(y: inout F) -> F", "p 0 / r 0 1"},
          {"extension S { @D mutating func f(x: F) }", "p 0 1 / r 0"},
      },
      ast::Dialect::Proposal2023);
}

// The one answer of the two on the files of a module.
std::string verdictOn(const std::vector<std::string>& files) {
  std::vector<syntax::Source> sources;
  sources.reserve(files.size());
  for (const std::string& text : files) sources.push_back({std::to_string(sources.size()), text});
  const ast::Case program = syntax::parse(sources);
  const ast::Subject subject(program);
  std::string answer = summarize(subject, check(subject));
  EXPECT_EQ(summarize(subject, spec::Model().judge(subject)), answer) << files.back();
  return answer;
}

TEST(BothJudges, NeedTheImportInEachFile) {
  const std::string function = "@differentiable(reverse) func f(x: Float) -> Float";
  EXPECT_EQ(verdictOn({function}), "needs-import");
  EXPECT_EQ(verdictOn({"import Foundation\n" + function}), "needs-import");
  EXPECT_EQ(verdictOn({"import Kit\n" + function}), "?");
  EXPECT_EQ(verdictOn({"import _Differentiation", function}), "needs-import");
  EXPECT_EQ(verdictOn({"@_exported import _Differentiation", function}), "p 0 / r 0");
  EXPECT_EQ(verdictOn({"@_exported import Kit", function}), "?");
  EXPECT_EQ(verdictOn({"var g: ((Float, @noDerivative Float) -> Float)?"}), "needs-import");
  EXPECT_EQ(verdictOn({"var g: [@noDerivative Float]"}), "needs-import");
}

TEST(BothJudges, SeeAcrossFilesWhatIsNotPrivate) {
  const std::string vjp =
      "import _Differentiation\n"
      "@derivative(of: f) func d(x: Float) -> (value: Float, pullback: (Float) -> Float)\n";
  const std::string original = "func f(x: Float) -> Float";
  EXPECT_EQ(verdictOn({original, vjp}), "p 0 / r 0");
  EXPECT_EQ(verdictOn({"public " + original, vjp}), "deriv-access");
  EXPECT_EQ(verdictOn({"private " + original, vjp}), "deriv-lookup");
  EXPECT_EQ(verdictOn({"private func f(y: Float) -> Float", vjp + original}), "p 0 / r 0");
}

TEST(BothJudges, SayWhichErrorsHideOthers) {
  const auto recoveries = [](const std::string& source) {
    const ast::Case program = parseShorthand(source);
    const ast::Subject subject(program);
    const ast::Outcome outcome = check(subject).outcomes.at(0);
    EXPECT_EQ(spec::Model().judge(subject).outcomes.at(0), outcome) << source;
    std::vector<ast::Recovery> all;
    for (const ast::Violation& each : std::get<ast::Illegal>(outcome).violations)
      all.push_back(each.recovery);
    return all;
  };
  using enum ast::Recovery;
  EXPECT_EQ(recoveries("@D func f(x: F)"), std::vector{Clean});
  EXPECT_EQ(recoveries("@differentiable(_forward) func f(x: F)"), std::vector{Unspecified});
  EXPECT_EQ(recoveries("@D(where) func f<T>(x: T)"), (std::vector{Unspecified, Clean}));
  EXPECT_EQ(recoveries("let g: @D (F) -> Int"), std::vector{Unspecified});
  EXPECT_EQ(recoveries("let g: @D (F, @noDerivative inout F) -> F"), std::vector{SkipsSource});
  EXPECT_EQ(recoveries("let g: @D (F, @noDerivative inout F) -> @D (F) -> Int"),
            (std::vector{SkipsSource, Clean}));
}

TEST(BothJudges, DoNotGuess) {
  expectVerdicts({
      {"@D func f(x: F, t: Tensor) -> F", "?"},
      {"@D(wrt: x) func f(x: F, t: Tensor) -> F", "p 0 / r 0"},
      {"@D(wrt: z) func f(t: Tensor) -> F", "wrt-unknown-name"},
      {"struct K: Layer {}; @D func f(k: K) -> F", "?"},
      {"struct K: Df, Layer { @D var x: F }", "p 0 / r 0 and p 0 1 / r 0"},
      {"enum E: CodingKey {}; @D func f(e: E, x: F, d: Date) -> F", "p 1 / r 0"},
      {"@D func f(d: [Int: F]) -> F", "wrt-empty"},
      {"import Kit; @D func f(d: [Int: F]) -> F", "?"},
      {"import Kit; @D func f(n: Int) -> F", "wrt-empty"},
      {"@D(wrt: t) func f<T>(t: T, u: Tensor<T>) -> F", "?"},
      {"@D(where T == F, T == Double) func f<T>(t: T) -> F", "?"},
      {"@D(where T == Int) func f<T: Df>(t: T) -> F", "?"},
  });
}

TEST(BothJudges, EndOnCircularInput) {
  const std::string use = "; @D func f(k: K) -> F";
  std::string doubling = "struct K0: Df, AdditiveArithmetic { var a: F }";
  for (int i = 1; i <= 64; ++i) {
    const std::string field = "K" + std::to_string(i - 1);
    doubling +=
        fmt::format("; struct K{0}: Df, AdditiveArithmetic {{ var a: {1}; var b: {1} }}", i, field);
  }
  expectVerdicts({
      {"class K: L {}; class L: K {}" + use, "?"},
      {"protocol P: Q {}; protocol Q: P {}; struct K: P {}" + use, "wrt-empty", "?"},
      {"typealias K = [K]" + use, "?"},
      {"struct G<T> {}; extension G: Df where G<(T, T)>: Df {}; typealias K = G<F>" + use, "?"},
      {"struct K: Df { typealias TV = L.TV }; struct L: Df { typealias TV = K.TV }\n"
       "let g: @Lin (K) -> F",
       "?"},
      {"struct K: Df, AdditiveArithmetic { var k: K }; let g: @Lin (K) -> F", "?"},
      {"@D(where T == [T]) func f<T>(t: T) -> F", "?"},
      {doubling + "; let g: @Lin (K64) -> F", "?"},
  });
}

}  // namespace
}  // namespace wrtcheck::reference
