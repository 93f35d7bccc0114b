#include "oracles/reference/symbols/symbols.h"

#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <optional>
#include <random>

#include "oracles/reference/symbols/filter.h"
#include "oracles/reference/symbols/punycode.h"

namespace wrtcheck::symbols {
namespace {

std::optional<SymbolError> refusal(const std::string& symbol) {
  Arena arena;
  try {
    (void)print(demangle(symbol, arena));
  } catch (const SymbolError& error) {
    return error;
  }
  return std::nullopt;
}

void expectRefusal(const std::string& symbol, Failure failure, std::string_view cause = "") {
  SCOPED_TRACE(symbol.substr(0, 60));
  const auto error = refusal(symbol);
  ASSERT_TRUE(error.has_value());
  EXPECT_EQ(error->failure(), failure) << error->what();
  EXPECT_NE(std::string_view(error->what()).find(cause), std::string_view::npos) << error->what();
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

TEST(Symbols, PrintAsRecordedAndRemangleToThemselves) {
  std::ifstream file(WRTCHECK_SOURCE_DIR "/corpus/examples/mangling.jsonl");
  std::size_t count = 0;
  for (std::string line; std::getline(file, line); ++count) {
    const auto record = nlohmann::json::parse(line);
    const std::string symbol = record.at("mangled");
    Arena arena;
    const Node& root = demangle(symbol, arena);
    EXPECT_EQ(print(root), record.at("demangled").get<std::string>()) << symbol;
    EXPECT_EQ(remangle(root), symbol);
    if (record.contains("object_symbol")) {
      EXPECT_TRUE(demangle(record["object_symbol"].get<std::string>(), arena) == root) << symbol;
    }
  }
  EXPECT_GT(count, 300);
}

TEST(Symbols, AreSpelledFromTreesWithEverySubstitution) {
  Arena arena;
  const auto structure = [&](std::string_view module, std::string_view name) {
    return arena.type(arena.make(
        Kind::Structure, {arena.text(Kind::Module, module), arena.text(Kind::Identifier, name)}));
  };
  const auto tuple = [&](const std::vector<const Node*>& types) {
    std::vector<const Node*> elements;
    elements.reserve(types.size());
    for (const Node* type : types) elements.push_back(arena.make(Kind::TupleElement, {type}));
    return remangle(*arena.type(arena.make(Kind::Tuple, elements)));
  };
  const Node* a = structure("m", "A");
  const Node* b = structure("m", "B");
  EXPECT_EQ(tuple({a, b, a, a, b, b}), "1m1AV_AA1BVA2c2Et");
  EXPECT_EQ(remangle(*structure("VectorLab", "pointLab_50")), "9VectorLab05pointB3_50V");
  EXPECT_EQ(remangle(*structure("VectorLab", "TangentVector")), "9VectorLab07TangentA0V");
  EXPECT_EQ(remangle(*structure("größe", "_é")), "009gre_GkaIi005___bgaV");
  EXPECT_EQ(tuple(std::vector(2051, structure("Swift", "Float"))), "Sf_S2048fS2ft");
  std::vector<const Node*> many;
  for (char letter = 'A'; letter <= 'N'; ++letter) many.push_back(structure("m", {&letter, 1}));
  many.insert(many.end(), {many[12], many[13], many[13]});
  EXPECT_TRUE(tuple(many).ends_with("1NVA_A1_A1_t")) << tuple(many);
}

TEST(Symbols, ShowTheirTreesAndBareTypes) {
  Arena arena;
  EXPECT_EQ(dump(demangle("$sxmD", arena)), R"(kind=Global
  kind=TypeMangling
    kind=Type
      kind=Metatype
        kind=Type
          kind=DependentGenericParamType
            kind=Index, index=0
            kind=Index, index=0
)");
  const Node& type = demangleType("SaySfSgG", arena);
  EXPECT_EQ(print(type), "[Swift.Float?]");
  EXPECT_EQ(print(type, Sugar::off), "Swift.Array<Swift.Optional<Swift.Float>>");
  EXPECT_EQ(remangle(type), "SaySfSgG");
}

TEST(Symbols, ThatAreMalformedAreToldFromThoseOutsideTheSubset) {
  for (const char* symbol : {"",
                             "$s",
                             "main",
                             "$sS2fYjr",
                             "$sS2fYjrYacD",
                             "$sS2fKYacD",
                             "$sS2fXFD",
                             "$sS2fXGD",
                             "$sS2fjrcD",
                             "$sTJSdSSSpSrSUSP",
                             "$sSfSiSfIergyyTwd_D",
                             "$s9m",
                             "$sAB",
                             "$s1m0zA",
                             "$s1m1fyS2fFTJrpSr",
                             "cnameTJrSpSr",
                             "$s1m1AVyGD",
                             "$s002!!",
                             "$Self",
                             "$s1\xED"}) {
    expectRefusal(symbol, Failure::malformed);
  }
  for (const char* symbol : {"_T01m1fyyF", "_TtC1m1K", "@__swiftmacro_1m", "$sSiz_XxD",
                             "$s1m1xSivy", "$s1m1fyySiFTf3pi1_n", "$s\x01xxxx"}) {
    expectRefusal(symbol, Failure::unsupported);
  }
}

TEST(Symbols, PastALimitAreRefusedByItsName) {
  EXPECT_FALSE(refusal("$sSi" + repeated("Sg", 250) + "D"));
  expectRefusal("$sSi" + repeated("Sg", 30'000) + "D", Failure::overLimit, "nesting");
  expectRefusal("$s1m1fyyF" + repeated("TA", 30'000), Failure::overLimit, "256");
  expectRefusal("$s" + repeated("Si", 40'000), Failure::overLimit, "64 KiB");
  expectRefusal("$sS999999fD", Failure::overLimit, "2048");
  expectRefusal("$sS99999999999999999999fD", Failure::overLimit, "number");
  expectRefusal("$sSf_" + repeated("S2048f", 10'000) + "tD", Failure::overLimit, "4 MiB");
  expectRefusal("$s30000" + repeated("x", 30'000) + "0" + repeated("a", 30'000) + "A0",
                Failure::overLimit, "4 MiB");
  // Each dictionary holds the one before it twice.
  std::string doubling = "$sSDyS2iG";
  for (char entry = 'A'; entry < 'Z'; ++entry) doubling += std::string("SDyA2") + entry + "G";
  expectRefusal(doubling, Failure::overLimit, "4 MiB");
}

TEST(Punycode, DecodesWhatItEncodes) {
  EXPECT_EQ(encodePunycode("日本"), "wgvHBa");
  for (const char* text : {"\xC3", "\xC0\x80", "\xED\xA0\x80", "\x80", "\xF8\x88\x80\x80\x80"}) {
    EXPECT_EQ(encodePunycode(text), std::nullopt);
  }
  const std::vector<std::string> alphabet{"a", "Z", "_", "7", " ", "+", "é", "ß", "本", "𝛁"};
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (auto length = random() % 40; length > 0; --length) {
      text += alphabet[random() % alphabet.size()];
    }
    EXPECT_EQ(decodePunycode(encodePunycode(text).value()), text);
  }
}

TEST(Filter, RewritesSymbolsAndLeavesProse) {
  std::vector<std::string> reported;
  const auto filtered = [&](Filter::Output output, std::string_view text) {
    std::string out;
    Filter(output, [&](std::string_view symbol, const SymbolError&) {
      reported.emplace_back(symbol);
    }).rewriteText(text, out);
    return out;
  };
  EXPECT_EQ(filtered(Filter::Output::text, "@$sSfN : $Self, _Trivial $s (_$sSiN) $sXX $SSiN\n"),
            "@type metadata for Swift.Float : $Self, _Trivial $s (type metadata for Swift.Int) "
            "$sXX type metadata for Swift.Int\n");
  EXPECT_EQ(reported, (std::vector<std::string>{"$sXX"}));
  EXPECT_EQ(filtered(Filter::Output::symbol, "$sSfSfcD _$sSqySiGD"), "$sS2fcD _$sSiSgD");
}

}  // namespace
}  // namespace wrtcheck::symbols
