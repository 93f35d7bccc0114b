#include "oracles/reference/attribute_check.h"

#include <algorithm>
#include <utility>

#include "oracles/reference/conformance.h"
#include "oracles/reference/declaration.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/generic_signature.h"

namespace wrtcheck::reference {
namespace {

using ast::AccessorKind;
using ast::Diagnostic;
using ast::Rule;

ast::Illegal syntaxError(ast::AttributeFault fault) {
  switch (fault) {
    case ast::AttributeFault::NotAParameter:
      return broken(Rule::AttrSyntax, Diagnostic::diff_params_clause_expected_parameter);
    case ast::AttributeFault::UnexpectedLabel:
      return broken(Rule::AttrSyntax, Diagnostic::attr_differentiable_expected_label);
    case ast::AttributeFault::CommaBeforeWhere:
      return broken(Rule::AttrSyntax, Diagnostic::unexpected_separator);
    case ast::AttributeFault::EmptyWhere:
      break;
  }
  return {{{Rule::AttrSyntax, Diagnostic::expected_type},
           {Rule::AttrSyntax, Diagnostic::differentiable_attr_empty_where_clause}}};
}

bool isWellPlaced(const ast::DeclRef& place, const ast::Accessor* accessor) {
  if (accessor != nullptr) {
    return accessor->kind == AccessorKind::Get || accessor->kind == AccessorKind::Set;
  }
  return isStorage(place.decl()) ? place.path.size() > 1 : signatureOf(place.decl()) != nullptr;
}

// The accessors that the attribute speaks for, or one empty entry for a function.
std::vector<std::optional<AccessorKind>> coveredAccessors(const ast::Lookup& lookup,
                                                          const ast::DeclRef& place,
                                                          const ast::Accessor* accessor) {
  if (accessor != nullptr) return {accessor->kind};
  if (!isStorage(place.decl())) return {std::nullopt};
  if (!isSettable(place.decl()) || isClassMember(lookup, place)) return {AccessorKind::Get};
  return {AccessorKind::Get, AccessorKind::Set};
}

// A layout requirement that the rest of the signature implies is dropped before it is looked at.
bool addsLayoutRequirement(const ast::Lookup& lookup, const ast::DeclRef& place,
                           const ast::DifferentiableAttribute& attribute) {
  std::vector<ast::Requirement> clause = lookup.canonical(attribute.where, place);
  const auto layouts =
      std::stable_partition(clause.begin(), clause.end(), [](const ast::Requirement& each) {
        return each.kind != ast::Requirement::Kind::Conformance ||
               !each.constraint.is(ast::Library::AnyObject);
      });
  if (layouts == clause.end()) return false;
  Environment rest = environmentOf(lookup, place);
  rest.assume({clause.begin(), layouts});
  Environment whole = rest;
  whole.assume({layouts, clause.end()});
  return !std::all_of(layouts, clause.end(),
                      [&](const ast::Requirement& layout) { return rest.satisfies(layout); });
}

std::optional<ast::Illegal> checkWhereClause(const ast::Lookup& lookup, const ast::DeclRef& place,
                                             const ast::DifferentiableAttribute& attribute) {
  if (attribute.where.empty()) return std::nullopt;
  if (isRequirement(place)) {
    return broken(Rule::WhereRequirement,
                  Diagnostic::differentiable_attr_protocol_req_where_clause);
  }
  if (allGenericParameters(lookup, place).empty()) {
    // An extension of a type that cannot be seen may have generic parameters.
    if (const auto self = lookup.selfType(place)) requireKnown(*self);
    return broken(Rule::WhereNongeneric,
                  Diagnostic::differentiable_attr_where_clause_for_nongeneric_original);
  }
  if (addsLayoutRequirement(lookup, place, attribute)) {
    return broken(Rule::WhereLayout, Diagnostic::differentiable_attr_layout_req_unsupported);
  }
  return std::nullopt;
}

std::optional<ast::Illegal> checkOriginal(const ast::Lookup& lookup, const ast::DeclRef& place,
                                          const ast::Accessor* accessor) {
  if (hasOpaqueResult(place.decl())) {
    return broken(Rule::ResultOpaque, Diagnostic::autodiff_attr_opaque_result_type_unsupported);
  }
  if (isNonFinalClassInitializer(lookup, place)) {
    return broken(Rule::ClassInit, Diagnostic::differentiable_attr_nonfinal_class_init_unsupported);
  }
  const bool returnsValue = accessor == nullptr || accessor->kind == AccessorKind::Get;
  if (returnsValue && returnsDynamicSelf(lookup, place)) {
    return broken(Rule::ClassDynamicSelf,
                  Diagnostic::differentiable_attr_class_member_dynamic_self_result_unsupported);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Diagnostic> kindError(ast::Differentiability kind) {
  if (kind == ast::Differentiability::Forward) {
    return Diagnostic::attr_differentiable_kind_not_supported;
  }
  if (kind == ast::Differentiability::Unknown) return Diagnostic::attr_differentiable_unknown_kind;
  return std::nullopt;
}

std::optional<ast::Illegal> checkAttributeForm(const ast::Lookup& lookup, const ast::DeclRef& place,
                                               const ast::AttributeSite& site) {
  if (const auto error = kindError(site.attribute->kind)) return broken(Rule::AttrKind, *error);
  if (site.attribute->fault) return syntaxError(*site.attribute->fault);
  if (!importsDifferentiation(lookup, *place.file)) {
    return broken(Rule::NeedsImport, Diagnostic::attr_used_without_required_module);
  }
  if (!isWellPlaced(place, site.accessor)) {
    return broken(Rule::AttrPlacement, Diagnostic::invalid_decl_attribute);
  }
  return std::nullopt;
}

ast::Outcome checkAttribute(const ast::Lookup& lookup, const ast::DeclRef& place,
                            const ast::AttributeSite& site, ast::Dialect dialect,
                            std::vector<ast::Differentiation>& accepted) {
  if (auto illegal = checkOriginal(lookup, place, site.accessor)) return *illegal;
  if (auto illegal = checkWhereClause(lookup, place, *site.attribute)) return *illegal;
  const Environment environment = environmentOf(lookup, place, *site.attribute);
  ast::Legal all;
  for (const auto accessor : coveredAccessors(lookup, place, site.accessor)) {
    ast::Outcome outcome = checkDifferentiation(
        environment, reducedFunction(environment, place, accessor), site.attribute->wrt, dialect);
    auto* legal = std::get_if<ast::Legal>(&outcome);
    if (legal == nullptr) return outcome;
    const ast::Differentiation& function = legal->functions.front();
    if (std::any_of(accepted.begin(), accepted.end(), [&](const ast::Differentiation& earlier) {
          return earlier.accessor == function.accessor && earlier.wrt == function.wrt;
        })) {
      return broken(Rule::AttrDuplicate, Diagnostic::differentiable_attr_duplicate);
    }
    accepted.push_back(function);
    all.functions.push_back(function);
  }
  return all;
}

}  // namespace wrtcheck::reference
