#include "model/spec/registration.h"

#include <algorithm>
#include <utility>

#include "model/spec/definitions.h"
#include "model/spec/differentiation.h"
#include "model/syntax/printer.h"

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

struct Fit {
  Term types;    // Enough to shadow an imported declaration.
  Term effects;  // `mutating` and `throws`.
};

// Source: checkFunctionSignature in lib/Sema/TypeCheckAttr.cpp. Generic parameters pair up by
// position, and the registering function may have more requirements, but not fewer.
Fit fitsOriginal(TypeEncoder& types, const ast::DeclRef& function, const WantedOriginal& wanted,
                 const Callable& candidate) {
  const Logic& logic = types.theory().logic;
  const ast::Lookup& lookup = types.lookup();
  const std::vector<std::string> theirs = lookup.genericParameters(candidate.ref);
  const std::vector<std::string> ours = lookup.genericParameters(function);
  if (theirs.size() > ours.size() || candidate.parameters.size() != wanted.parameters.size())
    return {logic.truth(false), logic.truth(false)};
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
      same(tupleOf(splitOnce(candidate.result)), tupleOf(splitOnce(wanted.result)))};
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
  return {logic.all(needs), isMutating(types, candidate) == wanted.mutating &&
                                (types.theory().has(Quirk::ThrowsIgnored) ||
                                 same(thrownBy(lookup, candidate.ref, candidate.accessor),
                                      thrownBy(lookup, function, {})))};
}

Memory::Outline outlineOf(const Type& reduced) {
  const auto isOpen = [](const Type& part) {
    return part.as<ast::LibraryType>() == nullptr && part.as<ast::DeclaredType>() == nullptr;
  };
  const std::hash<std::string> hash;
  if (isOpen(reduced)) return {};
  return {hash(lookupKey(reduced)), contains(reduced, isOpen) ? 0 : hash(syntax::print(reduced))};
}

// Empty where nothing is to be said without Z3.
Memory::Outlines outlinesOf(const ast::Lookup& lookup, const ast::DeclRef& candidate) {
  Memory::Outlines outlines;
  if (candidate.decl().as<ast::FunctionDecl>() == nullptr) return outlines;
  try {
    const GenericContext context(lookup, candidate);
    const Callable callable = callableOf(lookup, candidate);
    for (const Callable::Input& input : callable.parameters)
      outlines.push_back(outlineOf(context.reduce(input.type.type)));
    outlines.push_back(outlineOf(context.reduce(callable.result)));
  } catch (const Unresolved&) {
    outlines.clear();
  }
  return outlines;
}

// Leaves out the overloads that name other types, so that Z3 is not asked about every pair.
std::vector<const ast::DeclRef*> plausibleCandidates(const Court& court, const TypeEncoder& types,
                                                     const ast::Candidates& candidates,
                                                     const WantedOriginal& wanted) {
  if (candidates.empty()) return {};
  if (candidates.size() == 1) return {&candidates.front()};
  std::vector<Memory::Outlines>& known = court.memory.outlines[&candidates.front()];
  while (known.size() < candidates.size())
    known.push_back(outlinesOf(court.subject.lookup, candidates[known.size()]));
  Memory::Outlines own;
  for (const ast::ParameterType& parameter : wanted.parameters)
    own.push_back(outlineOf(types.reduce(parameter.type)));
  own.push_back(outlineOf(types.reduce(wanted.result)));
  const auto mayBeEqual = [](Memory::Outline left, Memory::Outline right) {
    return (left.head == 0 || right.head == 0 || left.head == right.head) &&
           (left.whole == 0 || right.whole == 0 || left.whole == right.whole);
  };
  std::vector<const ast::DeclRef*> plausible;
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (known[i].empty() || std::ranges::equal(known[i], own, mayBeEqual))
      plausible.push_back(&candidates[i]);
  }
  return plausible;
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
       logic.constant(attribute.kind).is(ast::RegistrationAttribute::Kind::Derivative) &&
           logic.truth(court.theory.language.omitted != Rule::NeedsImport) &&
           !importsDifferentiation(logic, court.subject.lookup, site.place)},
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
Checks duplicateRegistration(const Court& court, const ast::Site& site,
                             const Registration& registration) {
  const Logic& logic = court.theory.logic;
  Terms clashes;
  for (const Memory::Derivative& earlier :
       court.memory.derivatives[&registration.original->ref.decl()]) {
    if (earlier.linearMap != linearMapLabel(site)) continue;
    if (!earlier.wrt) {
      clashes.push_back(logic.boolean("an earlier derivative, which is undecided"));
      continue;
    }
    Terms set;
    for (std::size_t i = 0; i < registration.wrt.size(); ++i)
      set.push_back(logic.truth(std::ranges::count(*earlier.wrt, inputSlot(i)) > 0));
    clashes.push_back(logic.truth(earlier.accessor == registration.original->accessor) &&
                      sameSet(logic, set, registration.wrt));
  }
  return duplicateDerivativeChecks(court.theory, logic.any(clashes));
}

ast::Outcome judgeRegistration(const Court& court, const ast::Site& site) {
  Registration registration = encodeRegistration(court, site);
  if (registration.signature)
    append(registration.checks, duplicateRegistration(court, site, registration));
  std::vector<ast::Violation> violations =
      firstViolation(court.theory.logic, court.values, registration.checks);
  if (!violations.empty()) return ast::Illegal{std::move(violations)};
  if (!registration.signature) return ast::Legal{};
  ast::Differentiation original =
      evaluate(court.theory, court.values, *registration.signature, registration.wrt);
  original.accessor = registration.original->accessor;
  court.memory.derivatives[&registration.original->ref.decl()].push_back(
      {original.accessor, linearMapLabel(site), original.wrt});
  const ast::Candidates& candidates = site.as<ast::RegistrationSite>()->candidates;
  const auto position =
      std::ranges::find(candidates, registration.original->ref) - candidates.begin();
  return ast::Legal{{std::move(original)}, {static_cast<std::uint32_t>(position)}};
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
  const ast::OriginalName& name = node.attribute->original;
  std::vector<Callable> candidates;
  Terms fitting;
  Terms shadowing;
  for (const ast::DeclRef* ref : plausibleCandidates(court, types, node.candidates, wanted)) {
    std::optional<Callable> candidate = asCallable(court.subject.lookup, *ref, name.accessor);
    if (!candidate) continue;
    const Fit fit = fitsOriginal(types, site.place, wanted, *candidate);
    fitting.push_back(fit.types && fit.effects);
    shadowing.push_back(fit.types);
    if (court.values.mayHold(fitting.back()))
      court.memory.possibleOriginals.push_back(&ref->decl());
    candidates.push_back(std::move(*candidate));
  }
  if (mayHaveImplicitRival(court.subject.lookup, site.place, name) ||
      (node.mayBeImported && !court.values.holds(logic.any(shadowing)))) {
    throw Unresolved("the original '" + name.name +
                     "' may be one whose declaration cannot be seen");
  }
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (court.values.holds(fitting[i])) registration.original = candidates[i];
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
  court.memory.possibleOriginals.clear();
  try {
    return judgeRegistration(court, site);
  } catch (const Unresolved&) {
    for (const ast::Decl* original : court.memory.possibleOriginals)
      court.memory.derivatives[original].push_back({{}, linearMapLabel(site), std::nullopt});
    throw;
  }
}

}  // namespace wrtcheck::spec
