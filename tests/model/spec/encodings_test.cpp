#include "model/spec/encodings.h"

#include <gtest/gtest.h>

#include <map>

#include "model/spec/encoded_type.h"
#include "model/syntax/printer.h"

namespace wrtcheck::spec {
namespace {

TEST(Encodings, CollidedIn2019AndDoNotToday) {
  std::map<std::string, std::string> collisions;
  std::vector<std::string> proved;
  for (const TheoremResult& result : proveEncodings({.parameters = 3})) {
    EXPECT_TRUE(result.asExpected()) << result.name;
    if (std::holds_alternative<Proved>(result.outcome)) proved.push_back(result.name);
    if (const auto* refuted = std::get_if<Refuted>(&result.outcome)) {
      collisions[result.name] = syntax::print(refuted->counterexample.value()) + refuted->remark;
    }
  }
  EXPECT_EQ(proved, (std::vector<std::string>{"mangling-2019-otherwise-distinct",
                                              "mangling-distinct", "metadata-distinct"}));
  EXPECT_EQ(collisions["mangling-2019-thin"],
            "import _Differentiation\n"
            "typealias A = @convention(thin) @differentiable(reverse) (Float) -> Float\n"
            "typealias B = @convention(thin) (Float) -> Float\n"
            "both are SfSfXf before substitutions");
  const std::string& dropped = collisions["mangling-2019-no-derivative"];
  EXPECT_NE(dropped.find("@noDerivative Float"), std::string::npos) << dropped;
  EXPECT_TRUE(
      dropped.ends_with("(Float, Float) -> Float\nboth are SfSf_SftXG before substitutions"))
      << dropped;
}

// Or a proof would only show that the same choices make the same pieces.
TEST(Encodings, AreComparedWhereverTheirPiecesComeFrom) {
  const Logic logic;
  const Term joined = logic.boolean("joined");
  const Encoding left{{logic.truth(true), 'Y'}, {logic.truth(true), 'k'}};
  const Encoding right{
      {logic.truth(false), 'z'}, {logic.truth(true), 'Y'}, {!joined, 'j'}, {joined, 'k'}};
  Solver solver(logic);
  EXPECT_TRUE(solver.solve({sameSequence(logic, left, right), joined}));
  EXPECT_FALSE(solver.solve({sameSequence(logic, left, right), !joined}));
  EXPECT_FALSE(solver.solve({sameSequence(logic, left, {left.front()})}));
  EXPECT_FALSE(solver.solve({sameSequence(logic, {left.front()}, left)}));
}

TEST(Encodings, SpellTypesAsTheCompilerDoes) {
  const Logic logic;
  const EncodedType type(logic, "type", 2);
  const EncodedType::Parameter& second = type.parameters[1];
  Terms departures = type.flags();
  for (const Term number : type.numbers()) departures.push_back(number != 0);
  const auto values = Solver(logic).minimize(
      departures, {type.valid(logic), type.kind.is(EncodedType::Kind::Reverse), second.noDerivative,
                   second.ownership.is(EncodedType::Ownership::Inout)});
  EXPECT_EQ(syntax::print(ast::Type(type.written(values.value()))),
            "@differentiable(reverse) (Float, inout @noDerivative Float) -> Float");
  EXPECT_EQ(spelled(manglingToday(logic, type), *values), "SfSf_SfYkztYjrc");
  const Encoding record = metadataToday(logic, type);
  std::vector<std::uint32_t> words;
  for (const Piece& piece : record) {
    const Terms* bits = std::get_if<Terms>(&piece.value);
    if (bits == nullptr || !values->holds(piece.present)) continue;
    words.push_back(0);
    for (std::size_t i = 0; i < bits->size(); ++i) {
      if (values->holds((*bits)[i])) words.back() |= 1U << i;
    }
  }
  EXPECT_EQ(words, (std::vector<std::uint32_t>{0x0E00'0002, 0, 0x201, 2}));
}

}  // namespace
}  // namespace wrtcheck::spec
