#include "harness/subjects/program/control.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/subjects/program/build.h"
#include "harness/subjects/signature/signature_case.h"
#include "model/program/leaves.h"

namespace wrtcheck::harness {
namespace {

void blameOurselves(Reproducer& reproducer, const std::string& cause) {
  checks::Symptom& symptom = reproducer.failure.symptom;
  reproducer.variant.kind = symptom.kind = checks::Kind::Internal;
  reproducer.variant.observed += "; " + cause;
  symptom.title =
      fmt::format("A generated program or its expected answer is wrong ({})", symptom.signature);
}

// A conformance to Differentiable brings derivatives with it, also into the control.
bool isAboutSynthesizedCode(const swift::Error& error) {
  const std::string& id = error.message.id;
  return id.starts_with("autodiff_") || id.starts_with("symbol_in_") ||
         id == "tbd_validation_failure";
}

bool breaksRules(const ProgramCase& program, Judges& judges) {
  const program::Text text = print(program.tree());
  const std::string source =
      fmt::format("import {}\n{}{}", ast::differentiationModule, text.library, text.client);
  return !writtenCase({{std::string(ast::defaultFileName), source}}, checks::Author::Generator,
                      judges)
              ->reaches(checks::Check::Compile);
}

}  // namespace

void runControl(const ProgramCase& program, Reproducer& reproducer, swift::Compiler& compiler,
                Judges& judges) {
  using Ending = checks::Observation::Ending;
  const checks::Symptom& symptom = reproducer.failure.symptom;
  // No input excuses that.
  if (symptom.kind == checks::Kind::Crash) return;
  const bool isRefusal = symptom.kind == checks::Kind::WrongReject;
  if (isRefusal && breaksRules(program, judges))
    return blameOurselves(reproducer, "the model refuses it too");
  const Variant control = standalone(program, program::Style::Purpose::Control);
  const checks::Observation seen =
      compiler.observe(swift::Stage::Program, swift::recipeOf(control.sources, control.commands));
  if (seen.ending == Ending::Rejected) {
    if (isRefusal && !seen.errors.empty() &&
        std::ranges::all_of(seen.errors, isAboutSynthesizedCode))
      return;
    return blameOurselves(reproducer, "it is refused without derivatives too");
  }
  if (seen.ending != Ending::Accepted) {
    reproducer.variant.observed += "; it fails without derivatives too";
    return;
  }
  const auto* numbers = std::get_if<checks::WrongNumbers>(&symptom.detail);
  const std::optional<program::Probe>& probe = program.tree().probe;
  // What it has printed then are no partials.
  if (numbers == nullptr || !probe || probe->moves || !probe->steps.empty()) return;

  const checks::SecondOpinion opinion = compareDifferences(
      std::get<checks::RightAnswer>(program.answer()), numbers->printed, seen.printed,
      (takesSeed(*probe) ? probe->seed : 1) / (2 * program::differenceStep));
  const std::string differences = "finite differences give " + opinion.estimates;
  if (opinion.side == checks::SecondOpinion::Side::Compiler)
    return blameOurselves(reproducer, differences);
  reproducer.variant.expected += opinion.side == checks::SecondOpinion::Side::Reference
                                     ? "; " + differences
                                     : "; finite differences bear out neither side";
}

}  // namespace wrtcheck::harness
