#include "oracles/checks/derivative_types.h"

#include "oracles/reference/declaration.h"

namespace wrtcheck::checks {
namespace {

// A requirement has neither code nor a way to register a derivative.
std::vector<DifferentiableFunction> differentiableFunctions(const Trial& trial) {
  std::vector<DifferentiableFunction> functions;
  for (std::size_t i = 0; i < trial.subject.sites.size(); ++i) {
    const ast::Site& site = trial.subject.sites[i];
    const auto* legal = std::get_if<ast::Legal>(&trial.expected.outcomes[i]);
    if (legal == nullptr || site.as<ast::AttributeSite>() == nullptr ||
        reference::isRequirement(site.place)) {
      continue;
    }
    for (const ast::Differentiation& each : legal->functions) functions.push_back({&site, &each});
  }
  return functions;
}

template <class Alternative>
const Result* firstOf(const Result& one, const Result& other) {
  if (std::holds_alternative<Alternative>(one)) return &one;
  return std::holds_alternative<Alternative>(other) ? &other : nullptr;
}

}  // namespace

Result judgeDerivativeTypes(const Trial& trial, Evidence& evidence) {
  const std::vector<DifferentiableFunction> functions = differentiableFunctions(trial);
  if (functions.empty()) return Skipped{};
  if (std::optional<Result> result = unlessAccepted(trial, evidence)) return *result;
  const Result source = judgeSourceTypes(trial, functions, evidence);
  const Result sil = judgeSilTypes(trial, functions, evidence);
  // A case is agreed only if neither half is left in doubt.
  for (const auto first :
       {firstOf<Pending>, firstOf<Symptom>, firstOf<Inconclusive>, firstOf<Agreed>}) {
    if (const Result* result = first(source, sil)) return *result;
  }
  return Skipped{};
}

}  // namespace wrtcheck::checks
