#include <gtest/gtest.h>

#include "model/signature/verdict.h"
#include "model/syntax/parser.h"
#include "model/syntax/printer.h"

namespace wrtcheck::ast {
namespace {

// The type of the last declaration, a variable.
std::string canonicalOfLast(const std::string& source) {
  const Case program = syntax::parse(source);
  const Lookup lookup(program);
  const SourceFile& file = program.modules[0].files[0];
  const Decl& last = file.declarations.back();
  const Type type =
      lookup.canonical(last.as<VariableDecl>()->type.value_or(Type()), {&file, {&last}});
  return type.as<UnknownType>() != nullptr ? "unknown" : syntax::print(type);
}

TEST(Lookup, SeesThroughAliasesAndSugar) {
  EXPECT_EQ(canonicalOfLast("typealias L<T> = [T?]; var v: L<Float>"), "Array<Optional<Float>>");
  EXPECT_EQ(canonicalOfLast("struct G<T> { typealias A = (T, Int) }; var v: G<Double>.A"),
            "(Double, Int)");
  EXPECT_EQ(canonicalOfLast("typealias A = B; typealias B = A; var v: A"), "unknown");
}

TEST(Sites, AreFoundInSourceOrder) {
  const Case program = syntax::parse(R"(
    protocol P { @differentiable(reverse) func f(x: Float) -> Float }
    class A: P { @differentiable(reverse) func f(x: Float) -> Float { x } }
    class B: A { override func f(x: Float) -> Float { x } }
    func g(h: @escaping (Float) -> Float) -> @differentiable(reverse) (Float) -> Float { h }
  )");
  const std::vector<Site> sites = Subject(program).sites;
  ASSERT_EQ(sites.size(), 6U);
  EXPECT_NE(sites[0].as<AttributeSite>(), nullptr);
  EXPECT_NE(sites[1].as<WitnessSite>(), nullptr);
  EXPECT_NE(sites[2].as<AttributeSite>(), nullptr);
  EXPECT_NE(sites[3].as<OverrideSite>(), nullptr);
  EXPECT_NE(sites[4].as<TypeSite>(), nullptr);
  EXPECT_NE(sites[5].as<ConversionSite>(), nullptr);
}

TEST(Verdicts, ConflictOnlyWhereBothHaveDecided) {
  const Outcome illegal = Illegal{{{Rule::WrtOrder}}};
  EXPECT_EQ(firstConflict({{Legal{}, Undecided{}}}, {{Legal{}, illegal}}), std::nullopt);
  EXPECT_EQ(firstConflict({{Legal{}, Legal{}}}, {{Legal{}, illegal}}), 1U);
  EXPECT_EQ(legality({{Undecided{}, illegal}}), Legality::Illegal);
  EXPECT_EQ(legality({{Undecided{}, Legal{}}}), Legality::Undecided);
}

}  // namespace
}  // namespace wrtcheck::ast
