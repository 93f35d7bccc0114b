#include <algorithm>

#include "model/spec/registration.h"

// Source: AttributeChecker::visitTransposeAttr in lib/Sema/TypeCheckAttr.cpp.
namespace wrtcheck::spec {
namespace {

using ast::Rule;
using ast::Type;
using enum ast::Diagnostic;

// `count` is how many parameters the original would have.
Checks linearityClauseChecks(const Logic& logic, const std::vector<WrtEntry>& clause, Term count,
                             Term isStatic) {
  Checks checks;
  for (const WrtEntry& entry : clause) {
    checks.push_back({{Rule::Transpose, diff_params_clause_expected_parameter_unnamed},
                      entry.kind.is(WrtEntry::Kind::Name)});
  }
  Term previous = logic.number(-1);
  for (const WrtEntry& entry : clause) {
    const Term self = entry.kind.is(WrtEntry::Kind::Self);
    append(checks, {
                       {{Rule::Transpose, transpose_attr_wrt_self_must_be_static},
                        self && !isStatic && logic.truth(&entry == &clause.front())},
                       {{Rule::WrtSelfFirst, diff_params_clause_self_must_be_first},
                        self && logic.truth(&entry != &clause.front())},
                       {{Rule::WrtIndexRange, diff_params_clause_param_index_out_of_range},
                        !self && count <= entry.value},
                       {{Rule::WrtOrder, diff_params_clause_params_not_original_order},
                        !self && entry.value <= previous},
                   });
    previous = ite(self, previous, entry.value);
  }
  checks.push_back(
      {{Rule::WrtEmpty, diff_params_clause_no_inferred_parameters}, logic.truth(clause.empty())});
  return checks;
}

// A transpose takes the other parameters and then the original's result, and returns the linear
// parameters; this puts them back in their places.
WantedOriginal originalOf(const Logic& logic, const Callable& transpose,
                          const std::vector<ast::WrtEntry>& clause,
                          const std::vector<Type>& linear) {
  WantedOriginal wanted{logic.truth(false), {}, transpose.parameters.back().type.type};
  for (std::size_t i = 0; i + 1 < transpose.parameters.size(); ++i)
    wanted.parameters.push_back(transpose.parameters[i].type);
  for (std::size_t i = 0; i < clause.size(); ++i) {
    if (const auto* entry = std::get_if<ast::WrtIndex>(&clause[i])) {
      const auto position = std::min<std::ptrdiff_t>(entry->index, std::ssize(wanted.parameters));
      wanted.parameters.insert(wanted.parameters.begin() + position, {linear[i]});
    }
  }
  return wanted;
}

}  // namespace

Registration encodeTranspose(const Court& court, const ast::Site& site) {
  Logic& logic = court.theory.logic;
  const ast::Lookup& lookup = court.subject.lookup;
  const ast::RegistrationAttribute& attribute = *site.as<ast::RegistrationSite>()->attribute;
  TypeEncoder types(court.theory, lookup, site.place, TypeEncoder::View::InContext);
  const Callable transpose = callableOf(lookup, site.place);
  const std::vector<Type> linear = splitOnce(types.reduce(transpose.result));
  const bool wrtSelf =
      !attribute.wrt.empty() && std::holds_alternative<ast::WrtSelf>(attribute.wrt.front());
  const Term count = logic.number(std::ssize(transpose.parameters) - 1 + std::ssize(attribute.wrt) -
                                  (wrtSelf ? 1 : 0));
  const Term isStatic = logic.truth(isStaticOrInitializer(site.place.decl()));
  Registration registration{
      linearityClauseChecks(logic, encodeClause(logic, attribute.wrt), count, isStatic)};
  if (court.values.holds(anyFails(logic, registration.checks))) return registration;
  if (transpose.parameters.empty() || linear.size() < attribute.wrt.size()) {
    registration.checks.push_back(
        {{Rule::DerivLookup, autodiff_attr_original_decl_none_valid}, logic.truth(true)});
    return registration;
  }
  const auto isLinearType = [&](const Type& type) {
    return types.facts(type).conforms && types.isOwnTangent(type);
  };
  const WantedOriginal wanted = originalOf(logic, transpose, attribute.wrt, linear);
  if (wrtSelf) {
    const Term returnsSelf =
        types.spelling(linear.front()) == types.spelling(types.resolve(ast::SelfType{}));
    registration.checks.push_back(
        {{Rule::Transpose, transpose_attr_wrt_self_must_be_static}, !returnsSelf});
  }
  registration.checks.push_back(
      {{Rule::Transpose, transpose_attr_invalid_linearity_parameter_or_result},
       !isLinearType(types.reduce(wanted.result))});
  lookUpOriginal(court, types, site, wanted, registration);
  if (!registration.original) return registration;
  Terms nonlinear;
  for (std::size_t i = 0; i < attribute.wrt.size(); ++i)
    nonlinear.push_back(!isLinearType(linear[i]));
  append(registration.checks,
         inForce(court.theory,
                 {
                     {{Rule::Transpose, transpose_attr_invalid_linearity_parameter_or_result},
                      logic.any(nonlinear)},
                     {{Rule::DerivStatic, transpose_attr_static_method_mismatch_original},
                      logic.truth(!wrtSelf) && logic.truth(isStaticOrInitializer(
                                                   registration.original->ref.decl())) != isStatic},
                 }));
  return registration;
}

}  // namespace wrtcheck::spec
