#include <gtest/gtest.h>

#include <map>

#include "model/signature/overloaded.h"
#include "model/spec/model.h"
#include "model/syntax/parser.h"
#include "oracles/checks/check.h"

namespace wrtcheck::checks {
namespace {

using swift::Stage;
using Ending = Observation::Ending;
using Script = std::map<Stage, Observation>;

class ScriptedEvidence : public Evidence {
 public:
  explicit ScriptedEvidence(Script script) : script_(std::move(script)) {}

  const Observation* of(Stage stage) override {
    return script_.contains(stage) ? &script_.at(stage) : nullptr;
  }
  const Observation* of(const ast::Case& /*variant*/, Stage /*stage*/) override { return nullptr; }
  const std::vector<swift::Demangling>* demangled(
      const std::vector<std::string>& /*symbols*/) override {
    return nullptr;
  }

 private:
  Script script_;
};

Observation withErrors(const std::vector<std::string>& ids) {
  Observation observation{.ending = ids.empty() ? Ending::Accepted : Ending::Rejected};
  std::uint32_t line = 0;
  for (const std::string& id : ids)
    observation.errors.push_back({{{"a.swift", ++line}, id, "text"}});
  return observation;
}

std::string resultOf(Check check, const std::string& source, Script script,
                     Author author = Author::Generator) {
  const ast::Case program = syntax::parse("import _Differentiation\n" + source);
  const ast::Subject subject(program);
  ScriptedEvidence evidence(std::move(script));
  return std::visit(Overloaded{[](const Agreed&) -> std::string { return "agreed"; },
                               [](const Symptom& each) { return std::string(name(each.kind)); },
                               [](const Inconclusive&) -> std::string { return "inconclusive"; },
                               [](const Skipped&) -> std::string { return "skipped"; },
                               [](const Pending&) -> std::string { return "pending"; }},
                    judge(check, {subject, spec::Model().judge(subject), author}, evidence));
}

const std::string legal =
    "@differentiable(reverse) func f(x: Float, y: inout Float) -> Float { x }\n";
const std::string illegal = "@differentiable(reverse) func g(x: Float) {}\n";
const std::string voidResult = "autodiff_attr_original_void_result";

TEST(Legality, HasAnUndeclaredTypeInAWhereClauseRefused) {
  const std::string source =
      "@differentiable(reverse where T: Missing) func f<T: Differentiable>(_ x: T) -> T { x }";
  EXPECT_EQ(resultOf(Check::Legality, source,
                     {{Stage::Typecheck, withErrors({"cannot_find_type_in_scope"})}}),
            "agreed");
  EXPECT_EQ(resultOf(Check::Legality, source, {{Stage::Typecheck, withErrors({})}}),
            "wrong-accept");
  EXPECT_NE(resultOf(Check::Legality, source, {{Stage::Typecheck, withErrors({})}}, Author::User),
            "wrong-accept");
}

TEST(Legality, ComparesErrorsAsAMultiset) {
  struct Row {
    std::string source;
    std::vector<std::string> errors;
    std::string result;
  };
  const std::string badType = "func f(x: @differentiable(reverse) (Float) -> Int) {}";
  const std::string invalidResult = "differentiable_function_type_invalid_result";
  const std::vector<Row> table{
      {legal, {}, "agreed"},
      {illegal, {voidResult}, "agreed"},
      {illegal, {}, "wrong-accept"},
      {legal, {voidResult}, "wrong-reject"},
      {illegal, {voidResult, voidResult}, "wrong-answer"},
      {illegal, {"diff_function_no_parameters"}, "wrong-answer"},
      {legal, {"cannot_find_type_in_scope"}, "internal"},
      {illegal, {voidResult, "invalid_redecl"}, "internal"},
      {badType, {invalidResult, voidResult, "cannot_find_in_scope"}, "agreed"},
      {badType, {voidResult}, "wrong-answer"},
      {"func f(x: @differentiable(reverse) (@noDerivative inout any Error) -> Void) {}",
       {"attr_only_on_parameters", "expected_separator"},
       "agreed"},
      {"func f(x: @differentiable(reverse) Float) {}",
       {"type_attr_requires_function_type"},
       "agreed"},
      {"@differentiable(reverse) func f(x: Unseen) -> Float { 1 }", {}, "inconclusive"},
  };
  for (const Row& row : table) {
    EXPECT_EQ(resultOf(Check::Legality, row.source, {{Stage::Typecheck, withErrors(row.errors)}}),
              row.result)
        << row.source << ::testing::PrintToString(row.errors);
  }
  EXPECT_EQ(resultOf(Check::Legality, legal, {{Stage::Typecheck, withErrors({"x"})}}, Author::User),
            "inconclusive");
  Observation repeated = withErrors({voidResult});
  repeated.errors.push_back(repeated.errors.front());
  EXPECT_EQ(resultOf(Check::Legality, illegal, {{Stage::Typecheck, repeated}}), "agreed");
}

TEST(Legality, NeverPassesWithoutAnAnswer) {
  EXPECT_EQ(resultOf(Check::Legality, legal, {}), "pending");
  for (const auto& [ending, result] :
       std::map<Ending, std::string>{{Ending::Rejected, "wrong-reject"},
                                     {Ending::Crashed, "crash"},
                                     {Ending::Hung, "hang"},
                                     {Ending::Unknown, "inconclusive"}}) {
    EXPECT_EQ(resultOf(Check::Legality, legal, {{Stage::Typecheck, {.ending = ending}}}), result);
  }
}

TEST(Indices, NoticeEachKindOfDifference) {
  const Script right{
      {Stage::Typecheck, withErrors({})},
      {Stage::PrintAst, {.ending = Ending::Accepted, .attributes = {{{"f"}, {"x", "y"}}}}},
      {Stage::Sil,
       {.ending = Ending::Accepted, .witnesses = {{{"f"}, "f(x:y:)", {0, 1}, {0, 1}}}}}};
  EXPECT_EQ(resultOf(Check::Indices, legal, right), "agreed");
  const std::vector<void (*)(Script&)> faults{
      [](Script& script) { script[Stage::PrintAst].attributes[0].wrt.pop_back(); },
      [](Script& script) { script[Stage::PrintAst].attributes.clear(); },
      [](Script& script) { script[Stage::Sil].witnesses[0].parameters.pop_back(); },
      [](Script& script) { script[Stage::Sil].witnesses[0].results.pop_back(); },
      [](Script& script) { script[Stage::Sil].witnesses.clear(); },
      [](Script& script) {
        script[Stage::Sil].witnesses.push_back({{"f"}, "f(x:y:)", {0}, {0}});
      }};
  for (const auto fault : faults) {
    Script wrong = right;
    fault(wrong);
    EXPECT_EQ(resultOf(Check::Indices, legal, wrong), "wrong-answer");
  }
}

TEST(DerivativeTypesCheck, JudgesATupleWhateverItsElements) {
  const auto resultFor = [](const std::string& element) {
    return resultOf(
        Check::DerivativeTypes,
        "@differentiable(reverse, wrt: t) func f(t: (Float, " + element + ")) -> Float { 1 }",
        {{Stage::Typecheck, withErrors({})}});
  };
  EXPECT_EQ(resultFor("Int?"), "pending");
  EXPECT_EQ(resultFor("Float?"), "pending");
}

TEST(Compile, BlamesTheCompilerForAnErrorThatAdmitsABug) {
  Observation sil = withErrors({"sil_movechecking_bug_missed_copy"});
  const auto result = [&] {
    return resultOf(Check::Compile, legal, {{Stage::Typecheck, withErrors({})}, {Stage::Sil, sil}});
  };
  EXPECT_EQ(result(), "internal");
  sil.errors[0].message.text = "copy of noncopyable typed value. This is a compiler bug.";
  EXPECT_EQ(result(), "wrong-reject");
}

TEST(Compile, TakesOnlyLegalCasesThatWereAccepted) {
  const auto after = [](const std::string& source, const Observation& sil) {
    return resultOf(Check::Compile, source,
                    {{Stage::Typecheck, withErrors({})}, {Stage::Sil, sil}});
  };
  EXPECT_EQ(after(legal, withErrors({})), "agreed");
  EXPECT_EQ(after(legal, {.ending = Ending::Crashed}), "crash");
  EXPECT_EQ(after(legal, withErrors({"autodiff_function_not_differentiable_error"})),
            "inconclusive");
  EXPECT_EQ(after(legal, withErrors({"missing_return_decl"})), "internal");
  EXPECT_EQ(after(illegal, {.ending = Ending::Crashed}), "skipped");
}

}  // namespace
}  // namespace wrtcheck::checks
