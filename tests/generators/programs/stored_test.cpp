#include "model/program/stored.h"

#include <gtest/gtest.h>

#include <random>

#include "generators/program/grammar/programs.h"
#include "model/program/build.h"
#include "model/program/print/print.h"
#include "model/program/validity.h"

namespace wrtcheck::program {
namespace {

Program generated(std::uint64_t block) {
  return generators::generateProgram(5, block * generators::swarmBlock);
}

std::string printed(const Program& program) {
  const Text text = print(program);
  return text.library + text.client + text.probe;
}

// func f(_ x: Float) -> Float { x }
Program identity(Passing passing = Passing::Value) {
  const Parameter x{VariableId{1}, TypeKind::Float, passing};
  return {
      .functions = {
          {.id = FunctionId{2}, .parameters = {x}, .result = x.type, .body = {Return{refTo(x)}}}}};
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string refusalOf(const std::string& text) {
  try {
    static_cast<void>(programFromJson(text));
  } catch (const Invalid& cause) {
    return cause.what();
  }
  return "accepted";
}

TEST(StoredPrograms, ReadBackAsTheyWere) {
  for (std::uint64_t block = 0; block < 150; ++block) {
    const Program program = generated(block);
    const Program back = programFromJson(toJson(program));
    EXPECT_EQ(printed(back), printed(program));
    EXPECT_EQ(validate(back), validate(program));
    EXPECT_EQ(back.settings, program.settings);
    EXPECT_EQ(back.root, program.root);
  }
}

TEST(StoredPrograms, KeepTheirFormatAndIgnoreUnknownKeys) {
  const Program program = programFromJson(R"({
    "format": 1, "access": "public", "note": [1, 2],
    "settings": {"optimization": "speed", "layout": "one-file"},
    "functions": [{
      "id": 2, "role": "free", "host": "tuple", "result": "float", "effect": "none",
      "registration": "none", "inlining": "never", "placement": "default", "attribute": true,
      "parameters": [{"id": 1, "passing": "value", "wrt": true,
                      "type": {"kind": "optional", "parts": ["float"]}}],
      "body": [{"node": "return", "line": 3, "value": {
        "node": "unary", "op": "unwrap", "type": "float", "operand": {
          "node": "variable", "variable": 1, "type": {"kind": "optional", "parts": ["float"]}}}}]
    }]})");
  EXPECT_EQ(printed(program),
            "@differentiable(reverse) @inline(never) public func f(_ x: Float?) -> Float { x! }\n");
  EXPECT_EQ(program.settings.optimization, Settings::Optimization::Speed);
}

TEST(StoredPrograms, AreRefusedWithTheCause) {
  const std::string good = toJson(identity());
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {good.substr(0, 40), "no JSON"},
           {"[]", "expected an object"},
           {replaced(good, R"("format":1)", R"("format":2)"), "format 2"},
           {replaced(good, R"("free")", R"("loose")"), R"(/functions/0/role: "loose" is no known)"},
           {replaced(good, R"("variable":1)", R"("variable":-1)"), "a whole number"},
           {replaced(good, R"("result")", R"("other")"), "'result' is missing"},
           {replaced(good, R"("float")", R"("array")"), "the parts of its kind"}}) {
    EXPECT_NE(refusalOf(text).find(cause), std::string::npos) << refusalOf(text);
  }
}

TEST(StoredPrograms, AreRefusedIfNestedTooDeeply) {
  std::string type;
  for (int i = 0; i < 50'000; ++i) type += R"({"kind":"array","parts":[)";
  type += R"("float")";
  for (int i = 0; i < 50'000; ++i) type += "]}";
  EXPECT_NE(refusalOf(replaced(toJson(identity()), R"("float")", type)).find("nested"),
            std::string::npos);
}

// Any other exception fails the test.
TEST(Validity, RefusesATreeWithAWrongNumberOrElseItPrints) {
  std::mt19937 random(1);
  int refused = 0;
  for (std::uint64_t round = 0; round < 400; ++round) {
    std::string text = toJson(generated(round / 4));
    const std::size_t digit = text.find_first_of("123456789", random() % text.size());
    if (digit == std::string::npos) continue;
    text[digit] = static_cast<char>('1' + random() % 9);
    Program program;
    try {
      program = programFromJson(text);
      static_cast<void>(validate(program));
    } catch (const Invalid&) {
      ++refused;
      continue;
    }
    EXPECT_NE(printed(program), "");
  }
  EXPECT_GT(refused, 100);
}

TEST(Validity, DemandsACopyOfABorrowedParameter) {
  Program program = identity(Passing::Borrowing);
  EXPECT_THROW(static_cast<void>(validate(program)), Invalid);
  normalizeCopies(program);
  EXPECT_TRUE(validate(program).has(Feature::Borrowing));
  EXPECT_EQ(printed(program), "func f(_ x: borrowing Float) -> Float { (copy x) }\n");
  program.functions[0].parameters[0].passing = Passing::Value;
  normalizeCopies(program);
  EXPECT_EQ(printed(program), printed(identity()));
}

TEST(Validity, KeepsABorrowedParameterOutOfAShortCircuit) {
  const auto withOperand = [](Passing passing) {
    Program program = identity(passing);
    Function& function = program.functions[0];
    const Expression x = refTo(function.parameters[0]);
    const Expression test = binaryOf(BinaryOp::And, TypeKind::Bool, literalOf(TypeKind::Bool, 1),
                                     binaryOf(BinaryOp::Less, TypeKind::Bool, x, x));
    function.body.insert(function.body.begin(), If{test, {}, {}});
    normalizeCopies(program);
    return program;
  };
  EXPECT_NO_THROW(static_cast<void>(validate(withOperand(Passing::Value))));
  EXPECT_THROW(static_cast<void>(validate(withOperand(Passing::Borrowing))), Invalid);
}

TEST(Validity, DemandsAReturnOfAFunctionThatThrows) {
  Program program = identity();
  Function& function = program.functions[0];
  function.effect = Function::Effect::Throws;
  EXPECT_NO_THROW(static_cast<void>(validate(program)));
  function.body = {Jump{JumpKind::Throw}};
  EXPECT_THROW(static_cast<void>(validate(program)), Invalid);
}

TEST(Expressions, CanBeAssignedAPartOfThemselves) {
  const Expression two = literalOf(TypeKind::Float, 2);
  const Expression negated = unaryOf(UnaryOp::Negate, two.type, two);
  Expression sum = binaryOf(BinaryOp::Add, two.type, negated, two);
  EXPECT_NE(sum, binaryOf(BinaryOp::Subtract, two.type, negated, two));
  sum = *sum.get<Binary>().left;
  EXPECT_EQ(sum, negated);
  sum = std::move(*sum.get<Unary>().operand);
  EXPECT_EQ(sum, two);
}

}  // namespace
}  // namespace wrtcheck::program
