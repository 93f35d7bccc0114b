#include "harness/gradients/control.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/gradients/kinship.h"
#include "model/program/leaves.h"
#include "model/program/validity.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

Exhibit asOurs(Exhibit exhibit, const std::string& cause) {
  checks::Symptom& disagreement = exhibit.symptom.disagreement;
  exhibit.variant.kind = disagreement.kind = checks::Kind::Internal;
  exhibit.variant.observed += "; " + cause;
  disagreement.title = fmt::format("A generated program or its expected answer is wrong ({})",
                                   disagreement.signature);
  return exhibit;
}

// A conformance to Differentiable brings derivatives with it, also into the control.
bool isAboutSynthesizedCode(const swift::Error& error) {
  const std::string& id = error.message.id;
  return id.starts_with("autodiff_") || id.starts_with("symbol_in_") ||
         id == "tbd_validation_failure";
}

bool breaksRules(const Experiment& experiment, Judges& judges) {
  const program::Text text = print(experiment.program);
  const std::string source =
      fmt::format("import {}\n{}{}", ast::differentiationModule, text.library, text.client);
  const auto specimen =
      judges.prepare({{std::string(ast::defaultFileName), source}}, checks::Author::Generator);
  return ast::legality(specimen->intended) == ast::Legality::Illegal;
}

}  // namespace

std::variant<Exhibit, checks::Inconclusive> crossExamine(const Experiment& experiment,
                                                         Exhibit exhibit, ToolchainTarget& target,
                                                         Judges& judges) {
  const checks::Kind kind = exhibit.variant.kind;
  // No input excuses that.
  if (kind == checks::Kind::Crash) return exhibit;
  if (kind == checks::Kind::WrongReject && breaksRules(experiment, judges)) {
    return asOurs(std::move(exhibit), "the model refuses it too");
  }
  const Variant control = standalone(experiment, program::Style::Purpose::Control);
  const checks::Observation seen = target.compiler().observeAlone(
      swift::Stage::Program, swift::recipeOf(control.sources, control.commands));
  if (seen.ending == checks::Observation::Ending::Rejected) {
    if (kind == checks::Kind::WrongReject && !seen.errors.empty() &&
        std::ranges::all_of(seen.errors, isAboutSynthesizedCode))
      return exhibit;
    return asOurs(std::move(exhibit), "it is refused without derivatives too");
  }
  if (seen.ending != checks::Observation::Ending::Accepted) {
    return checks::Inconclusive{checks::Reason::Unconfirmed, "it fails without derivatives too"};
  }
  if (!experiment.program.probe ||
      (kind != checks::Kind::WrongGradient && kind != checks::Kind::WrongAnswer))
    return exhibit;

  const program::Probe& probe = *experiment.program.probe;
  const checks::SecondOpinion opinion = compareDifferences(
      experiment.expected, swift::after(exhibit.variant.observed, "it prints "), seen.printed,
      (takesSeed(probe) ? probe.seed : 1) / (2 * program::differenceStep));
  const std::string differences = "finite differences give " + opinion.estimates;
  if (opinion.side == checks::SecondOpinion::Side::Compiler) {
    return asOurs(std::move(exhibit), differences);
  }
  if (opinion.side != checks::SecondOpinion::Side::Reference) {
    return checks::Inconclusive{
        checks::Reason::Unconfirmed,
        "finite differences do not confirm a " + exhibit.symptom.disagreement.signature};
  }
  exhibit.variant.expected += "; " + differences;
  return exhibit;
}

std::optional<Verified> askVerifier(const Experiment& experiment, const checks::Symptom& symptom,
                                    ToolchainTarget& target) {
  if (symptom.kind != checks::Kind::Crash || !symptom.vague || experiment.program.settings.verify)
    return std::nullopt;
  program::Program tree = experiment.program;
  tree.settings.verify = true;
  const program::Features features = validate(tree);
  Experiment verified(std::move(tree), features);
  const SoloResult alone = target.runAlone(standalone(verified), verified.expected);
  if (!alone.exhibit || !isSpecific(alone.exhibit->symptom.disagreement)) return std::nullopt;
  return Verified{std::move(verified), alone.exhibit->symptom.disagreement};
}

}  // namespace wrtcheck::harness
