#include "oracles/reference/transpose_check.h"

#include <algorithm>

#include "oracles/reference/declaration.h"
#include "oracles/reference/derivative_type.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/original_lookup.h"
#include "oracles/reference/standard_library.h"

// Source: visitTransposeAttr.
namespace wrtcheck::reference {
namespace {

using ast::Diagnostic;
using ast::Rule;
using ast::Slot;
using ast::Type;

template <class Entry>
bool isEntry(const ast::WrtEntry& entry) {
  return std::holds_alternative<Entry>(entry);
}

ast::Illegal selfMustBeStatic() {
  return broken(Rule::Transpose, Diagnostic::transpose_attr_wrt_self_must_be_static);
}

ast::Illegal notLinear() {
  return broken(Rule::Transpose, Diagnostic::transpose_attr_invalid_linearity_parameter_or_result);
}

// The slots of the original that the clause names.
std::variant<std::vector<Slot>, ast::Illegal> resolveLinearSlots(
    const ast::Decl& decl, const Function& transpose, const std::vector<ast::WrtEntry>& clause) {
  if (std::any_of(clause.begin(), clause.end(), isEntry<ast::WrtName>)) {
    return broken(Rule::Transpose, Diagnostic::diff_params_clause_expected_parameter_unnamed);
  }
  if (clause.empty()) {
    return broken(Rule::WrtEmpty, Diagnostic::diff_params_clause_no_inferred_parameters);
  }
  const bool wrtSelf = isEntry<ast::WrtSelf>(clause.front());
  if (wrtSelf && !isCalledOnType(decl)) return selfMustBeStatic();
  if (transpose.parameters.empty()) {
    throw Undecidable("the transpose has no parameter for the result of the original");
  }
  // Of the original, as the clause implies it.
  const std::size_t arity = transpose.parameters.size() - 1 + clause.size() - (wrtSelf ? 1 : 0);
  Function original{.parameters = std::vector<Input>(arity), .self = ast::ParameterType{}};
  return resolveClause(original, clause);
}

// Undoes transposeOf. `linear` has a type for each slot of `wrt`.
Function untranspose(const Function& transpose, const std::vector<Slot>& wrt,
                     const std::vector<Type>& linear) {
  Function original = transpose;
  original.result = original.parameters.back().type.type;
  original.parameters.pop_back();
  // Nothing is the transpose of a mutating method.
  if (original.self) original.self->ownership = ast::Ownership::Default;
  for (std::size_t i = 0; i < wrt.size(); ++i) {
    if (wrt[i] == selfSlot) {
      original.self = {linear[i]};
    } else {
      original.parameters.insert(original.parameters.begin() + wrt[i].position,
                                 Input{ast::ParameterType{linear[i]}});
    }
  }
  return original;
}

}  // namespace

ast::Outcome checkTranspose(const ast::Lookup& lookup, const ast::DeclRef& place,
                            const ast::RegistrationSite& site) {
  const Environment environment = environmentOf(lookup, place);
  const Function transpose = reducedFunction(environment, place);
  const auto resolved = resolveLinearSlots(place.decl(), transpose, site.attribute->wrt);
  if (const auto* illegal = std::get_if<ast::Illegal>(&resolved)) return *illegal;
  const auto& wrt = std::get<std::vector<Slot>>(resolved);

  std::vector<Type> linear;
  for (const Slot slot : transpose.formalResults()) linear.push_back(transpose.typeOf(slot));
  if (linear.size() != wrt.size()) {
    // Several results for one entry are a tuple; any other miscount describes no original.
    if (wrt.size() > 1 || linear.empty()) {
      return broken(Rule::DerivLookup, Diagnostic::autodiff_attr_original_decl_none_valid);
    }
    linear = {transpose.result};
  }
  const bool wrtSelf = wrt.front() == selfSlot;
  if (wrtSelf &&
      !environment.satisfies(sameType(linear.front(), lookup.selfType(place).value_or(Type())))) {
    return selfMustBeStatic();
  }
  const Function expected = untranspose(transpose, wrt, linear);
  if (!isLinearizable(environment, expected.result)) return notLinear();

  const auto found = findOriginal(environment, place, site, expected);
  if (const auto* illegal = std::get_if<ast::Illegal>(&found)) return *illegal;
  if (!std::all_of(linear.begin(), linear.end(),
                   [&](const Type& type) { return isLinearizable(environment, type); })) {
    return notLinear();
  }
  const bool originalOnType = isCalledOnType(std::get<Original>(found).place.decl());
  if (!wrtSelf && originalOnType != isCalledOnType(place.decl())) {
    return broken(Rule::DerivStatic, Diagnostic::transpose_attr_static_method_mismatch_original);
  }
  return ast::Legal{};
}

}  // namespace wrtcheck::reference
