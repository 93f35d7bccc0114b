#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "model/spec/model.h"
#include "model/syntax/parser.h"
#include "oracles/reference/checker.h"

namespace wrtcheck::reference {
namespace {

std::set<std::string> diagnosticsOf(const ast::Verdict& verdict) {
  std::set<std::string> names;
  for (const ast::Outcome& outcome : verdict.outcomes) {
    const auto* illegal = std::get_if<ast::Illegal>(&outcome);
    if (illegal != nullptr && illegal->violations.front().diagnostic) {
      names.emplace(name(*illegal->violations.front().diagnostic));
    }
  }
  return names;
}

std::set<std::string> witnessesOf(const ast::Verdict& verdict) {
  std::set<std::string> witnesses;
  for (const ast::Outcome& outcome : verdict.outcomes) {
    for (const ast::Differentiation& function : std::get<ast::Legal>(outcome).functions) {
      std::string text = "[parameters";
      for (const auto index : function.parameterIndices) text += " " + std::to_string(index);
      text += "] [results";
      for (const auto index : function.resultIndices) text += " " + std::to_string(index);
      witnesses.insert(text + "]");
    }
  }
  return witnesses;
}

void expectRecordedVerdict(const nlohmann::json& record, const ast::Verdict& verdict) {
  if (record["legal_603"] == false) {
    EXPECT_EQ(diagnosticsOf(verdict), std::set{record["diagnostic_603"].get<std::string>()});
    return;
  }
  ASSERT_EQ(legality(verdict), ast::Legality::Legal);
  const std::set<std::string> witnesses = witnessesOf(verdict);
  if (record["witness"].is_string()) {
    EXPECT_TRUE(witnesses.contains(record["witness"]));
  }
  for (const nlohmann::json& each : record.value("all_witnesses", nlohmann::json::array())) {
    // A public stored property has a witness without an attribute.
    if (each["for"] == "K.v.getter") continue;
    EXPECT_TRUE(witnesses.contains(each["witness"])) << each;
  }
}

// The model has to give each record as 6.0.3 did. So has the reference, unless a quirk changes it.
TEST(BothJudges, AgreeWithRecordedCompilerRuns) {
  std::ifstream corpus(WRTCHECK_SOURCE_DIR "/corpus/examples/legality.jsonl");
  spec::Model model;
  const spec::Language release{.quirks = spec::quirksOf("6.0.3").value_or(spec::Quirks{})};
  std::size_t withoutQuirk = 0;
  for (std::string line; std::getline(corpus, line);) {
    const nlohmann::json record = nlohmann::json::parse(line);
    SCOPED_TRACE(record["swift"].get<std::string>());
    const ast::Case program = syntax::parse(record["swift"].get<std::string>());
    const ast::Subject subject(program);
    const ast::Verdict released = model.judge(subject, release);
    expectRecordedVerdict(record, released);
    const ast::Verdict intended = model.judge(subject);
    const ast::Verdict implemented = check(subject);
    EXPECT_EQ(implemented, intended);
    if (intended != released) continue;
    expectRecordedVerdict(record, implemented);
    ++withoutQuirk;
  }
  EXPECT_GE(withoutQuirk, 268U);
}

}  // namespace
}  // namespace wrtcheck::reference
