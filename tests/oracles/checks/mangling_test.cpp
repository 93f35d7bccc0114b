#include "oracles/checks/mangling.h"

#include <gtest/gtest.h>

#include "model/spec/model.h"
#include "model/syntax/parser.h"

namespace wrtcheck::checks {
namespace {

TEST(Departure, NamesTheBugAndNotTheCase) {
  struct Row {
    std::string expected;
    std::string observed;
    std::string description;
  };
  const std::string misplaced = "@noDerivative in a SIL type in the wrong place";
  const std::vector<Row> table{
      {"$sSfSiSfIergyywTd_D", "$sSfSiSfIergyyTwd_D", misplaced},
      {"$sSiSd1m1ACSdIergywygwId_D", "$sSiSd1m1ACSdIergywygIwd_D", misplaced},
      {"$sxSixIergnywr_D", "$sxSixIergnyr_D", "no @noDerivative in a SIL type"},
      {"$sSf1m1ACSfIergygwId_D", "$sSf1m1ACSfIergygwd_D", "no isolated in a SIL type"},
      {"$sS2fYjrcD", "$sS2fhYjrcD", "an extra Shared"},
      {"$sS2fIergTyd_D", "$sS2fIergyTd_D", "a sending result in a SIL type in the wrong place"},
      {"$sS2f_SiYkSdYktYjrcD", "$sS2f_SiSdtYjrcD", "no @noDerivative"},
      {"$sS2fYjrcD", "$sS2fYjlcD", "another DifferentiableFunctionType in FunctionType"},
      {"$sS2fcD", "$sSfSfcD", "other substitutions"},
      {"$sS2fcD", "$sS2f!D", "a malformed symbol"},
  };
  for (const Row& row : table) {
    EXPECT_EQ(describeDeparture(row.expected, row.observed), row.description) << row.observed;
  }
  EXPECT_EQ(describeMisprint("$sS2fYjrYTcD", "(Swift.Float) -> sending Swift.Float"),
            "no @differentiable");
}

// The title of the finding, or else how many symbols were equal.
std::string comparisonOf(const std::string& source, const Observation& sil) {
  const ast::Case program = syntax::parse("import _Differentiation\n" + source);
  const ast::Subject subject(program);
  const ast::Verdict verdict = spec::Model().judge(subject);
  Tally tally;
  const auto result = compareSymbols({subject, verdict}, sil, swift::Stage::Sil, tally);
  return result ? std::get<Symptom>(*result).title : std::to_string(tally.compared);
}

TEST(CompareSymbols, BlamesOnlyANamesake) {
  const std::string source = "@differentiable(reverse) func f(_ x: Float) -> Float { x }\n";
  const std::string function = "$s1m1fyS2fF";
  EXPECT_EQ(comparisonOf(source, {.symbols = {function, function + "TJrSpSr", "$s1m1gyyF"}}), "2");
  EXPECT_EQ(comparisonOf(source, {.symbols = {"$s1m1gyS2dF"}}), "0");
  EXPECT_EQ(comparisonOf(source, {.symbols = {"$s1m1fyS2dF"}}),
            "The mangler writes another Identifier in Structure");
  EXPECT_EQ(comparisonOf(source, {.symbols = {function, function + "TJrSUpSr"}}),
            "The mangler writes another IndexSubset in AutoDiffFunction");
  // An overload that is outside the subset, and a symbol that is true to another witness.
  EXPECT_EQ(comparisonOf(source + "func f(_ x: Tensor) {}", {.symbols = {"$s1m1fyyAA6TensorVF"}}),
            "0");
  EXPECT_EQ(comparisonOf(source, {.witnesses = {{{"f"}, "f(_:)", {1}, {0}}},
                                  .symbols = {function, function + "TJrUSpSr"}}),
            "1");
}

TEST(CompareSymbols, ManglesTheNamesThatABatchGave) {
  const syntax::Source renamed{"batch.swift", "func f_zq1c(x: Float) {}"};
  EXPECT_EQ(comparisonOf("func f(x: Float) {}",
                         {.symbols = {"$s1m6f_zq1c1xySf_tF"}, .compiledAs = renamed}),
            "1");
}

}  // namespace
}  // namespace wrtcheck::checks
