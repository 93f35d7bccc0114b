#include "generators/program/grammar/programs.h"
#include "harness/campaign/program_triage.h"
#include "harness/campaign/replay.h"
#include "harness/gradients/control.h"
#include "harness/gradients/kinship.h"
#include "harness/gradients/unit.h"
#include "model/program/build.h"
#include "model/program/validity.h"
#include "oracles/reference/evaluator/dual.h"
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
  EXPECT_EQ(judged("6.0 0.0\n"), "wrong value");
  EXPECT_EQ(judged(""), "wrong value");
}

TEST(GradientCheck, ExcusesOnlyARefusalToDifferentiateALimitation) {
  const auto refused = [](const std::string& id) {
    return Observation{.ending = Ending::Rejected,
                       .errors = {{{{}, id, ""},
                                   {{{}, "autodiff_when_differentiating_function_call", ""},
                                    {{}, "autodiff_why", ""}}}}};
  };
  const checks::RightAnswer limited{.limitations = {"throws"}};
  EXPECT_EQ(gistOf(checks::judgeGradient({}, refused("autodiff_no"))), "refused: autodiff_why");
  EXPECT_EQ(gistOf(checks::judgeGradient(limited, refused("autodiff_no"))), "limitation throws");
  EXPECT_EQ(gistOf(checks::judgeGradient(limited, refused("type_error"))), "refused: autodiff_why");
  EXPECT_TRUE(
      gistOf(checks::judgeGradient(limited, {.ending = Ending::Crashed})).starts_with("crash"));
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

TEST(Forecasts, SetApartWhatOftenStopsTheCompiler) {
  Features risky;
  risky.set(Feature::Optionals);
  Forecast forecast;
  forecast.watch(risky);
  for (int i = 0; i < 50; ++i) {
    forecast.record(risky, checks::Symptom{Kind::Crash, "", "", "", ""});
    forecast.record({}, checks::Agreed{});
  }
  EXPECT_TRUE(forecast.isSpent(risky));
  EXPECT_FALSE(forecast.isSpent({}));
  const Experiment safe({}, {});
  const Experiment doomed({}, risky);
  EXPECT_EQ(forecast.plan({&safe, &doomed, &safe, &doomed}),
            (std::vector<std::vector<std::size_t>>{{0, 2}, {1}, {3}}));
}

TEST(Kinship, LooksPastCarriersButLetsNoWiderBugPassAsKnown) {
  const checks::Symptom wrong{Kind::WrongGradient, "", "", "", ""};
  const auto of = program::featuresNamed;
  EXPECT_TRUE(belongsWith(wrong, of({"arrays", "borrowing"}), {of({"classes", "borrowing"})}));
  EXPECT_FALSE(belongsWith(wrong, of({"arrays", "borrowing"}), {of({"arrays", "repeat"})}));
  EXPECT_FALSE(belongsWith(wrong, of({"inout"}), {of({"setter"}), of({"setter", "inout"})}));
  EXPECT_TRUE(isCoveredBy(wrong, of({"arrays", "borrowing"}), of({"classes", "borrowing"})));
  EXPECT_FALSE(isCoveredBy(wrong, of({"borrowing"}), of({"classes", "borrowing"})));
  EXPECT_FALSE(isCoveredBy(wrong, of({"arrays", "ternary"}), of({"arrays", "classes"})));
}

class Gradients : public testing::RealSwift {
 protected:
  // Calls and arithmetic, which every release gets right.
  static Experiment plain(std::uint64_t number, double seed) {
    Features wanted;
    wanted.set(Feature::Calls);
    for (;; number += 1000) {
      program::Program tree =
          generators::generateProgram(1, number, {wanted, Features::all() - wanted});
      tree.probe->op = program::Probe::Operator::ValueWithPullback;
      tree.probe->seed = seed;
      const Features features = validate(tree);
      try {
        return {std::move(tree), features};
      } catch (const reference::Discarded&) {
        continue;
      }
    }
  }

  ToolchainTarget& open(const std::filesystem::path& bin) {
    toolchains = openToolchains({bin}, testing::patience, stop);
    return *toolchains.front();
  }

  Toolchains toolchains;
  Judges judges;
};

TEST_F(Gradients, ATrapAHangOrACrashCostsOnlyTheGuiltyProgram) {
  const std::vector<Experiment> all{plain(0, 3),  plain(1, 11), plain(2, -2),
                                    plain(3, 12), plain(4, 13), plain(5, 3)};
  std::vector<const Experiment*> experiments;
  experiments.reserve(all.size());
  for (const Experiment& each : all) experiments.push_back(&each);
  Strings results;
  for (const checks::Result& each :
       Runner(open(testing::faulty("traps"))).examine(experiments, {{{0, 1, 2, 3, 4, 5}}})) {
    results.push_back(gistOf(each));
  }
  EXPECT_EQ(results, (Strings{"agreed", "runtime crash: Planted", "agreed", "runtime hang",
                              "crash: planted in plant", "agreed"}));
}

TEST_F(Gradients, AWrongGradientIsReducedConfirmedAndFiledOnce) {
  ToolchainTarget& target = open(testing::faulty("wrong-seed"));
  Ledger ledger(toolchains, {}, nullptr);
  Triage triage(toolchains, ledger, Reduction::On);
  ProgramTriage programs(target, triage, ledger, Reduction::On);
  for (const Experiment& each : {plain(0, 3), plain(1, 3)}) {
    const checks::Result result = programs.runner().examine({&each}, {{{0}}}).at(0);
    ASSERT_EQ(gistOf(result), "wrong gradient");
    EXPECT_TRUE(std::holds_alternative<std::string>(
        programs.settle(each, std::get<checks::Symptom>(result), {}, judges, never)));
  }
  const std::vector<ReportedFinding> findings = ledger.findings();
  ASSERT_EQ(findings.size(), 1U);
  const Variant& variant = findings[0].finding.variants.at(0);
  EXPECT_EQ(variant.kind, Kind::WrongGradient);
  EXPECT_TRUE(swift::mentions(variant.sources.at(0).text, "func f(_ x: Float) -> Float { x }\n"))
      << variant.sources[0].text;
  EXPECT_EQ(variant.expected, "it prints 3.0; finite differences give 3");
  EXPECT_EQ(variant.observed, "it prints 5.0");
  EXPECT_EQ(replay(variant, target, judges).reproduces, true);
  EXPECT_EQ(replay(variant, open(folder), judges).reproduces, false);
}

TEST_F(Gradients, AKnownAssertionDoesNotSwallowAnotherCause) {
  const std::string assertion = "crash: planted in plant";
  const Variant listed{.kind = Kind::Crash,
                       .check = checks::Check::Gradient,
                       .fingerprint = assertion,
                       .sources = {{"main.swift", ""}},
                       .reduced = true,
                       .features = {"classes"}};
  ToolchainTarget& target = open(testing::faulty("traps"));
  Ledger ledger(toolchains,
                {{.id = "other",
                  .fingerprints = {assertion},
                  .versions = {{target.label(), true}},
                  .variants = {listed}}},
                nullptr);
  Triage triage(toolchains, ledger, Reduction::On);
  ProgramTriage programs(target, triage, ledger, Reduction::On);
  const Experiment crashing = plain(4, 13);
  const checks::Result result = programs.runner().examine({&crashing}, {{{0}}}).at(0);
  static_cast<void>(
      programs.settle(crashing, std::get<checks::Symptom>(result), {}, judges, never));
  ASSERT_EQ(ledger.findings().size(), 1U);
  EXPECT_FALSE(ledger.findings()[0].known);
}

TEST_F(Gradients, AKnownBugThatThisToolchainLacksSwallowsNothing) {
  ToolchainTarget& target = open(testing::faulty("wrong-seed"));
  const Experiment failing = plain(0, 3);
  const checks::Result result = Runner(target).examine({&failing}, {{{0}}}).at(0);
  const auto triageWith = [&](const std::vector<Finding>& known) {
    Ledger ledger(toolchains, known, nullptr);
    Triage triage(toolchains, ledger, Reduction::On);
    static_cast<void>(ProgramTriage(target, triage, ledger, Reduction::On)
                          .settle(failing, std::get<checks::Symptom>(result), {}, judges, never));
    return ledger.findings().at(0);
  };
  Finding listed = triageWith({}).finding;
  listed.id = "listed";
  listed.variants.at(0).sources.back().text = "print(3.0)\n";
  EXPECT_FALSE(triageWith({listed}).known) << "though it has the same fingerprint";
  listed.fingerprints = {listed.variants[0].fingerprint = "wrong gradient | with ternary"};
  EXPECT_NE(triageWith({listed}).finding.id, "listed");
}

TEST_F(Gradients, ACrashThatStopsSeveralKnownInputsIsNew) {
  ToolchainTarget& target = open(testing::faulty("traps"));
  const Experiment crashing = plain(4, 13);
  const SoloResult alone = target.runAlone(standalone(crashing), crashing.expected);
  if (!alone.exhibit) FAIL() << "it does not crash";
  const auto isKnownWith = [&](const Strings& ids) {
    std::vector<Finding> known;
    for (const std::string& id : ids) {
      known.push_back({.id = id, .fingerprints = {id}, .variants = {alone.exhibit->variant}});
      known.back().variants[0].fingerprint = id;
    }
    Ledger ledger(toolchains, known, nullptr);
    Triage(toolchains, ledger, Reduction::Off).file(target, *alone.exhibit, "", judges);
    return ledger.findings().at(0).known;
  };
  EXPECT_TRUE(isKnownWith({"one"}));
  EXPECT_FALSE(isKnownWith({"one", "another"}));
}

TEST_F(Gradients, ACrashWithoutAReasonIsReportedInTheVerifiersWords) {
  ToolchainTarget& target = open(testing::faulty("traps"));
  Ledger ledger(toolchains, {}, nullptr);
  Triage triage(toolchains, ledger, Reduction::Off);
  ProgramTriage programs(target, triage, ledger, Reduction::Off);
  const Experiment crashing = plain(0, 14);
  const checks::Result result = programs.runner().examine({&crashing}, {{{0}}}).at(0);
  ASSERT_EQ(gistOf(result), "crash: no message and no stack dump");
  const ProgramTriage::Verdict verdict =
      programs.settle(crashing, std::get<checks::Symptom>(result), {}, judges, never);
  EXPECT_EQ(std::get<std::string>(verdict), "crash: planted fault");
  EXPECT_EQ(replay(ledger.findings().at(0).finding, target, judges).reproduces, true);
}

TEST_F(Gradients, AnotherTrapDoesNotReproduceAStoredOne) {
  Variant stored = standalone(plain(1, 11));
  stored.kind = Kind::RuntimeCrash;
  ToolchainTarget& target = open(testing::faulty("traps"));
  stored.fingerprint = "runtime crash: Planted | with arrays";
  EXPECT_EQ(replay(stored, target, judges).reproduces, true);
  stored.fingerprint = "runtime crash: Planted elsewhere | with arrays";
  EXPECT_EQ(replay(stored, target, judges).reproduces, std::nullopt);
}

TEST_F(Gradients, AWrongExpectationIsOurOwnFault) {
  Experiment experiment = plain(0, 3);
  experiment.expected.output = plain(0, 5).expected.output;
  ToolchainTarget& target = open(folder);
  const SoloResult alone = target.runAlone(standalone(experiment), experiment.expected);
  if (!alone.exhibit) FAIL() << "it agrees with a wrong answer";
  EXPECT_EQ(
      std::get<Exhibit>(crossExamine(experiment, *alone.exhibit, target, judges)).variant.kind,
      Kind::Internal);
}

TEST_F(Gradients, FiniteDifferencesHoldWhatHasNoDerivative) {
  const program::Type number = program::TypeKind::Float;
  const program::Parameter x{program::VariableId{2}, number, {}, true};
  const program::FunctionId id{1};
  const program::Expression held = unaryOf(program::UnaryOp::WithoutDerivative, number, refTo(x));
  program::Program tree = plain(0, 3).program;
  tree.functions = {
      {.id = id,
       .parameters = {x},
       .result = number,
       .body = {program::Return{binaryOf(program::BinaryOp::Multiply, number, held, refTo(x))}}}};
  tree.probe = {.function = {functionType({number}, number), program::Reference{id}},
                .inputs = {literalOf(number, 3)}};
  const Experiment experiment(tree, validate(tree));
  Exhibit uncut{nullptr, {}, standalone(experiment)};
  uncut.variant.kind = Kind::WrongGradient;
  uncut.variant.observed = "it prints 6.0";
  EXPECT_EQ(
      std::get<Exhibit>(crossExamine(experiment, uncut, open(folder), judges)).variant.expected,
      "; finite differences give 3");
}

// Without derivatives, so that no bug of differentiation gets in the way.
TEST_F(Gradients, GeneratedProgramsAreValidSwift) {
  std::string text = "import _Differentiation\n";
  for (std::uint64_t block = 1; block <= 200; ++block) {
    const program::Text parts =
        print(generators::generateProgram(2, block * generators::swarmBlock),
              {program::Style::Purpose::Control, block});
    text += parts.library + parts.client + parts.probe;
  }
  const Observation seen = open(folder).compiler().observeAlone(
      swift::Stage::Typecheck, Program({}, {{"main.swift", text}}));
  EXPECT_EQ(seen.ending, Ending::Accepted) << seen.output;
}

}  // namespace
}  // namespace wrtcheck::harness
