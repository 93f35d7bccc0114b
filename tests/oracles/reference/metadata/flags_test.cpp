#include "oracles/reference/metadata/flags.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <stdexcept>

#include "model/syntax/parser.h"

namespace wrtcheck::metadata {
namespace {

std::string wordsOfType(const std::string& type) {
  const ast::Case program = syntax::parse("struct E: Error {}\ntypealias A = " + type);
  const ast::Decl& alias = program.modules[0].files[0].declarations.back();
  return describe(
      encode(flagsOf(*alias.as<ast::TypeAliasDecl>()->underlying.as<ast::FunctionType>())));
}

TEST(FunctionFlags, AreEncodedAsTheRuntimeDoes) {
  const std::vector<std::pair<std::string, std::string>> table{
      {"() -> ()", "flags 0x4000000"},
      {"@differentiable(reverse) (Float, inout @noDerivative Float) -> Float",
       "flags 0xe000002, parameters 0x0 0x201, differentiability 0x2"},
      {"@convention(thin) @differentiable(_linear) (Float) -> Float",
       "flags 0x8020001, differentiability 0x4"},
      {"@convention(c) () -> ()", "flags 0x30000"},
      {"@Sendable @MainActor () async throws -> ()", "flags 0x75000000"},
      {"@isolated(any) () throws(E) -> sending Int", "flags 0x85000000, extended 0x13"},
      {"() throws(Never) -> ()", "flags 0x4000000"},
      {"() throws(any Error) -> ()", "flags 0x5000000"},
      {"(sending Int, __shared Int, @autoclosure () -> Int, Int...) -> ()",
       "flags 0x6000004, parameters 0x803 0x2 0x100 0x80"},
  };
  for (const auto& [type, words] : table) EXPECT_EQ(wordsOfType(type), words) << type;
  EXPECT_THROW(std::ignore = encode({std::vector<ParameterFlags>(mostParameters + 1)}),
               std::length_error);
}

TEST(FunctionFlags, AreNotDecodedFromWordsThatNoTypeHas) {
  const std::vector<Words> table{
      {.flags = 0x0800'0000},                          // A word is announced and missing.
      {.flags = 0, .differentiability = 2},            // And the other way round.
      {.flags = 0x0800'0000, .differentiability = 8},  // No such kind.
      {.flags = 0x0004'0000},                          // No such convention.
      {.flags = 0x0200'0001, .parameters = {0}},       // Empty flags are left out.
      {.flags = 0x0200'0001, .parameters = {0x1000}},  // No such flag.
      {.flags = 0x8000'0000, .extended = 0x1},         // Typed throws without throws.
      {.flags = 0x9000'0000, .extended = 0x2},         // Two isolations.
  };
  for (const Words& words : table) EXPECT_FALSE(decode(words)) << describe(words);
}

template <class Enum>
Enum drawUpTo(Enum last) {
  return static_cast<Enum>(*rc::gen::resize(100, rc::gen::inRange(0, static_cast<int>(last) + 1)));
}

FunctionFlags drawFlags() {
  const auto flag = [] { return *rc::gen::arbitrary<bool>(); };
  FunctionFlags function{{},
                         drawUpTo(Convention::C),
                         drawUpTo(Differentiability::Linear),
                         drawUpTo(Throwing::Typed),
                         drawUpTo(Isolation::Nonsending),
                         flag(),
                         flag(),
                         flag(),
                         flag()};
  function.parameters.resize(drawUpTo(std::size_t{5}));
  for (ParameterFlags& each : function.parameters) {
    if (flag()) each = {drawUpTo(Ownership::Owned), flag(), flag(), flag(), flag(), flag()};
  }
  return function;
}

TEST(FunctionFlagsProperty, DecodingUndoesEncoding) {
  EXPECT_TRUE(rc::check([] {
    const FunctionFlags function = drawFlags();
    RC_LOG(describe(encode(function)));
    const bool same = decode(encode(function)) == function;
    RC_ASSERT(same);
  }));
}

TEST(FunctionFlagsProperty, NoBitOfTheFirstWordGoesUnnoticed) {
  EXPECT_TRUE(rc::check([] {
    const FunctionFlags function = drawFlags();
    Words words = encode(function);
    words.flags ^= std::uint64_t{1} << drawUpTo(63U);
    RC_LOG(describe(words));
    const bool noticed = decode(words) != function;
    RC_ASSERT(noticed);
  }));
}

}  // namespace
}  // namespace wrtcheck::metadata
