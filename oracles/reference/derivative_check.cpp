#include "oracles/reference/derivative_check.h"

#include <algorithm>
#include <utility>

#include "oracles/reference/conformance.h"
#include "oracles/reference/declaration.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/original_lookup.h"
#include "oracles/reference/standard_library.h"

// Source: typeCheckDerivativeAttr.
namespace wrtcheck::reference {
namespace {

using ast::AccessorKind;
using ast::Diagnostic;
using ast::Rule;

std::variant<LinearMapKind, ast::Illegal> kindOfResult(const ast::Type& result) {
  if (result.as<ast::UnknownType>() != nullptr) requireKnown(result);
  const auto* pair = result.as<ast::TupleType>();
  if (pair == nullptr || pair->elements.size() != 2) {
    return broken(Rule::DerivShape, Diagnostic::derivative_attr_expected_result_tuple);
  }
  if (pair->elements.front().label != "value") {
    return broken(Rule::DerivShape, Diagnostic::derivative_attr_invalid_result_tuple_value_label);
  }
  for (const LinearMapKind kind : {LinearMapKind::Differential, LinearMapKind::Pullback}) {
    if (pair->elements.back().label == label(kind)) return kind;
  }
  return broken(Rule::DerivShape, Diagnostic::derivative_attr_invalid_result_tuple_func_label);
}

std::optional<ast::Illegal> checkRegistrable(const ast::Lookup& lookup, const Original& original) {
  if (isStored(original.place.decl())) {
    return broken(Rule::DerivStorage,
                  Diagnostic::derivative_attr_original_stored_property_unsupported);
  }
  if (original.accessor == AccessorKind::Set && isClassMember(lookup, original.place)) {
    return broken(Rule::DerivStorage, Diagnostic::derivative_attr_class_setter_unsupported);
  }
  if (hasOpaqueResult(original.place.decl())) {
    return broken(Rule::ResultOpaque, Diagnostic::autodiff_attr_opaque_result_type_unsupported);
  }
  if (isNonFinalClassInitializer(lookup, original.place)) {
    return broken(Rule::ClassInit, Diagnostic::derivative_attr_nonfinal_class_init_unsupported);
  }
  if (returnsDynamicSelf(lookup, original.place)) {
    return broken(Rule::ClassDynamicSelf,
                  Diagnostic::derivative_attr_class_member_dynamic_self_result_unsupported);
  }
  return std::nullopt;
}

bool isUsableFromInline(const ast::DeclRef& place) {
  const auto& attributes = place.decl().attributes;
  return formalAccess(place) >= ast::Access::Internal &&
         (has(attributes, ast::PlainAttribute::UsableFromInline) ||
          has(attributes, ast::PlainAttribute::Inlinable) ||
          has(attributes, ast::PlainAttribute::AlwaysEmitIntoClient));
}

std::optional<ast::Illegal> checkModifiers(const ast::DeclRef& derivative,
                                           const Original& original) {
  if (isCalledOnType(derivative.decl()) != isCalledOnType(original.place.decl())) {
    return broken(Rule::DerivStatic, Diagnostic::derivative_attr_static_method_mismatch_original);
  }
  const ast::Access access = formalAccess(original.place, original.accessor);
  if (access != formalAccess(derivative) &&
      !(access == ast::Access::Public && isUsableFromInline(derivative))) {
    return broken(Rule::DerivAccess, Diagnostic::derivative_attr_access_level_mismatch);
  }
  return std::nullopt;
}

}  // namespace

CheckedDerivative checkDerivative(const ast::Lookup& lookup, const ast::DeclRef& place,
                                  const ast::RegistrationSite& site, ast::Dialect dialect) {
  const Environment environment = environmentOf(lookup, place);
  Function function = reducedFunction(environment, place);
  const auto shape = kindOfResult(function.result);
  if (const auto* illegal = std::get_if<ast::Illegal>(&shape)) return {*illegal};
  const LinearMapKind kind = std::get<LinearMapKind>(shape);
  const std::vector<ast::Type> pair = children(function.result);
  function.result = pair.front();

  const std::optional<AccessorKind> accessor = site.attribute->original.accessor;
  if (accessor && accessor != AccessorKind::Get && accessor != AccessorKind::Set) {
    return {broken(Rule::DerivStorage, Diagnostic::derivative_attr_unsupported_accessor_kind)};
  }
  const auto found = findOriginal(environment, place, site, function);
  if (const auto* illegal = std::get_if<ast::Illegal>(&found)) return {*illegal};
  const auto& original = std::get<Original>(found);
  if (auto illegal = checkRegistrable(lookup, original)) return {*illegal};
  if (auto illegal = checkModifiers(place, original)) return {*illegal};

  function.accessor = original.accessor;
  ast::Outcome outcome = checkDifferentiation(environment, function, site.attribute->wrt, dialect);
  // The proposal's advice is about `@differentiable` only.
  if (auto* illegal = std::get_if<ast::Illegal>(&outcome)) illegal->suggestion.reset();
  auto* legal = std::get_if<ast::Legal>(&outcome);
  if (legal == nullptr) return {outcome};
  legal->related = {static_cast<std::uint32_t>(std::ranges::find(site.candidates, original.place) -
                                               site.candidates.begin())};
  const ast::Differentiation& differentiation = legal->functions.front();
  const ast::Type expected = linearMapType(environment, function, differentiation, kind);
  if (!environment.satisfies(sameType(pair.back(), expected))) {
    return {broken(Rule::DerivLinearMap, Diagnostic::derivative_attr_result_func_type_mismatch)};
  }
  return {outcome,
          Registration{&original.place.decl(), original.accessor, differentiation.wrt, kind}};
}

}  // namespace wrtcheck::reference
