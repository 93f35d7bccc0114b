#include "model/syntax/parser.h"

#include <gtest/gtest.h>

#include <random>

#include "model/signature/verdict.h"
#include "model/syntax/printer.h"

namespace wrtcheck::syntax {
namespace {

using Row = std::pair<std::string, std::string>;

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

std::string errorOf(const std::string& source) {
  try {
    return "parsed as " + print(parse(source));
  } catch (const ParseError& error) {
    return error.what();
  }
}

// `line:column` of each site.
std::string sitesOf(const std::string& source) {
  const ast::Case program = parse(source);
  const ast::Subject subject(program);
  std::string places;
  for (const ast::Site& site : subject.sites) {
    places += (places.empty() ? "" : " ") + std::to_string(site.origin.line) + ":" +
              std::to_string(site.origin.column);
  }
  return places;
}

TEST(Parser, ReadsOtherSpellingsAsTheSameTree) {
  const std::vector<Row> rows{
      {"\xEF\xBB\xBF#!/usr/bin/swift\r\nlet a = 1 /* a /* b */ } */ // {\r\n", "let a = 1"},
      {"var a, b: Float, c = G<A, B>(), d: Int;;",
       "var a: Float\nvar b: Float\nvar c = G<A, B>()\nvar d: Int"},
      {"enum E: Int { case a = -1, b }", "enum E: Int { case a; case b }"},
      {"let a: (Swift.Float32, Float64, (), (Swift.Void))", "let a: (Float, Double, Void, Void)"},
      {"struct S: _Differentiation.Differentiable & P {}", "struct S: Differentiable, P {}"},
      {"protocol P {}\nlet a: P.Type, b: P", "protocol P {}\nlet a: any P.Type, b: any P"},
      {"func ==<T>(a: G<G<T>>?, b: T,)->Bool{}", "func == <T>(a: G<G<T>>?, b: T) -> Bool {}"},
      {"func f(g: @escaping (() -> Int)) {}", "func f(g: @escaping () -> Int) {}"},
      {"let g: (_ x: (@noDerivative Int)) -> Int", "let g: (@noDerivative Int) -> Int"},
      {"@differentiable (reverse, wrt: (0x1,)) func f()",
       "@differentiable(reverse, wrt: 1) func f()"},
      {"@differentiable(reverse, wrt: -1) func f()", "@differentiable(reverse, wrt: ()) func f()"},
      {"var a: Int { get { 1 } }", "var a: Int { 1 }"},
      {"import struct A.B", "import A"},
  };
  for (const auto& row : rows) EXPECT_TRUE(parse(row.first) == parse(row.second)) << row.first;
}

TEST(Parser, GivesAVariableTheTypeOfItsLiteral) {
  const std::vector<std::pair<std::string, std::string>> table{
      {"1_000", "Int"},       {"-0.5", "Double"},   {"1e-3", "Double"},
      {"true", "Bool"},       {R"("a")", "String"}, {"1.0 * x", ""},
      {"1.squareRoot()", ""}, {"_1", ""},           {R"("a" == "b")", ""}};
  for (const auto& [literal, expected] : table) {
    const ast::Case program = parse("var v = " + literal);
    const auto& type = program.modules[0].files[0].declarations[0].as<ast::VariableDecl>()->type;
    EXPECT_EQ(type ? print(*type) : "", expected) << literal;
  }
}

TEST(Parser, EvaluatesConditions) {
  const auto holds = [](const std::string& condition, const ParseOptions& options = {}) {
    const std::string source = "#if " + condition + "\nlet a = b\n#elseif true\n#else\n}\n#endif";
    return print(parse({{"a.swift", source}}, options)) == "let a = b\n";
  };
  for (const char* condition :
       {"true", "os(Linux) && arch(x86_64)", "!DEBUG", "canImport(_Differentiation)",
        "A || (swift(>=5.9) &&\n compiler(>=6.1))", "swift(<6)", "true || true && false"}) {
    EXPECT_TRUE(holds(condition)) << condition;
  }
  for (const char* condition : {"DEBUG", "os(macOS)", "canImport(UIKit)", "compiler(>=7.0.1)"})
    EXPECT_FALSE(holds(condition)) << condition;
  EXPECT_FALSE(holds("compiler(>=6.1)", {.compiler = {6, 0, 3}}));
  EXPECT_EQ(print(parse("let a = b\n#if X\n#if true\n.c\n#endif\n#else\n.d()\n#endif")),
            "let a = b\n.d()\n");
}

TEST(Parser, FindsSitesInCodeButNotInText) {
  const std::string type = "@differentiable(reverse) (Float) -> Float";
  const std::vector<Row> rows{
      {"let a = \"" + type + " \\\" {\"", ""},
      {"let a = ##\"\"# \\(" + type + "\"##", ""},
      {"let a = \"\"\"\n\" " + type + " \\\"\"\"\n\"\"\"", ""},
      {"let a = /[(\"]" + type + "/, b = #/\n/" + type + "\n/#, c = f(/, 1) / 2", ""},
      {"let a = \"\\(f(\"}\") as " + type + ")\"", "1:22"},
      {"let a = #\"\\#(f as " + type + ")\"#", "1:19"},
      {"if a {\n  for b in c {\n    @differentiable(reverse)\n    func f() {}\n  }\n}", "3:5"},
      {"run { (g: " + type + ", n: @noDerivative Int) in }", "1:11"},
      {"switch a {\ncase let b: let g: " + type + " = h\n}", "2:20 2:64"},
      {"typealias D = " + type + "\ndo { let g: D = h }", "1:15 2:17"},
      {"guard a,\n  let g: " + type + " = h else { }", "2:10"},
      {"struct S {\r\n#if os(Linux)\r\n  @differentiable(reverse)\r\n#endif\r\n  func f() {} }",
       "3:3"},
      {"/* é */ @differentiable func ƒ() {}", "1:10"},
  };
  for (const auto& row : rows) EXPECT_EQ(sitesOf(row.first), row.second) << row.first;
}

TEST(Parser, SplitsStatementsWhereSwiftDoes) {
  const std::vector<std::pair<std::string, std::size_t>> rows{
      {"a +\nb\n- c\n-d", 2},
      {"a\n.b\n? c\n: d\n(e)\n[f]", 3},
      {"if a\n{\n}\nelse\n{\n}\ndo { }\ncatch { }", 2},
      {"repeat { }\nwhile a\nwhile b { }", 2},
      {"let a = b as?\nC\nlet d = e?.in\nasync let f = g!\nlazy(1)", 4},
      {"outer:\nfor a in b { }\nlet c = G<\nA,\nB\n>()\nreturn\nd", 3},
  };
  for (const auto& row : rows) {
    const ast::Case program = parse("func f() {\n" + row.first + "\n}");
    const ast::Decl& function = program.modules.at(0).files.at(0).declarations.at(0);
    EXPECT_EQ(ast::bodyOf(function)->statements.size(), row.second) << row.first;
  }
}

TEST(Parser, DoesNotTrustANameThatCodeMayRebind) {
  const auto sourceOfLastConversion = [](const std::string& body) {
    const ast::Case program = parse(
        "typealias D = @differentiable(reverse) (Float) -> Float\n"
        "func h(x: Float) -> Float { x }\nfunc f() {\n" +
        body + "\n}");
    return ast::Subject(program).sites.back().as<ast::ConversionSite>()->source;
  };
  using Found = ast::ConversionSite::Source;
  EXPECT_EQ(sourceOfLastConversion("if a { let g: D = h }"), Found::FunctionReference);
  EXPECT_EQ(sourceOfLastConversion("for h in a { }\nlet g: D = h"), Found::FunctionReference);
  for (const char* body :
       {"for h in a { let g: D = h }", "a { h in let g: D = h }",
        "guard let h = a else { }\nlet g: D = h", "let (h, _) = a\nlet g: D = h"}) {
    EXPECT_EQ(sourceOfLastConversion(body), Found::Unknown) << body;
  }
}

TEST(Parser, SaysWhereAndWhyItStops) {
  const std::vector<Row> rows{
      {"let a = 1\nlet \xC3(", "2:5: invalid UTF-8"},
      {std::string("\xFF\xFEl\0", 4), "1:1: the file is UTF-16; Swift source must be UTF-8"},
      {std::string("l\0e\0", 4), "1:2: NUL byte; the file is binary or UTF-16, not UTF-8"},
      {"\x1B[0m", "1:1: control character U+001B outside a string or comment"},
      {"/* /* */", "1:1: unterminated comment"},
      {"let a = \"b\nc\"", "1:9: unterminated string literal"},
      {"func f() {\n  g(]\n}", "2:5: ']' does not match the '(' on line 2"},
      {"struct S {", "1:10: '{' is never closed"},
      {"#if A\n", "1:1: #if without #endif"},
      {"#else", "1:1: #else without #if"},
      {"struct S { 1 }", "1:12: expected a declaration, found '1'"},
      {"func f(x:) {}", "1:10: expected a type, found ')'"},
      {"let a = ", "1:9: expected an expression, found the end of the file"},
      {"func f() -> inout Int", "1:13: 'inout' may only be used on parameters"},
      {"@derivative(f) func d()", "1:13: expected 'of', found 'f'"},
      {std::string(maxSourceBytes + 1, ' '), "1:1: the file is larger than the limit of 16 MiB"},
  };
  for (const auto& row : rows) EXPECT_EQ(errorOf(row.first), "case.swift:" + row.second);
}

TEST(Parser, RefusesEveryKindOfDeepNesting) {
  const std::size_t deep = 20000;
  for (const std::string& source :
       {repeated("(", deep), "let a: " + repeated("G<", deep), "let a: " + repeated("() -> ", deep),
        "let a: A" + repeated("?", deep), "let a: A" + repeated(".B", deep),
        "let a: " + repeated("repeat ", deep), "let a = " + repeated("\"\\(", deep),
        "let a: " + repeated("[", 99) + "A" + repeated("]???", 99), repeated("#if A\n", deep),
        "#if " + repeated("!", deep), "@derivative(of: " + repeated("A.", deep) + "f) func d()"}) {
    EXPECT_TRUE(errorOf(source).ends_with("nesting is deeper than the limit of 256"))
        << source.substr(0, 40);
  }
  EXPECT_NO_THROW(std::ignore = parse(repeated("struct S {", 256) + repeated("}", 256)));
}

TEST(Parser, GivesATreeOrAnErrorForAnyTokens) {
  const std::vector<std::string> pieces{"func f",
                                        "(x: ",
                                        "Float",
                                        ")",
                                        "()",
                                        "{ ",
                                        " }",
                                        "\n",
                                        "let a",
                                        ": ",
                                        " = ",
                                        "struct S",
                                        "S",
                                        ".",
                                        "<T>",
                                        " -> ",
                                        "@differentiable(reverse) ",
                                        "extension S",
                                        "typealias S",
                                        ", ",
                                        "\"",
                                        "?"};
  std::mt19937 random(1);
  std::size_t parsed = 0;
  for (int round = 0; round < 20000; ++round) {
    std::string source;
    for (auto count = random() % 8; count > 0; --count) source += pieces[random() % pieces.size()];
    parsed += errorOf(source).starts_with("parsed as ") ? 1 : 0;
  }
  EXPECT_GT(parsed, 1000U);
}

}  // namespace
}  // namespace wrtcheck::syntax
