#include "oracles/reference/lowering.h"

#include <gtest/gtest.h>

#include "oracles/reference/checker.h"
#include "oracles/reference/sil_comparison.h"
#include "oracles/reference/sil_reader.h"
#include "tests/oracles/reference/shorthand.h"

namespace wrtcheck::reference {
namespace {

constexpr LinearMapKind jvp = LinearMapKind::Differential;
constexpr LinearMapKind vjp = LinearMapKind::Pullback;

std::optional<SilDifference> differenceFrom(std::string_view source, LinearMapKind kind,
                                            std::string_view printed) {
  const ast::Case program = parseShorthand(source);
  const ast::Subject subject(program);
  const auto legal = std::get<ast::Legal>(check(subject).outcomes.at(0));
  const ast::Site& site = subject.sites.at(0);
  return compareSil(subject.lookup, site,
                    lowerDerivative(subject.lookup, site, legal.functions.back(), kind),
                    readSilDerivativeType(printed).value());
}

struct Printed {
  std::string_view source;
  LinearMapKind kind;
  std::string_view sil;
};

// As Swift 6.3.1 prints them.
TEST(Lowering, AgreesWithTheCompiler) {
  for (const Printed& row : std::initializer_list<Printed>{
           {"extension S { @D mutating func m(x: F, y: inout Double) -> Float80 }", vjp,
            "$@convention(method) (Float, @inout Double, @inout S) -> (Float80, @owned "
            "@callee_guaranteed (Float80, @inout Double, @inout S.TangentVector) -> Float)"},
           {"class C: Df { var v: F = 0; @D func m(x: F) -> F }", jvp,
            "$@convention(method) (Float, @guaranteed C) -> (Float, @owned @callee_guaranteed "
            "(Float, @guaranteed C.TangentVector) -> Float)"},
           {"class C: Df { var v: F = 0; @D func m(x: F) -> F }", vjp,
            "$@convention(method) (Float, @guaranteed C) -> (Float, @owned @callee_guaranteed "
            "(Float) -> (Float, C.TangentVector))"},
           {"extension S { @D var p: [F] { get {} set {} } }", vjp,
            "$@convention(method) (@owned Array<Float>, @inout S) -> @owned @callee_guaranteed "
            "(@inout S.TangentVector) -> @owned Array<Float>.DifferentiableView"},
           {"extension S { @D init(x: AnyDifferentiable) }", jvp,
            "$@convention(method) (@in AnyDifferentiable, @thin S.Type) -> (S, @owned "
            "@callee_guaranteed (@in AnyDerivative) -> S.TangentVector)"},
           {"@D(wrt: t) func f(t: (F, (S, Double)), g: (F) -> F, h: [(F) -> F], w: (Int, Int)?) "
            "async throws -> F",
            vjp,
            "$@convention(thin) @async (Float, S, Double, @guaranteed @noescape @callee_guaranteed "
            "(Float) -> Float, @guaranteed Array<(Float) -> Float>, Optional<(Int, Int)>) -> "
            "(Float, @owned @callee_guaranteed (Float) -> (Float, S.TangentVector, Double), "
            "@error any Error)"},
           {"@D(where T == F) func f<T>(x: T) -> T", vjp,
            "$@convention(thin) (@in_guaranteed Float) -> (@out Float, @owned @callee_guaranteed "
            "(@in_guaranteed Float) -> @out Float)"},
           {"struct G<T> { var v: T }; extension G { @D(where T: Df) func m<U: Df & AnyObject>(x: "
            "U) -> T }",
            jvp,
            "$@convention(method) <τ_0_0 where τ_0_0 : Differentiable><τ_1_0 where τ_1_0 : "
            "AnyObject, τ_1_0 : Differentiable> (@guaranteed τ_1_0, @in_guaranteed G<τ_0_0>) -> "
            "(@out τ_0_0, @owned @callee_guaranteed @substituted <τ_0_0, τ_0_1> (@in_guaranteed "
            "τ_0_0) -> @out τ_0_1 for <τ_1_0.TangentVector, τ_0_0.TangentVector>)"},
       }) {
    EXPECT_EQ(differenceFrom(row.source, row.kind, row.sil), std::nullopt) << row.source;
  }
}

TEST(Lowering, NamesEachKindOfDifference) {
  const auto difference = [](const std::string& head, const std::string& pullback) {
    return differenceFrom("@D(where T: Hashable) func f<T>(x: [F], t: T.Type) -> F", vjp,
                          head + " -> (Float, @owned @callee_guaranteed " + pullback + ")");
  };
  const std::string generics = "<τ_0_0 where τ_0_0 : Hashable> ";
  const std::string parameters = "(@guaranteed Array<Float>, @thick τ_0_0.Type)";
  const std::string head = "@convention(thin) " + generics + parameters;
  const std::string pullback = "(Float) -> @owned Array<Float>.DifferentiableView";
  EXPECT_EQ(difference(head, pullback), std::nullopt);
  EXPECT_EQ(difference("@convention(method) " + generics + parameters, pullback),
            SilDifference::Representation);
  EXPECT_EQ(difference("@convention(thin) <τ_0_0> " + parameters, pullback),
            SilDifference::GenericSignature);
  EXPECT_EQ(difference("@convention(thin) " + generics + "(Array<Float>, Int)", pullback),
            SilDifference::Original);
  EXPECT_EQ(difference(head, "(Float) -> ()"), SilDifference::LinearMapArity);
  EXPECT_EQ(difference(head, "(Float) -> @owned Array<Float>"), SilDifference::LinearMapTypes);
  EXPECT_EQ(difference(head, "(Float) -> @out Array<Float>.DifferentiableView"),
            SilDifference::LinearMapConventions);
}

TEST(Lowering, DoesNotGuessALayout) {
  EXPECT_THROW(differenceFrom("@D(wrt: x) func f(x: F, t: Tensor) -> F", vjp,
                              "@convention(thin) () -> @owned @callee_guaranteed () -> ()"),
               Undecidable);
}

TEST(SilReader, RefusesWhatIsCutShortOrTooDeep) {
  const std::string whole =
      "@convention(thin) (@in_guaranteed τ_0_0, Array<(a: Int, b: Int)>) -> (Float, @owned "
      "@callee_guaranteed @substituted <τ_0_0> (Float) -> @out τ_0_0 for <τ_0_0.TangentVector>)";
  EXPECT_EQ(describe(readSilDerivativeType(whole).value()),
            "@convention(thin) (@in_guaranteed τ_0_0, Array<(a: Int, b: Int)>) -> (Float, @owned "
            "@callee_guaranteed (Float) -> @out τ_0_0.TangentVector)");
  for (std::size_t length = 0; length < whole.size(); ++length) {
    EXPECT_FALSE(readSilDerivativeType(whole.substr(0, length))) << length;
  }
  std::string deep = "@convention(thin) (";
  for (int i = 0; i < 100'000; ++i) deep += "A<";
  EXPECT_FALSE(readSilDerivativeType(deep));
}

}  // namespace
}  // namespace wrtcheck::reference
