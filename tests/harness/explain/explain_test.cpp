#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "harness/io/files.h"
#include "harness/package/explain/render.h"

namespace wrtcheck::harness {
namespace {

using nlohmann::json;

constexpr const char* examplesFolder = WRTCHECK_SOURCE_DIR "/corpus/examples";

class Explain : public testing::Test {
 protected:
  Explanation run(const std::string& text, const ExplainOptions& options = {}) {
    return explain({{"a.swift", text}}, options, model);
  }
  // The import takes no line of its own.
  Explanation imported(const std::string& text, const ExplainOptions& options = {}) {
    return run(text + "\nimport _Differentiation", options);
  }
  static json asJson(const Explanation& explanation) {
    return json::parse(explanationJson(explanation));
  }

  spec::Model model;
};

// As the comments of the examples put it.
std::string inBrief(const ExplainedSite& site) {
  if (const auto* illegal = std::get_if<ast::Illegal>(&site.outcome)) {
    return fmt::format("illegal {}{}", name(illegal->violations.front().rule),
                       site.fixIt ? ", insert \"" + site.fixIt->insertion + "\"" : "");
  }
  const ExplainedFunction& function = site.functions.at(0);
  return fmt::format("legal, wrt {}, results {}", fmt::join(function.wrt, " "),
                     fmt::join(function.results, " "));
}

TEST_F(Explain, AgreesWithTheCommentsOfTheExamples) {
  const std::vector<syntax::Source> examples = readSources({examplesFolder});
  EXPECT_GE(examples.size(), 9U);
  for (const syntax::Source& example : examples) {
    std::string comments;
    for (const ast::Dialect dialect : ast::allDialects()) {
      comments += fmt::format("// {}: {}\n", name(dialect),
                              inBrief(run(example.text, {dialect}).sites.at(0)));
    }
    EXPECT_EQ(example.text.substr(0, example.text.find("import")), comments) << example.name;
  }
}

std::string witnessOf(const json& function) {
  return fmt::format("[parameters {}] [results {}]",
                     fmt::join(function["parameter_indices"].get<std::vector<int>>(), " "),
                     fmt::join(function["result_indices"].get<std::vector<int>>(), " "));
}

// `suffix` picks the release among the keys of `recorded`.
void expectAsRecorded(const json& answer, const json& recorded, const std::string& suffix) {
  ASSERT_EQ(answer["legal"], recorded["legal" + suffix]);
  if (answer["legal"] == false) {
    EXPECT_EQ(answer["diagnostics"].at(0)["diagnostic"], recorded["diagnostic" + suffix]);
    return;
  }
  if (recorded["wrt"].is_null()) return;
  const json& first = answer["declarations"].at(0);
  EXPECT_EQ(first["wrt"], recorded["wrt"]);
  if (!recorded["witness"].is_null()) {
    EXPECT_EQ(witnessOf(first), recorded["witness"].get<std::string>());
  }
}

TEST_F(Explain, AgreesWithTheRecordedVerdictsOfTwoReleases) {
  for (const auto& release : {std::pair{"6.2.3", ""}, std::pair{"6.0.3", "_603"}}) {
    std::istringstream lines(readFile(std::filesystem::path(examplesFolder) / "legality.jsonl"));
    std::size_t total = 0;
    std::size_t decided = 0;
    for (std::string line; std::getline(lines, line); ++total) {
      const json recorded = json::parse(line);
      SCOPED_TRACE(fmt::format("{} as {}", recorded["id"].dump(), release.first));
      const json answer = asJson(run(recorded["swift"], {.release = release.first}));
      if (answer["legal"].is_null()) continue;
      ++decided;
      expectAsRecorded(answer, recorded, release.second);
    }
    EXPECT_GT(total, 0U);
    EXPECT_GE(decided * 100, total * 98) << release.first;
  }
}

TEST_F(Explain, ShowsEachKindOfVerdictAsText) {
  const std::string text = explanationText(imported(
      "@differentiable(reverse) func f(x: Float, _: inout Double) -> (Float, Float) { (x, x) }\n"
      "  @differentiable(reverse, wrt: a) func g(a: Int?) -> Float { 1 }\n"
      "let h: @differentiable(reverse) (Tensor) -> Float"));
  for (const char* part :
       {"a.swift:1:1: legal: @differentiable(reverse) on f(x:_:)\n", "  wrt: x, 1\n",
        "  semantic results: return.0, return.1, 1\n", "[parameters 0 1] [results 0 1 2]\n",
        "    @derivative(of: f(x:_:), wrt: (x, 1))\n",
        "pullback: (Float, Float, inout Double) -> Float)", "a.swift:2:3: illegal: ",
        "  breaks rule wrt-not-differentiable: Each ", "by quirk conditional-hole",
        "a.swift:3:8: undecided: ", "'Tensor'", "\n1 legal, 1 illegal, 1 undecided"}) {
    EXPECT_NE(text.find(part), std::string::npos) << part << " is not in\n" << text;
  }
}

TEST_F(Explain, ListsBothAccessors) {
  const json entry = asJson(imported(
      "struct S: Differentiable {\n var v: Float\n @differentiable(reverse)\n"
      " subscript(x: Float) -> Float { get { v } set(w) { v = w } } }"))["declarations"][0];
  EXPECT_EQ(entry["qualified_name"], "S.subscript(_:)");
  EXPECT_EQ(entry["line"], 3);
  EXPECT_EQ(entry["wrt"], json({"self", "x"}));
  EXPECT_EQ(entry["functions"].at(1)["accessor"], "set");
  EXPECT_EQ(entry["functions"].at(1)["wrt"], json({"self", "w", "x"}));
  EXPECT_EQ(witnessOf(entry["functions"].at(1)), "[parameters 0 1 2] [results 0]");
}

// All three listed releases report these in this order.
TEST_F(Explain, OrdersErrorsAsTheCompilerDoes) {
  const Explanation explanation = imported(R"(func a() { @differentiable(reverse) func f() {} }
    @differentiable(reverse, wrt: z)
    @differentiable(reverse, wrt: 7) func b(x: Float) -> Float { x }
    protocol P { @differentiable(reverse) func f(x: Float) -> Float }
    struct K { func f(x: Float) -> Float { x } }
    extension K: P {
      @differentiable(reverse) func g(n: Int) -> Float { 1 } }
    @differentiable(reverse) func c(x: Float, g: @differentiable(reverse) (Int) -> Float) {}
    @differentiable(reverse, wrt: ()) func d() {})");
  std::vector<std::uint32_t> lines;
  for (const ExplainedError& error : explanation.errors) lines.push_back(error.place.line);
  EXPECT_EQ(lines, (std::vector<std::uint32_t>{9, 3, 2, 7, 6, 8, 1}));
}

TEST_F(Explain, OffersFixItsThatWork) {
  const ExplainOptions proposal{ast::Dialect::Proposal2023};
  for (const std::string attribute :
       {"@differentiable(reverse)", "@differentiable", "@differentiable()",
        "/* é */ @differentiable( reverse /* , */ where T: Equatable)",
        "@differentiable(where T: Equatable)"}) {
    std::string source = attribute + " func f<T>(t: T, y: inout Float, _: inout Float) {}";
    const FixIt fixIt = imported(source, proposal).sites.at(0).fixIt.value();
    EXPECT_EQ(fixIt.note, "did you mean to differentiate with respect to 'y' and '2'?");
    source.insert(fixIt.place.column - 1, fixIt.insertion);
    EXPECT_EQ(inBrief(imported(source, proposal).sites.at(0)), "legal, wrt y 2, results y 2");
  }
}

TEST_F(Explain, ReadsConditionsAsTheReleaseDoes) {
  const std::string source = "#if compiler(>=6.1)\n@differentiable(reverse) func f() {}\n#endif";
  EXPECT_EQ(imported(source, {.release = "6.2.3"}).legality, ast::Legality::Illegal);
  EXPECT_TRUE(
      explanationText(imported(source, {.release = "6.0.3"})).starts_with("nothing to check"));
}

TEST_F(Explain, LetsAParameterEscapeThroughATypealias) {
  const std::string alias = "typealias D = @differentiable(reverse) (Float) -> Float\n";
  EXPECT_EQ(imported(alias + "func f(g: @escaping D) -> D { g }").legality, ast::Legality::Legal);
  EXPECT_EQ(imported(alias + "func f(g: D) -> D { g }").legality, ast::Legality::Illegal);
}

TEST_F(Explain, SpellsStubsForTheFileThatTheyGoIn) {
  const std::string source = R"(struct Array {}
    protocol P: Differentiable { typealias V = TangentVector }
    extension P { @differentiable(reverse) func f(x: [Float], v: V) -> V { v } }
  )";
  const std::string stub = imported(source).sites.at(0).functions.at(0).stub.value();
  EXPECT_NE(stub.find("(x: [Float], v: V)"), std::string::npos) << stub;
  EXPECT_NE(stub.find("Swift.Array<Float>"), std::string::npos) << stub;
  EXPECT_EQ(imported(source + stub).legality, ast::Legality::Legal);
}

TEST_F(Explain, RefusesAReleaseThatIsNotListed) {
  EXPECT_THROW(run("", {.release = "5.9"}), InputError);
}

}  // namespace
}  // namespace wrtcheck::harness
