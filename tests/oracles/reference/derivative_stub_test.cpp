#include "oracles/reference/derivative_stub.h"

#include <gtest/gtest.h>

#include <initializer_list>

#include "model/syntax/printer.h"
#include "oracles/reference/checker.h"
#include "oracles/reference/near_miss.h"
#include "tests/oracles/reference/shorthand.h"

namespace wrtcheck::reference {
namespace {

// For the last function of the first attribute.
Stub stubOf(const ast::Case& program, StubKind kind, ast::Dialect dialect = ast::Dialect::Shipped) {
  const ast::Subject subject(program);
  const auto legal = std::get<ast::Legal>(check(subject, dialect).outcomes.at(0));
  return derivativeStub(subject, subject.sites.at(0), legal.functions.back(), kind);
}

std::string linearMapOf(std::string_view source, StubKind kind, ast::Dialect dialect) {
  ast::Decl stub = std::get<ast::Decl>(stubOf(parseShorthand(source), kind, dialect));
  return syntax::print(children(signatureOf(stubFunction(stub))->result).back());
}

struct Maps {
  std::string_view source;
  std::string_view differential;
  std::string_view pullback;
};

void expectMaps(std::initializer_list<Maps> rows, ast::Dialect dialect = ast::Dialect::Shipped) {
  for (const Maps& row : rows) {
    EXPECT_EQ(linearMapOf(row.source, StubKind::Differential, dialect), row.differential);
    EXPECT_EQ(linearMapOf(row.source, StubKind::Pullback, dialect), row.pullback);
  }
}

TEST(DerivativeTypes, FollowTheShippedRules) {
  expectMaps({
      {"@D func f(a: F, n: Int, b: Double) -> F", "(Float, Double) -> Float",
       "(Float) -> (Float, Double)"},
      {"@D func f(a: F) -> (p: Double, u: (), q: F)", "(Float) -> (Double, Float)",
       "(Double, Float) -> Float"},
      {"@D func f(a: F, b: inout Double)", "(Float, inout Double) -> Void",
       "(inout Double) -> Float"},
      {"@D(wrt: a) func f(a: F, b: inout Double) -> F", "(Float) -> Float", "(Float) -> Float"},
      {"extension S { @D mutating func f(a: F, b: inout Double) -> F }",
       "(inout S.TangentVector, Float, inout Double) -> Float",
       "(Float, inout S.TangentVector, inout Double) -> Float"},
      {"@D(wrt: (t, u)) func f(t: (a: F, n: Int, b: F), u: (n: Int, c: Double)) -> F",
       "((a: Float, b: Float), Double) -> Float", "(Float) -> ((a: Float, b: Float), Double)"},
      {"@D func f(a: consuming [S], b: Double...) -> S?",
       "(consuming Array<S.TangentVector>.DifferentiableView, Double...) -> "
       "Optional<S>.TangentVector",
       "(Optional<S>.TangentVector) -> (Array<S.TangentVector>.DifferentiableView, Double)"},
      {"class B: Df {}; class K: B {}; @D(where T: K) func f<T, U: Df>(t: T) -> U.TV",
       "(B.TangentVector) -> U.TangentVector", "(U.TangentVector) -> B.TangentVector"},
  });
}

TEST(DerivativeTypes, TreatANonWrtInoutAsAPlainResultIn2020) {
  expectMaps(
      {{"@D(wrt: x) func f(x: F, y: inout Double)", "(Float) -> Double", "(Double) -> Float"}},
      ast::Dialect::Legacy2020);
}

TEST(DerivativeStub, IsLegalBesideItsOriginal) {
  for (const std::string_view source : {
           "@D public func f(_: F, by y: F = 1) throws -> F!",
           "@D private func f(x: some Df, n: Int) -> F",
           "@D func + (a: S, b: S) -> S",
           "extension S { @D init?(x: F) }",
           "extension S { @D private(set) subscript(i: F) -> F { get { v } set(w) {} } }",
           "public extension Array where Element: Df { @D static func f(x: Self) -> F }",
           "struct G<T> { struct H { @D(where T == S) consuming func f<U>(t: T, u: U) -> T } }",
           "protocol P { associatedtype A }; extension P { @D(where A: Df) func f(a: inout A) }",
           "protocol P {}; extension P { @D(where Self: Df) mutating func f() }",
       }) {
    ast::Case program = parseShorthand(source);
    for (const StubKind kind : {StubKind::Pullback, StubKind::Differential}) {
      const Stub stub = stubOf(program, kind);
      program.modules[0].files[0].declarations.push_back(std::get<ast::Decl>(stub));
    }
    const ast::Verdict verdict = check(ast::Subject(program));
    ASSERT_EQ(legality(verdict), ast::Legality::Legal) << syntax::print(program);
    EXPECT_EQ(std::get<ast::Legal>(verdict.outcomes.back()).functions.at(0),
              std::get<ast::Legal>(verdict.outcomes.front()).functions.back());
  }
}

TEST(DerivativeStub, TransposesALinearMethod) {
  const ast::Case program = parseShorthand("extension Double { @D func f(n: Int, v: F) -> F }");
  ast::Decl stub = std::get<ast::Decl>(stubOf(program, StubKind::Transpose));
  EXPECT_EQ(syntax::print(stubFunction(stub)),
            "@transpose(of: f(n:v:), wrt: (self, 1))\n"
            "static func transposeF(n: Int, v: Float) -> (Double, Float) { fatalError() }\n");
}

TEST(DerivativeStub, SaysWhyThereIsNone) {
  const auto reason = [](std::string_view source, StubKind kind = StubKind::Pullback) {
    return std::get<NoStub>(stubOf(parseShorthand(source), kind)).reason;
  };
  EXPECT_EQ(reason("protocol P { @D func f(x: F) -> F }"), "it is a protocol requirement");
  EXPECT_EQ(reason("struct K: Df { @D var v: F }"), "it is a stored property");
  EXPECT_EQ(reason("func g() { @D func f(x: F) -> F { x } }"), "it is local to a function");
  EXPECT_EQ(reason("@D func f(x: F) -> F\n"
                   "@derivative(of: f) func d(x: F) -> (value: F, pullback: (F) -> F)"),
            "it has one already");
  EXPECT_EQ(reason("@D func f(x: inout F) -> F", StubKind::Transpose),
            "it changes a wrt parameter in place");
}

TEST(NearMiss, MakesEachMistake) {
  const ast::Case program = parseShorthand(
      "@D(wrt: (a, b, c)) func f(a: F, b: Double, c: inout S, d: inout F, e: Float80) -> Double");
  const ast::Subject subject(program);
  const auto legal = std::get<ast::Legal>(check(subject).outcomes.at(0));
  std::vector<std::string> pullbacks;
  for (const Mistake mistake : allMistakes()) {
    auto stub = std::get<ast::Decl>(
        nearMiss(subject, subject.sites.at(0), legal.functions.at(0), StubKind::Pullback, mistake));
    pullbacks.push_back(syntax::print(children(signatureOf(stub)->result).back()));
  }
  EXPECT_EQ(pullbacks, (std::vector<std::string>{
                           "(inout S.TangentVector, Double) -> (Float, Double)",
                           "(Double, inout S.TangentVector) -> (Double, Float)",
                           "(inout S.TangentVector) -> (Float, Double)",
                           "(Double, inout S.TangentVector) -> Float",
                           "(Double, inout S.TangentVector) -> (Float, Double, Double)",
                           "(Double, S.TangentVector) -> (Float, Double)",
                           "(Double, S.TangentVector) -> (Float, Double, S.TangentVector)",
                           "(Double, inout S.TangentVector, inout Float) -> (Float, Double)",
                           "(Double, inout S.TangentVector) -> (Float, Double, Float80)",
                           "(Double, inout S.TangentVector) -> (first: Float, Double)",
                           "(Double, inout S.TangentVector) throws -> (Float, Double)",
                       }));
}

TEST(NearMiss, IsNoneWhereTheTypeStaysRight) {
  const ast::Case program = parseShorthand("@D func f(a: F, b: F) -> F");
  const ast::Subject subject(program);
  const auto legal = std::get<ast::Legal>(check(subject).outcomes.at(0));
  EXPECT_TRUE(
      std::holds_alternative<NoStub>(nearMiss(subject, subject.sites.at(0), legal.functions.at(0),
                                              StubKind::Pullback, Mistake::OutputsRotated)));
}

TEST(NearMiss, IsNoneWhereItWouldNotBeSwift) {
  const ast::Case program = parseShorthand("@D(wrt: a) func f(a: F..., b: F...) -> F");
  const ast::Subject subject(program);
  const auto legal = std::get<ast::Legal>(check(subject).outcomes.at(0));
  EXPECT_TRUE(
      std::holds_alternative<NoStub>(nearMiss(subject, subject.sites.at(0), legal.functions.at(0),
                                              StubKind::Differential, Mistake::NonWrtAdded)));
}

TEST(DerivativeStub, LabelsWhatComesToFollowAVariadicParameterInATranspose) {
  const ast::Case program = parseShorthand("@D(wrt: y) func f(x: F..., y: F, _: F) -> F");
  const std::string stub = syntax::print(std::get<ast::Decl>(stubOf(program, StubKind::Transpose)));
  EXPECT_NE(stub.find("(x: Float..., other _: Float, v: Float)"), std::string::npos) << stub;
}

}  // namespace
}  // namespace wrtcheck::reference
