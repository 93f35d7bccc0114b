#include <fmt/format.h>
#include <algorithm>

#include "harness/subjects/signature/names.h"
#include "harness/subjects/signature/shared_module.h"
#include "model/syntax/parser.h"
#include "model/syntax/printer.h"
#include "tests/harness/observing.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::harness {
namespace {

using checks::Observation;
using swift::Stage;
using Ending = Observation::Ending;
using BatchOnSwift = testing::RealSwift;

const std::string point = "struct S: Differentiable { var v: Float }\n";
const std::string method = "@differentiable(reverse) func f(x: Float) -> Float { x }";

Input programOf(const std::string& source) {
  return Input(syntax::parse("import _Differentiation\n" + source));
}

std::size_t copiesOf(std::string_view part, const std::string& first, const std::string& second) {
  const Input left = programOf(first);
  const Input right = programOf(second);
  const std::string text =
      untagged(SharedModule({left.fragment(), right.fragment()}).sources()[0].text);
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

TEST(SharedModule, SharesATypeOnlyWhereCasesCannotTell) {
  const std::string inExtension = fmt::format("{}extension S {{ {} }}", point, method);
  const std::vector<std::pair<std::string, std::size_t>> table{
      {inExtension, 1},
      {point + "extension S { @differentiable(reverse) init(x: Float) { v = x } }", 1},
      {"struct S: Differentiable { var v: Float\n" + method + " }", 2},
      {point + "extension S: Equatable { " + method + " }", 2},
      {point + "extension S { @differentiable(reverse) static func + (a: S, b: S) -> S { a } }", 2},
      {"protocol P { func f(x: Float) -> Float }\nstruct S: P {}\nextension S { " + method + " }",
       2},
  };
  for (const auto& [source, copies] : table) {
    EXPECT_EQ(copiesOf("struct S", source, source), copies) << source;
  }
  EXPECT_EQ(copiesOf("struct S", inExtension, inExtension + "\nextension S: Equatable {}"), 2);
  const std::string outer = "struct Outer { var s: S }\n";
  EXPECT_EQ(copiesOf("struct Outer", point + outer, "struct S {}\n" + outer), 2);
}

TEST(SharedModule, LeavesOutCasesThatWouldChangeTheOthers) {
  for (const char* source :
       {"extension Int: Differentiable {}", "print(1)", "func + (a: Bool, b: Bool) -> Bool { a }",
        "@derivative(of: abs) func d(x: Float) -> (value: Float, pullback: Int) { (x, 1) }"}) {
    EXPECT_EQ(programOf(source).fragment(), nullptr) << source;
  }
}

TEST(SharedModule, KeepsImportsAndSyntaxErrorsApart) {
  const Input plain = programOf(method);
  const Input malformed = programOf("@differentiable(_forward) func f(x: Float) -> Float { x }");
  const Input bare(syntax::parse(method));
  EXPECT_NE(plain.fragment()->compartment, malformed.fragment()->compartment);
  EXPECT_NE(plain.fragment()->compartment, bare.fragment()->compartment);
}

TEST(SharedModule, BlamesTheCaseThatACrashNames) {
  const Input program = programOf(method);
  const SharedModule batch({program.fragment(), program.fragment()});
  const std::string& text = batch.sources()[0].text;
  const std::string lastLine = std::to_string(std::count(text.begin(), text.end(), '\n'));
  EXPECT_EQ(batch.suspect({.context = {"While verifying \"@$s1m6f" + caseTag(1) + "1xS2f_tF\""}}),
            1);
  EXPECT_EQ(batch.suspect({.context = {"While x (at batch.swift:" + lastLine + ":3)"}}), 1);
  EXPECT_EQ(batch.suspect({.context = {"While running pass #3"}}), std::nullopt);
}

// All that the checks look at, in an order that does not depend on the compiler's.
std::multiset<std::string> gistOf(const Observation& observation) {
  std::multiset<std::string> gist{std::to_string(static_cast<int>(observation.ending))};
  for (const swift::Error& error : observation.errors) {
    gist.insert(error.message.id + ":" + std::to_string(error.message.location.line));
  }
  for (const auto& attribute : observation.attributes) {
    gist.insert(attribute.entity.name + ::testing::PrintToString(attribute.wrt));
  }
  for (const swift::Witness& witness : observation.witnesses) {
    gist.insert(witness.entity.name + ::testing::PrintToString(witness.parameters) +
                ::testing::PrintToString(witness.results));
  }
  return gist;
}

TEST_F(BatchOnSwift, SaysOfEachCaseWhatTheCompilerSaysOfItAlone) {
  const std::string extension = "extension S { " + method + " }";
  std::vector<Input> programs;
  for (const std::string& source :
       {method, point + extension,
        point + "extension S { @differentiable(reverse) subscript(x: Float) -> Float { x } }",
        point + "extension S { @differentiable(reverse) subscript(x: Float) -> Int { 1 } }",
        point + "extension S { @differentiable(reverse) init(_ x: Float, n: Int) { v = x } }"}) {
    programs.push_back(programOf(source));
  }
  swift::Compiler compiler(swift::openToolchain(folder, testing::patience, stop), testing::patience,
                           stop);
  for (const Stage stage : {Stage::Typecheck, Stage::PrintAst, Stage::Sil}) {
    const std::uint64_t before = compiler.effort().processes;
    const std::vector<Observation> together = testing::observeAll(compiler, stage, programs);
    EXPECT_LE(compiler.effort().processes - before, 2);
    for (std::size_t i = 0; i < programs.size(); ++i) {
      EXPECT_EQ(gistOf(together[i]), gistOf(Observer(compiler).observeAlone(stage, programs[i])))
          << name(stage) << "\n"
          << syntax::print(programs[i].tree());
      EXPECT_GT(gistOf(together[i]).size(), stage == Stage::Typecheck && i != 3 ? 0 : 1);
    }
  }
}

TEST_F(BatchOnSwift, ACrashOrHangCostsOnlyTheGuiltyCase) {
  std::vector<Input> programs;
  programs.push_back(programOf("func g(x: Float80) {}"));
  programs.push_back(programOf(method));
  programs.push_back(programOf("@differentiable(reverse) func f(x: Int) -> Int { x }"));
  for (const auto& [fault, ending] :
       {std::pair("crashes", Ending::Crashed), {"hangs", Ending::Hung}}) {
    swift::Compiler compiler({testing::faulty(fault), "0"}, swift::Seconds(5), stop);
    const std::vector<Observation> seen = testing::observeAll(compiler, Stage::Typecheck, programs);
    EXPECT_EQ(seen[0].ending, ending);
    EXPECT_EQ(seen[1].ending, Ending::Accepted);
    EXPECT_EQ(seen[2].ending, Ending::Rejected);
  }
}

}  // namespace
}  // namespace wrtcheck::harness
