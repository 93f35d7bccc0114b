#include "harness/targets/reference_target.h"

#include <fmt/format.h>

#include <algorithm>

namespace wrtcheck::harness {
namespace {

using checks::Check;

std::string_view gistOf(const ast::Outcome& outcome) {
  const auto* illegal = std::get_if<ast::Illegal>(&outcome);
  return illegal == nullptr || illegal->violations.empty() ? "legal"
                                                           : name(illegal->violations[0].rule);
}

// As with a compiler, a step that one side skips is one bug, whichever step fails in its place.
std::string nameOfConflict(const ast::Outcome& model, const ast::Outcome& reference) {
  const auto firstRule = [](const ast::Outcome& outcome) {
    const auto* illegal = std::get_if<ast::Illegal>(&outcome);
    const bool legal = illegal == nullptr || illegal->violations.empty();
    return legal ? SIZE_MAX : static_cast<std::size_t>(illegal->violations[0].rule);
  };
  return fmt::format("rule {}",
                     gistOf(firstRule(model) <= firstRule(reference) ? model : reference));
}

Assessment compareWithModel(const Specimen& specimen, Check check) {
  if (check != Check::Legality && check != Check::Indices) return checks::Skipped{};
  if (const auto site = ast::firstConflict(specimen.intended, specimen.reference)) {
    const ast::Outcome& model = specimen.intended.outcomes.at(*site);
    const ast::Outcome& reference = specimen.reference.outcomes.at(*site);
    const bool bothLegal =
        std::holds_alternative<ast::Legal>(model) && std::holds_alternative<ast::Legal>(reference);
    if (bothLegal != (check == Check::Indices)) {
      return bothLegal ? Assessment(checks::Agreed{}) : checks::Skipped{};
    }
    const std::string matter =
        bothLegal ? "how a legal case is differentiated" : nameOfConflict(model, reference);
    return Symptom{check,
                   {checks::Kind::Internal, "reference: " + matter,
                    "The model and the reference differ on " + matter,
                    "model: " + ast::describe(model), "reference: " + ast::describe(reference)}};
  }
  const ast::Legality legality = ast::legality(specimen.intended);
  if (legality == ast::Legality::Undecided || legality != ast::legality(specimen.reference)) {
    return checks::Inconclusive{checks::Reason::Unconfirmed, "undecided"};
  }
  if (check == Check::Indices && legality == ast::Legality::Illegal) return checks::Skipped{};
  return checks::Agreed{};
}

}  // namespace

std::vector<Check> ReferenceTarget::checks() { return {Check::Legality, Check::Indices}; }

std::vector<std::vector<Assessment>> ReferenceTarget::examine(const Specimens& specimens,
                                                              const std::vector<Check>& checks,
                                                              Judges& /*judges*/,
                                                              const Bounds& /*bounds*/) {
  std::vector<std::vector<Assessment>> assessments(specimens.size());
  for (std::size_t i = 0; i < specimens.size(); ++i) {
    for (const Check check : checks) {
      assessments[i].push_back(compareWithModel(*specimens[i], check));
    }
  }
  return assessments;
}

SoloResult ReferenceTarget::examineAlone(const std::shared_ptr<const Specimen>& specimen,
                                         Check check, Judges& /*judges*/) {
  SoloResult result = soloResult(specimen, compareWithModel(*specimen, check));
  if (result.exhibit) {
    Variant& variant = result.exhibit->variant;
    variant.commands = {{"wrtcheck", "check", "--no-toolchain", variant.sources.back().name}};
    variant.output = fmt::format("{}\n{}\n", variant.expected, variant.observed);
  }
  return result;
}

}  // namespace wrtcheck::harness
