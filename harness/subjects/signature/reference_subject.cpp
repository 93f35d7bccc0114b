#include "harness/subjects/signature/reference_subject.h"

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

checks::Result compareWithModel(const SignatureCase::Verdicts& verdicts, Check check) {
  if (check != Check::Legality && check != Check::Indices) return checks::Skipped{};
  if (const auto site = ast::firstConflict(verdicts.intended, verdicts.reference)) {
    const ast::Outcome& model = verdicts.intended.outcomes.at(*site);
    const ast::Outcome& reference = verdicts.reference.outcomes.at(*site);
    const bool bothLegal =
        std::holds_alternative<ast::Legal>(model) && std::holds_alternative<ast::Legal>(reference);
    if (bothLegal != (check == Check::Indices)) {
      return bothLegal ? checks::Result(checks::Agreed{}) : checks::Skipped{};
    }
    const std::string matter =
        bothLegal ? "how a legal case is differentiated" : nameOfConflict(model, reference);
    return checks::Symptom{checks::Kind::Internal, "reference: " + matter,
                           "The model and the reference differ on " + matter,
                           "model: " + ast::describe(model),
                           "reference: " + ast::describe(reference)};
  }
  const ast::Legality legality = ast::legality(verdicts.intended);
  if (legality == ast::Legality::Undecided || legality != ast::legality(verdicts.reference)) {
    return checks::Inconclusive{checks::Reason::Undecided};
  }
  if (check == Check::Indices && legality == ast::Legality::Illegal) return checks::Skipped{};
  return checks::Agreed{};
}

}  // namespace

std::vector<Check> ReferenceSubject::checks() { return {Check::Legality, Check::Indices}; }

SoloRun ReferenceSubject::examineAlone(const CasePtr& testCase, Check check) {
  const SignatureCase& signature = signatureOf(testCase);
  SoloRun run = soloRun(compareWithModel(signature.verdicts(), check), {.check = check},
                        std::string(referenceLabel));
  if (run.symptom() == nullptr) return run;
  Variant& variant = run.variant;
  variant.sources = signature.input().sources();
  variant.commands = {{"wrtcheck", "check", "--no-toolchain", variant.sources.back().name}};
  variant.output = fmt::format("{}\n{}\n", variant.expected, variant.observed);
  return run;
}

CasePtr ReferenceSubject::caseOf(const Variant& variant) {
  return subjectOf(variant.check) == SubjectKind::Signature ? storedCase(variant, judges_)
                                                            : nullptr;
}

}  // namespace wrtcheck::harness
