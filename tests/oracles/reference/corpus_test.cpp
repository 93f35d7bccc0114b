#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "model/syntax/parser.h"
#include "oracles/reference/checker.h"

namespace wrtcheck::reference {
namespace {

// The records on which the compilers depart from the intended rules.
bool showsQuirk(const nlohmann::json& record) {
  const std::set<std::string> rules{"conditional-hole", "generic-hole", "result-function"};
  const std::set<std::string> wrongIndices{"result-tuple-03", "result-tuple-05", "result-tuple-07",
                                           "wrt-tuple-11", "wrt-tuple-14"};
  const std::set<std::string> ignoredThrows{"deriv-effects-02", "deriv-effects-03"};
  const std::string id = record["id"];
  return (rules.contains(id.substr(0, id.rfind('-'))) && record["legal_603"] == true) ||
         wrongIndices.contains(id) || ignoredThrows.contains(id);
}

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

void expectRecordedVerdict(const nlohmann::json& record) {
  const ast::Case program = syntax::parse(record["swift"].get<std::string>());
  const ast::Verdict verdict = check(ast::Subject(program));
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

TEST(ReferenceCorpus, AgreesWithRecordedCompilerRuns) {
  std::ifstream corpus(WRTCHECK_SOURCE_DIR "/corpus/examples/legality.jsonl");
  std::size_t compared = 0;
  for (std::string line; std::getline(corpus, line);) {
    const nlohmann::json record = nlohmann::json::parse(line);
    if (showsQuirk(record)) continue;
    SCOPED_TRACE(record["swift"].get<std::string>());
    expectRecordedVerdict(record);
    ++compared;
  }
  EXPECT_GE(compared, 269U);
}

}  // namespace
}  // namespace wrtcheck::reference
