#include "oracles/checks/derivative_types.h"

#include <algorithm>

#include "oracles/reference/declaration.h"
#include "oracles/reference/function.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/lowering.h"
#include "oracles/reference/tangent.h"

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

// Releases give a tangent to some generic types that have none. Inside a tuple that changes no
// verdict, so no quirk would explain the type that they then ask for.
bool mayShowHole(const ast::Lookup& lookup, const DifferentiableFunction& function) {
  try {
    const ast::DeclRef& place = function.site->place;
    const reference::Environment environment = reference::environmentOf(
        lookup, place, *function.site->as<ast::AttributeSite>()->attribute);
    const reference::Function reduced =
        reference::reducedFunction(environment, place, function.differentiation->accessor);
    const auto isSuspect = [&](const ast::Type& part) {
      const bool isGeneric =
          part.as<ast::GenericParameterType>() != nullptr || !children(part).empty();
      return isGeneric && !reference::hasTangent(environment, part);
    };
    const auto hasSuspect = [&](ast::Slot slot) {
      const ast::Type type = reduced.typeOf(slot);
      return type.as<ast::TupleType>() != nullptr &&
             std::ranges::any_of(reference::leavesOf(type), isSuspect);
    };
    return std::ranges::any_of(function.differentiation->wrt, hasSuspect) ||
           std::ranges::any_of(function.differentiation->results, hasSuspect);
  } catch (const reference::Undecidable&) {
    return false;  // Each half says so itself.
  }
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
  if (std::ranges::any_of(
          functions, [&](const auto& each) { return mayShowHole(trial.subject.lookup, each); })) {
    return Inconclusive{Reason::Undecided, "a quirk may give a tangent to an element of a tuple"};
  }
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
