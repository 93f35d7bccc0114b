#include "model/spec/registration.h"

#include <utility>

#include "model/spec/differentiation.h"

namespace wrtcheck::spec {
namespace {

using ast::Rule;
using ast::Type;
using enum ast::Diagnostic;

bool escapes(const ast::ParameterType& parameter) {
  const auto* function = parameter.type.as<ast::FunctionType>();
  return parameter.escapingAlias || (function != nullptr && function->escaping);
}

// What it can throw: `Never` if nothing.
Type thrownBy(const ast::Lookup& lookup, const ast::DeclRef& ref,
              std::optional<ast::AccessorKind> kind) {
  ast::Effects effects;
  if (!kind) {
    effects = signatureOf(ref.decl())->effects;
  } else if (const ast::Accessor* accessor = findAccessor(ref.decl(), *kind)) {
    effects = accessor->effects;
  }
  if (effects.throwing == ast::Throwing::No) return ast::Library::Never;
  return lookup.canonical(effects.thrown.value_or(ast::ExistentialType{{ast::Library::Error}}),
                          ref);
}

// Source: checkFunctionSignature in lib/Sema/TypeCheckAttr.cpp. Generic parameters pair up by
// position, and the registering function may have more requirements, but not fewer.
Term fitsOriginal(TypeEncoder& types, const ast::DeclRef& function, const WantedOriginal& wanted,
                  const Callable& candidate) {
  const Logic& logic = types.theory().logic;
  const ast::Lookup& lookup = types.lookup();
  const std::vector<std::string> theirs = lookup.genericParameters(candidate.ref);
  const std::vector<std::string> ours = lookup.genericParameters(function);
  if (theirs.size() > ours.size() || candidate.parameters.size() != wanted.parameters.size())
    return logic.truth(false);
  std::vector<ast::Substitution> renaming;
  for (std::size_t i = 0; i < theirs.size(); ++i)
    renaming.push_back({theirs[i], ast::GenericParameterType{ours[i]}});
  const auto same = [&](const Type& their, const Type& our) {
    return types.spelling(types.reduce(substitute(their, renaming))) ==
           types.spelling(types.reduce(our));
  };
  const bool sameContext =
      (candidate.ref.owner() == nullptr) == (function.owner() == nullptr) &&
      (function.owner() == nullptr ||
       lookup.declaredType(candidate.ref.parent()) == lookup.declaredType(function.parent()));
  Terms needs{
      logic.truth(sameContext && ownerOf(lookup, candidate.ref) != Declaration::Owner::Protocol),
      isMutating(types, candidate) == wanted.mutating,
      same(tupleOf(splitOnce(candidate.result)), tupleOf(splitOnce(wanted.result))),
      types.theory().has(Quirk::ThrowsIgnored) ||
          same(thrownBy(lookup, candidate.ref, candidate.accessor),
               thrownBy(lookup, function, {}))};
  for (std::size_t i = 0; i < wanted.parameters.size(); ++i) {
    const ast::ParameterType& their = candidate.parameters[i].type;
    const ast::ParameterType& our = wanted.parameters[i];
    needs.push_back(logic.truth((their.ownership == ast::Ownership::Inout) ==
                                (our.ownership == ast::Ownership::Inout)));
    needs.push_back(same(their.type, our.type));
    // A setter's new value escapes without saying so.
    if (i > 0 || candidate.accessor != ast::AccessorKind::Set)
      needs.push_back(logic.truth(escapes(their) == escapes(our)));
  }
  for (const ast::Requirement& requirement : lookup.requirements(candidate.ref)) {
    needs.push_back(types.satisfies({requirement.kind, substitute(requirement.subject, renaming),
                                     substitute(requirement.constraint, renaming)}));
  }
  return logic.all(needs);
}

std::optional<Callable> asCallable(const ast::Lookup& lookup, const ast::DeclRef& ref,
                                   std::optional<ast::AccessorKind> accessor) {
  if (accessorsOf(ref.decl()) == nullptr) {
    return signatureOf(ref.decl()) != nullptr && !accessor ? std::optional(callableOf(lookup, ref))
                                                           : std::nullopt;
  }
  if (accessor == ast::AccessorKind::Set && !isSettable(ref.decl())) return std::nullopt;
  return callableOf(lookup, ref, accessor.value_or(ast::AccessorKind::Get));
}

Registration encodeRegistration(const Court& court, const ast::Site& site) {
  const Logic& logic = court.theory.logic;
  const ast::RegistrationAttribute& attribute = *site.as<ast::RegistrationSite>()->attribute;
  const Checks placement{
      {{Rule::AttrPlacement, attr_only_one_decl_kind},
       logic.truth(site.place.decl().as<ast::FunctionDecl>() == nullptr)},
      {{Rule::NeedsImport, attr_used_without_required_module},
       logic.truth(!importsDifferentiation(court.subject.lookup, site.place))},
      {{Rule::SignatureInvalid}, signatureInvalid(court, site.place)},
  };
  if (court.values.holds(anyFails(logic, placement))) return {placement};
  if (ownerOf(court.subject.lookup, site.place) == Declaration::Owner::None)
    throw Unresolved("no rule covers a registration inside a function");
  return attribute.kind == ast::RegistrationAttribute::Kind::Derivative
             ? encodeDerivative(court, site)
             : encodeTranspose(court, site);
}

std::string linearMapLabel(const ast::Site& site) {
  const auto* pair = signatureOf(site.place.decl())->result.as<ast::TupleType>();
  return pair != nullptr && !pair->elements.empty() ? pair->elements.back().label : "";
}

// One JVP and one VJP for each original and wrt set.
Check duplicateRegistration(const Court& court, const ast::Site& site,
                            const Registration& registration) {
  const Logic& logic = court.theory.logic;
  Terms clashes;
  for (const ast::Site* other = court.subject.sites.data(); other != &site; ++other) {
    const auto* node = other->as<ast::RegistrationSite>();
    if (node == nullptr || node->attribute->kind != ast::RegistrationAttribute::Kind::Derivative ||
        node->attribute->original.name != registration.original->ref.decl().name) {
      continue;
    }
    const Registration earlier = encodeRegistration(court, *other);
    if (earlier.original && earlier.original->ref == registration.original->ref &&
        earlier.original->accessor == registration.original->accessor &&
        linearMapLabel(*other) == linearMapLabel(site)) {
      clashes.push_back(!anyFails(logic, earlier.checks) &&
                        sameSet(logic, earlier.wrt, registration.wrt));
    }
  }
  return {{Rule::DerivDuplicate, derivative_attr_original_already_has_derivative},
          logic.any(clashes)};
}

}  // namespace

bool isStaticOrInitializer(const ast::Decl& decl) {
  return decl.modifiers.membership != ast::Membership::Instance ||
         decl.as<ast::InitializerDecl>() != nullptr;
}

// Source: findAutoDiffOriginalFunctionDecl.
void lookUpOriginal(const Court& court, TypeEncoder& types, const ast::Site& site,
                    const WantedOriginal& wanted, Registration& registration) {
  const Logic& logic = court.theory.logic;
  if (court.values.holds(anyFails(logic, registration.checks))) return;
  const ast::RegistrationSite& node = *site.as<ast::RegistrationSite>();
  Terms fitting;
  for (const ast::DeclRef& ref : node.candidates) {
    const std::optional<Callable> candidate =
        asCallable(court.subject.lookup, ref, node.attribute->original.accessor);
    if (!candidate) continue;
    fitting.push_back(fitsOriginal(types, site.place, wanted, *candidate));
    if (court.values.holds(fitting.back())) registration.original = candidate;
  }
  if (!registration.original && node.mayBeImported) {
    throw Unresolved("the original '" + node.attribute->original.name +
                     "' may be one whose declaration cannot be seen");
  }
  const Term count = logic.count(fitting);
  append(registration.checks,
         {
             {{Rule::DerivLookup, cannot_find_in_scope}, logic.truth(node.candidates.empty())},
             {{Rule::DerivLookup, autodiff_attr_original_decl_none_valid}, count == 0},
             {{Rule::DerivLookup, autodiff_attr_original_decl_ambiguous}, count > 1},
         });
}

ast::Outcome judge(const Court& court, const ast::Site& site,
                   const ast::RegistrationSite& /*node*/) {
  Registration registration = encodeRegistration(court, site);
  if (registration.signature)
    registration.checks.push_back(duplicateRegistration(court, site, registration));
  std::vector<ast::Violation> violations =
      firstViolation(court.theory.logic, court.values, registration.checks);
  if (!violations.empty()) return ast::Illegal{std::move(violations)};
  if (!registration.signature) return ast::Legal{};
  ast::Differentiation original =
      evaluate(court.theory, court.values, *registration.signature, registration.wrt);
  original.accessor = registration.original->accessor;
  return ast::Legal{{std::move(original)}};
}

}  // namespace wrtcheck::spec
