#include "model/spec/generic_context.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "model/spec/solver.h"

namespace wrtcheck::spec {
namespace {

using ast::Library;
using ast::Requirement;
using ast::Type;

constexpr auto conformance = Requirement::Kind::Conformance;
constexpr auto sameType = Requirement::Kind::SameType;

Requirement substituted(const Requirement& requirement,
                        const std::vector<ast::Substitution>& arguments) {
  return {requirement.kind, substitute(requirement.subject, arguments),
          substitute(requirement.constraint, arguments)};
}

bool mentionsTypeParameter(const Type& type) {
  return contains(type,
                  [](const Type& part) { return part.as<ast::GenericParameterType>() != nullptr; });
}

// Types that agree but for their children.
bool sameFormer(const Type& left, const Type& right) {
  const auto erase = [](const Type&) { return Type(); };
  return mapChildren(left, erase) == mapChildren(right, erase);
}

}  // namespace

bool isTypeParameter(const Type& type) {
  const auto* member = type.as<ast::MemberType>();
  return member != nullptr ? isTypeParameter(member->base)
                           : type.as<ast::GenericParameterType>() != nullptr;
}

int GenericContext::memberDepth(const Type& type) {
  const auto* member = type.as<ast::MemberType>();
  return member != nullptr ? 1 + memberDepth(member->base) : 0;
}

GenericContext::GenericContext(const ast::Lookup& lookup, const ast::DeclRef& place,
                               const std::vector<Requirement>& where)
    : lookup_(lookup) {
  std::vector<Requirement> written = lookup.requirements(place);
  for (const Requirement& requirement : lookup.canonical(where, place))
    written.push_back(requirement);
  for (const Requirement& requirement : written) add(requirement);
  for (ast::DeclRef scope = place; !scope.path.empty(); scope = scope.parent())
    inferFromSignature(scope);
  for (const Requirement& requirement : written) {
    if (requirement.kind == conformance && !isTypeParameter(reduce(requirement.subject)))
      obligations_.push_back(requirement);
  }
}

// Source: inferRequirements in RequirementLowering.cpp. Only a generic function infers any.
void GenericContext::inferFromSignature(const ast::DeclRef& function) {
  // An extension of a tangent lies inside the conformance that declares it.
  if (function.decl().as<ast::ExtensionDecl>() != nullptr) {
    const Type extended = lookup_.declaredType(function);
    const auto* member = extended.as<ast::MemberType>();
    if (member != nullptr &&
        (member->name == ast::tangentVector || member->name == "DifferentiableView"))
      add({conformance, member->base, Library::Differentiable});
    // `Key: Hashable` holds in every extension of Dictionary.
    if (extended.as<ast::LibraryType>() != nullptr) inferFromType(extended);
  }
  const ast::Signature* signature = signatureOf(function.decl());
  if (signature == nullptr) return;
  const auto isOpaque = [](const ast::Parameter& each) {
    return contains(each.type.type,
                    [](const Type& part) { return part.as<ast::OpaqueType>() != nullptr; });
  };
  if (signature->generics == ast::Generics{} &&
      std::none_of(signature->parameters.begin(), signature->parameters.end(), isOpaque)) {
    return;
  }
  for (const ast::Parameter& parameter : signature->parameters)
    inferFromWritten(parameter.type.type, function);
  inferFromWritten(signature->result, function);
}

// A generic typealias has requirements that its expansion does not show.
void GenericContext::inferFromWritten(const Type& written, const ast::DeclRef& place) {
  std::ignore = contains(written, [&](const Type& part) {
    const ast::DeclRef* alias = lookup_.declaration(part);
    if (alias == nullptr || alias->decl().as<ast::TypeAliasDecl>() == nullptr) return false;
    const auto arguments = lookup_.substitutions(
        mapChildren(part, [&](const Type& child) { return lookup_.canonical(child, place); }));
    for (const Requirement& requirement : lookup_.requirements(*alias))
      add(substituted(requirement, arguments));
    return false;
  });
  inferFromType(lookup_.canonical(written, place));
}

void GenericContext::inferFromType(const Type& type) {
  if (!mentionsTypeParameter(type)) return;
  for (const Type& child : children(type)) inferFromType(child);
  if (const ast::DeclRef* nominal = lookup_.declaration(type)) {
    for (const Requirement& requirement : lookup_.requirements(*nominal))
      add(substituted(requirement, lookup_.substitutions(type)));
  }
  if ((type.is(Library::Set) || type.is(Library::Dictionary)) && !children(type).empty()) {
    add({conformance, children(type).front(), Library::Hashable});
  }
  // A type that cannot be seen may demand anything of its arguments.
  if (const auto* unknown = type.as<ast::UnknownType>()) {
    for (const Type& argument : unknown->arguments) {
      if (isTypeParameter(argument))
        add({conformance, argument, ast::UnknownType{unknown->spelling}});
    }
  }
  const auto* function = type.as<ast::FunctionType>();
  if (function == nullptr || !function->differentiability) return;
  const auto require = [&](const Type& subject) {
    add({conformance, subject, Library::Differentiable});
    if (function->differentiability == ast::Differentiability::Linear && isTypeParameter(subject)) {
      for (const Type& bound : bounds(reduce(subject))) {
        // A class settles the tangent, and hardly ever as itself.
        if (lookup_.nominalKind(bound) == ast::NominalKind::Class)
          throw Unresolved("its generic requirements may contradict each other");
      }
      add({sameType, ast::MemberType{subject, std::string(ast::tangentVector)}, subject});
    }
  };
  for (const ast::ParameterType& parameter : function->parameters) {
    if (!parameter.noDerivative || parameter.variadic) require(parameter.type);
  }
  require(function->result);
}

void GenericContext::add(const Requirement& requirement) {
  constexpr std::size_t maxRequirements = 1024;
  if (conformances_.size() + rewrites_.size() > maxRequirements)
    throw Unresolved("its generic signature is too large");
  if (requirement.kind == sameType) {
    equate(requirement.subject, requirement.constraint);
    return;
  }
  if (std::find(conformances_.begin(), conformances_.end(), requirement) != conformances_.end())
    return;
  conformances_.push_back(requirement);
  if (!isTypeParameter(requirement.subject)) {
    addConditions(requirement.subject, requirement.constraint);
  } else if (lookup_.nominalKind(requirement.constraint) == ast::NominalKind::Protocol) {
    if (const ast::DeclRef* protocol = lookup_.declaration(requirement.constraint))
      addProtocolRequirements(requirement.subject, *protocol);
  }
}

void GenericContext::addProtocolRequirements(const Type& subject, const ast::DeclRef& protocol) {
  for (const Type& base : lookup_.inherited(protocol)) add({conformance, subject, base});
  if (memberDepth(subject) >= maxMemberDepth) return;
  const std::vector<ast::Substitution> self{{std::string(ast::selfParameter), subject}};
  const auto addWhere = [&](const std::vector<Requirement>& where) {
    for (const Requirement& requirement : lookup_.canonical(where, protocol))
      add(substituted(requirement, self));
  };
  // These again as written, for the primary associated types that they give.
  const auto addPrimary = [&](const Type& bounded, const std::vector<Type>& bounds) {
    for (const Type& bound : bounds) {
      if (!children(bound).empty()) addWhere({{conformance, bounded, bound}});
    }
  };
  addWhere(genericsOf(protocol.decl())->where);
  addPrimary(ast::SelfType{}, *inheritedOf(protocol.decl()));
  for (const ast::Decl& member : *membersOf(protocol.decl())) {
    const auto* associated = member.as<ast::AssociatedTypeDecl>();
    if (associated == nullptr) continue;
    for (const Type& bound : lookup_.inherited(protocol.child(member))) {
      add({conformance, ast::MemberType{subject, member.name}, substitute(bound, self)});
    }
    addWhere(associated->where);
    addPrimary(ast::MemberType{ast::SelfType{}, member.name}, associated->constraints);
  }
}

// `[T]: Differentiable` comes down to the conditions of that conformance.
void GenericContext::addConditions(const Type& subject, const Type& protocol) {
  if (!mentionsTypeParameter(subject)) return;
  if ((subject.is(Library::Array) || subject.is(Library::Optional)) &&
      protocol.is(Library::Differentiable)) {
    add({conformance, children(subject).front(), protocol});
  }
  for (const ast::DeclRef& body : lookup_.conformingBodies(subject)) {
    const std::vector<Type> named = lookup_.inherited(body);
    if (std::find(named.begin(), named.end(), protocol) == named.end()) continue;
    for (const Requirement& condition : lookup_.requirements(body))
      add(substituted(condition, lookup_.substitutions(subject)));
  }
}

void GenericContext::equate(const Type& left, const Type& right) {
  Type from = reduce(left);
  Type to = reduce(right);
  if (from == to) return;
  // Towards concrete types, and from longer names to shorter ones.
  if (isTypeParameter(to) && (!isTypeParameter(from) || memberDepth(from) <= memberDepth(to)))
    std::swap(from, to);
  if (isTypeParameter(from) && !contains(to, [&](const Type& part) { return part == from; })) {
    rewrites_.push_back({sameType, from, to});
    const auto* member = from.as<ast::MemberType>();
    if (member == nullptr || member->name != ast::tangentVector || !isTypeParameter(to)) return;
    // The new name has to keep what goes without saying for a tangent.
    add({conformance, to, Library::Differentiable});
    add({conformance, to, Library::AdditiveArithmetic});
    equate(ast::MemberType{to, member->name}, to);
  } else if (sameFormer(from, to) && from.as<ast::MemberType>() == nullptr) {
    const std::vector<Type> parts = children(from);
    const std::vector<Type> others = children(to);
    for (std::size_t i = 0; i < parts.size(); ++i) equate(parts[i], others[i]);
  } else {
    obligations_.push_back({sameType, from, to});
  }
}

Type GenericContext::reduce(const Type& type) const {
  constexpr int maxRewrites = 16;
  return reduce(type, maxRewrites);
}

Type GenericContext::reduce(const Type& type, int fuel) const {
  const auto isMember = [](const Type& part) { return part.as<ast::MemberType>() != nullptr; };
  if (rewrites_.empty() && !contains(type, isMember)) return type;
  if (fuel == 0) throw Unresolved("its same-type requirements are circular or too long");
  Type inner = mapChildren(type, [&](const Type& child) { return reduce(child, fuel); });
  for (const Requirement& rewrite : rewrites_) {
    if (rewrite.subject == inner || rewrite.subject == type)
      return reduce(rewrite.constraint, fuel - 1);
  }
  const auto* member = inner.as<ast::MemberType>();
  if (member == nullptr) return inner;
  const auto* base = member->base.as<ast::MemberType>();
  if (base != nullptr && base->name == ast::tangentVector && member->name == ast::tangentVector)
    return member->base;
  if (isTypeParameter(inner)) return inner;
  // A member of a concrete type may be one of its generic parameters, or one that it declares.
  for (const ast::Substitution& argument : lookup_.substitutions(member->base)) {
    if (argument.parameter == member->name) return argument.replacement;
  }
  const Type declared = lookup_.canonical(inner, {});
  return declared == inner ? inner : reduce(declared, fuel - 1);
}

std::vector<Type> GenericContext::bounds(const Type& parameter) const {
  std::vector<Type> found;
  if (std::exchange(rewritesApplied_, rewrites_.size()) != rewrites_.size())
    reducedSubjects_.clear();
  for (std::size_t i = 0; i < conformances_.size(); ++i) {
    if (i == reducedSubjects_.size()) reducedSubjects_.push_back(reduce(conformances_[i].subject));
    if (reducedSubjects_[i] == parameter) found.push_back(reduce(conformances_[i].constraint));
  }
  return found;
}

}  // namespace wrtcheck::spec
