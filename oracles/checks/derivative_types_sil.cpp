#include <fmt/format.h>

#include "oracles/checks/derivative_types.h"
#include "oracles/reference/declaration.h"
#include "oracles/reference/lowering.h"
#include "oracles/reference/sil_comparison.h"
#include "oracles/reference/sil_reader.h"
#include "oracles/swift/text.h"

namespace wrtcheck::checks {
namespace {

using reference::EntryPoint;
using reference::LinearMapKind;

// As the comment above a witness puts it before the member's name.
std::string ownerPrefix(const ast::Lookup& lookup, const ast::DeclRef& place) {
  if (place.owner() == nullptr) return "";
  const ast::Type owner = lookup.declaredType(place.parent());
  if (const auto* declared = owner.as<ast::DeclaredType>()) return declared->name;
  const auto* library = owner.as<ast::LibraryType>();
  return library != nullptr ? std::string(name(library->name)) : "";
}

// The witnesses that may be those of `function`: overloads cannot be told apart by their comments.
std::vector<const swift::Witness*> namesakesOf(const ast::Lookup& lookup,
                                               const DifferentiableFunction& function,
                                               const Observation& sil) {
  const ast::DeclRef& place = function.site->place;
  const ast::Differentiation& differentiation = *function.differentiation;
  const std::string owner = ownerPrefix(lookup, place);
  std::vector<const swift::Witness*> found;
  for (const swift::Witness& witness : sil.witnesses) {
    if (witness.entity == swift::Entity{place.decl().name, differentiation.accessor} &&
        witness.parameters == differentiation.parameterIndices &&
        witness.results == differentiation.resultIndices &&
        swift::mentions(witness.declaration, owner)) {
      found.push_back(&witness);
    }
  }
  return found;
}

EntryPoint entryPointOf(const ast::Lookup& lookup, const ast::DeclRef& place,
                        const swift::Witness& witness) {
  const bool initializes = place.decl().as<ast::InitializerDecl>() != nullptr &&
                           reference::isClassMember(lookup, place) &&
                           !swift::mentions(witness.declaration, "__allocating_init");
  return initializes ? EntryPoint::Initializing : EntryPoint::Ordinary;
}

// Throws Undecidable.
Result compareDerivative(const ast::Lookup& lookup, const DifferentiableFunction& function,
                         const swift::Witness& witness, LinearMapKind kind) {
  const bool isJvp = kind == LinearMapKind::Differential;
  const std::string& printed = isJvp ? witness.jvpType : witness.vjpType;
  if (printed.empty()) return Skipped{};
  const reference::SilDerivativeType lowered =
      reference::lowerDerivative(lookup, *function.site, *function.differentiation, kind,
                                 entryPointOf(lookup, function.site->place, witness));
  const auto read = reference::readSilDerivativeType(printed);
  if (!read) return Inconclusive{Reason::Unreadable, "a SIL type"};
  const auto difference = reference::compareSil(lookup, *function.site, lowered, *read);
  if (!difference) return Agreed{};
  const std::string_view derivative = isJvp ? "JVP" : "VJP";
  return Symptom{Kind::WrongAnswer,
                 fmt::format("derivative-types: {} of a {}", name(*difference), derivative),
                 fmt::format("Wrong {} in the SIL type of a {}", name(*difference), derivative),
                 describe(lowered),
                 printed,
                 swift::Stage::Sil};
}

// One of the namesakes has to fit.
Result judgeDerivative(const ast::Lookup& lookup, const DifferentiableFunction& function,
                       LinearMapKind kind, const Observation& sil) {
  Result result = Skipped{};
  try {
    for (const swift::Witness* witness : namesakesOf(lookup, function, sil)) {
      Result compared = compareDerivative(lookup, function, *witness, kind);
      if (std::holds_alternative<Symptom>(compared)) {
        result = std::move(compared);
      } else if (!std::holds_alternative<Skipped>(compared)) {
        return compared;
      }
    }
  } catch (const reference::Undecidable& undecidable) {
    return Inconclusive{Reason::Undecided, fmt::format("SIL type, {}", undecidable.what())};
  }
  return result;
}

}  // namespace

Result judgeSilTypes(const Trial& trial, const std::vector<DifferentiableFunction>& functions,
                     Evidence& evidence) {
  const Observation* sil = evidence.of(swift::Stage::Sil);
  if (sil == nullptr) return Pending{};
  // A crash here is the finding of `compile`, which shares this run.
  if (sil->ending != Observation::Ending::Accepted) return Inconclusive{Reason::NoSil, sil->status};
  Result overall = Skipped{};
  for (const DifferentiableFunction& function : functions) {
    for (const LinearMapKind kind : {LinearMapKind::Pullback, LinearMapKind::Differential}) {
      Result result = judgeDerivative(trial.subject.lookup, function, kind, *sil);
      if (std::holds_alternative<Symptom>(result)) return result;
      if (std::holds_alternative<Inconclusive>(result) ||
          std::holds_alternative<Skipped>(overall)) {
        overall = std::move(result);
      }
    }
  }
  return overall;
}

}  // namespace wrtcheck::checks
