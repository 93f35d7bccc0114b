#include "generators/program/grammar/programs.h"
#include "harness/campaign/triage.h"
#include "harness/subjects/program/build.h"
#include "harness/subjects/targets.h"
#include "model/program/build.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::harness {
namespace {

using checks::Kind;
using checks::Observation;
using Ending = Observation::Ending;
using program::Feature;
using program::Features;
using Strings = std::vector<std::string>;

std::string gistOf(const checks::Result& result) {
  if (const auto* disagreement = std::get_if<checks::Symptom>(&result))
    return disagreement->signature;
  if (const auto* doubt = std::get_if<checks::Inconclusive>(&result)) return describe(*doubt);
  return std::holds_alternative<checks::Agreed>(result) ? "agreed" : "pending";
}

TEST(GradientCheck, ComparesTheValueBeforeThePartials) {
  const auto judged = [](const std::string& printed) {
    return gistOf(checks::judgeGradient(
        {"6.0 0.0 -1.5\n", true},
        {.ending = Ending::Accepted, .step = swift::Step::Run, .printed = printed}));
  };
  EXPECT_EQ(judged("6.0 -0.0 -1.5\n"), "agreed");
  EXPECT_EQ(judged("6.0 -1.5 0.0\n"), "wrong gradient");
  EXPECT_EQ(judged("6.0 4.5751e-41 -1.5\n"), "wrong gradient");
  EXPECT_EQ(judged("6.0 4.6386773714067e-310 -1.5\n"), "wrong gradient");
  EXPECT_EQ(judged("6.0 nan(0x2a) -1.5\n"), "wrong gradient");
  EXPECT_EQ(judged("7.0 1.0 1.0\n"), "wrong value");
  EXPECT_EQ(judged("6.0 0.0\n"), "wrong output");
  EXPECT_EQ(judged(""), "wrong output");
  // Off by less than a Float could tell.
  EXPECT_EQ(judged("6.0 0.0 -1.5000000001\n"), "wrong gradient");
}

TEST(GradientCheck, BlamesTheDifferentialOnlyIfThePullbackIsRight) {
  const auto judged = [](const std::string& printed) {
    return gistOf(checks::judgeGradient(
        {.output = "6.0 3.0 9.0\n", .startsWithValue = true, .endsWithDifferential = true},
        {.ending = Ending::Accepted, .step = swift::Step::Run, .printed = printed}));
  };
  EXPECT_EQ(judged("6.0 3.0 9.0\n"), "agreed");
  EXPECT_EQ(judged("6.0 3.0 6.0\n"), "wrong differential");
  EXPECT_EQ(judged("6.0 2.0 6.0\n"), "wrong gradient");
}

TEST(GradientCheck, SeldomGetsAProgramThatTellsNothing) {
  constexpr std::uint64_t count = 500;
  std::uint64_t telling = 0;
  for (std::uint64_t block = 0; block < count; ++block)
    telling += generatedProgram(1, block * generators::swarmBlock, {})->isTelling() ? 1 : 0;
  EXPECT_GE(telling, count - 1);
}

TEST(GradientCheck, ExcusesOnlyARefusalToDifferentiateALimitation) {
  const auto refused = [](const std::string& id) {
    return Observation{.ending = Ending::Rejected,
                       .errors = {{{{}, id, ""},
                                   {{{}, "autodiff_when_differentiating_function_call", ""},
                                    {{}, "autodiff_why", ""}}}}};
  };
  const checks::RightAnswer limited{.limitations = {{"throws", {"autodiff_why"}}}};
  EXPECT_EQ(gistOf(checks::judgeGradient({}, refused("autodiff_no"))), "refused: autodiff_why");
  EXPECT_EQ(gistOf(checks::judgeGradient(limited, refused("autodiff_no"))), "limitation: throws");
  const checks::RightAnswer otherwise{.limitations = {{"swap", {"autodiff_other"}}}};
  EXPECT_EQ(gistOf(checks::judgeGradient(otherwise, refused("autodiff_no"))),
            "refused: autodiff_why");
  Observation twice = refused("autodiff_no");
  twice.errors.push_back({{{}, "type_error", ""}});
  EXPECT_EQ(gistOf(checks::judgeGradient(limited, twice)), "refused: type_error");
  EXPECT_TRUE(
      gistOf(checks::judgeGradient(limited, {.ending = Ending::Crashed})).starts_with("crash"));
}

TEST(GradientCheck, HoldsATbdOnlyToTheSymbolsOfDifferentiation) {
  const auto surplus = [](const std::string& symbol) {
    return gistOf(checks::judgeGradient({}, {.ending = Ending::Rejected,
                                             .errors = {{{{}, "symbol_in_tbd_not_in_ir", symbol}},
                                                        {{{}, "tbd_validation_failure", ""}}}}));
  };
  EXPECT_EQ(surplus("(pullback of m.f)"), "refused: symbol_in_tbd_not_in_ir");
  EXPECT_TRUE(surplus("(direct field offset for m.C.p)").starts_with("limitation"));
}

TEST(GradientCheck, AsksFiniteDifferencesWhoIsRight) {
  using enum checks::SecondOpinion::Side;
  const auto sideOf = [](std::string_view values) {
    return compareDifferences(checks::RightAnswer{"3.0 1.0\n"}, "2.0 1.0", values, 2).side;
  };
  EXPECT_EQ(sideOf("2.501 1\n1 0.5\n"), Reference);
  EXPECT_EQ(sideOf("2 1\n1 0.5\n"), Compiler);
  EXPECT_EQ(sideOf("9 1\n1 0.5\n"), Neither);
  EXPECT_EQ(sideOf("2.5 1\n"), Neither);
}

TEST(GradientCheck, RunsNoStoredCommandOfAnotherTool) {
  for (const std::string tool : {"sh", "../sh", "./../sh", "/bin/sh"}) {
    EXPECT_THROW(static_cast<void>(swift::recipeOf({}, {{tool}})), swift::ToolchainError) << tool;
  }
}

class Gradients : public testing::RealSwift {
 protected:
  // Calls and arithmetic, which every release gets right.
  static ProgramPtr plain(std::uint64_t number, double seed) {
    Features wanted;
    wanted.set(Feature::Calls);
    for (;; number += 1000) {
      program::Program tree =
          generators::generateProgram(1, number, {wanted, Features::all() - wanted});
      if (!tree.probe) continue;
      tree.probe->op = program::Probe::Operator::ValueWithPullback;
      tree.probe->seed = seed;
      auto made = std::make_shared<const ProgramCase>(std::move(tree));
      if (made->reaches(check)) return made;
    }
  }

  const Target& open(const std::filesystem::path& bin) {
    return targets.emplace_back(openToolchains({bin}, {testing::patience, stop}, judges).at(0));
  }

  // The findings that these failing programs come to.
  static std::vector<ReportedFinding> triage(const Target& target, const Cases& programs,
                                             const std::vector<Finding>& known,
                                             Reduce reduce = Reduce::Always) {
    RunFindings findings(known, nullptr);
    Triage triage({&target}, findings, reduce);
    for (const CasePtr& each : programs) {
      const checks::Result result = target.programs->examine({{each}}, {check}, {})[0][0].result;
      const Failure failure{each, check, std::get<checks::Symptom>(result)};
      EXPECT_TRUE(std::holds_alternative<std::string>(triage.settle({target, failure}, never)));
    }
    return findings.all({});
  }

  static constexpr checks::Check check = checks::Check::Gradient;
  Judges judges;
  std::deque<Target> targets;
};

TEST_F(Gradients, ATrapAHangOrACrashCostsOnlyTheGuiltyProgram) {
  const std::vector<Entry> all{{plain(0, 3)},  {plain(1, 11)}, {plain(2, -2)},
                               {plain(3, 12)}, {plain(4, 13)}, {plain(5, 3)}};
  Strings results;
  for (const auto& each : open(testing::faulty("traps")).programs->examine(all, {check}, {}))
    results.push_back(gistOf(each.at(0).result));
  EXPECT_EQ(results, (Strings{"agreed", "runtime crash: Planted", "agreed", "runtime hang",
                              "crash: planted in plant", "agreed"}));
}

TEST_F(Gradients, AWrongGradientIsReducedConfirmedAndFiledOnce) {
  const Target& target = open(testing::faulty("wrong-seed"));
  const std::vector<ReportedFinding> findings = triage(target, {plain(0, 3), plain(1, 3)}, {});
  ASSERT_EQ(findings.size(), 1U);
  const Variant& variant = findings[0].finding.variants.at(0);
  EXPECT_EQ(variant.kind, Kind::WrongGradient);
  EXPECT_TRUE(swift::mentions(variant.sources.at(0).text, "func f(_ x: Float) -> Float { x }\n"))
      << variant.sources[0].text;
  EXPECT_EQ(variant.expected, "it prints 3.0; finite differences give 3");
  EXPECT_EQ(variant.observed, "it prints 5.0");
  EXPECT_EQ(gistOf(target.programs->replay(variant).result), "wrong gradient");
  EXPECT_EQ(gistOf(open(folder).programs->replay(variant).result), "agreed");
  EXPECT_TRUE(swift::mentions(target.programs->caseOf(variant)->text(), "-> Float { x }\n"));

  // On a list, with no trigger, it is known by its fingerprint for as long as it reproduces.
  Finding listed = findings[0].finding;
  EXPECT_TRUE(triage(target, {plain(1, 3)}, {listed}).at(0).known);
  listed.variants.at(0).sources.back().text = "print(3.0)\n";
  EXPECT_FALSE(triage(target, {plain(1, 3)}, {listed}).at(0).known);
}

TEST_F(Gradients, ACrashWithoutAReasonIsReportedInTheVerifiersWords) {
  const Target& target = open(testing::faulty("traps"));
  const Variant variant =
      triage(target, {plain(0, 14)}, {}, Reduce::ToAttribute).at(0).finding.variants.at(0);
  EXPECT_EQ(variant.fingerprint, "crash: planted fault");
  EXPECT_EQ(gistOf(target.programs->replay(variant).result), variant.fingerprint);
}

TEST_F(Gradients, FiniteDifferencesHoldWhatHasNoDerivative) {
  const program::Type number = program::TypeKind::Float;
  const program::Parameter x{program::VariableId{2}, number, {}, true};
  const program::FunctionId id{1};
  const program::Expression held = unaryOf(program::UnaryOp::WithoutDerivative, number, refTo(x));
  program::Program tree = plain(0, 3)->tree();
  tree.functions = {
      {.id = id,
       .parameters = {x},
       .result = number,
       .body = {program::Return{binaryOf(program::BinaryOp::Multiply, number, held, refTo(x))}}}};
  tree.probe = {.function = {functionType({number}, number), program::Reference{id}},
                .inputs = {literalOf(number, 3)}};
  const checks::Symptom wrong{.kind = Kind::WrongGradient,
                              .signature = {},
                              .title = {},
                              .expected = {},
                              .observed = {},
                              .detail = checks::WrongNumbers{"6.0"}};
  Reproducer uncut{{std::make_shared<ProgramCase>(tree), check, wrong}, {}};
  open(folder).programs->control(uncut);
  EXPECT_EQ(uncut.variant.expected, "; finite differences give 3");
  EXPECT_EQ(uncut.failure.symptom.kind, Kind::WrongGradient);
}

// Each with nothing else, as every release gets it right.
TEST_F(Gradients, AgreeOnEachKindOfProbe) {
  using enum program::Feature;
  const Target& target = open(folder);
  for (const Features& wanted :
       {Features::of({Math, Division}), Features::of({ForwardMode, Calls, Registration}),
        Features::of({Async, Calls, Optimized}),
        Features::of({Pullback, CompoundResult, Arrays, Structs, Calls}),
        Features::of({TangentArithmetic, Move, Structs, ExplicitTangent, Calls})}) {
    std::vector<Entry> entries;
    for (std::uint64_t number = 0; number < 8; ++number)
      entries.push_back({generatedProgram(1, number, {wanted, Features::all() - wanted})});
    const auto outcomes = target.programs->examine(entries, {check}, {});
    for (std::size_t i = 0; i < entries.size(); ++i)
      EXPECT_EQ(gistOf(outcomes[i][0].result), "agreed") << entries[i].testCase->text();
  }
}

// Without derivatives, so that no bug of differentiation gets in the way.
TEST_F(Gradients, GeneratedProgramsAreValidSwift) {
  std::string text = "import _Differentiation\nimport Glibc\n";
  for (std::uint64_t block = 1; block <= 200; ++block) {
    const program::Text parts =
        print(generators::generateProgram(2, block * generators::swarmBlock),
              {program::Style::Purpose::Control, block});
    text += parts.library + parts.client + parts.probe;
  }
  const Observation seen = open(folder).compiler->observe(
      swift::Stage::Typecheck, swift::recipeFor(swift::Stage::Typecheck, {{"main.swift", text}}));
  EXPECT_EQ(seen.ending, Ending::Accepted) << seen.output;
}

}  // namespace
}  // namespace wrtcheck::harness
