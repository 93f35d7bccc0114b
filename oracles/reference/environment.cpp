#include "oracles/reference/environment.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "oracles/reference/conformance.h"
#include "oracles/reference/standard_library.h"
#include "oracles/reference/tangent.h"

namespace wrtcheck::reference {
namespace {

using ast::Library;
using ast::Requirement;
using ast::Type;

// A recursive protocol has associated types without end. Nothing is known of those past this depth.
constexpr std::size_t maxMemberDepth = 4;

std::size_t memberDepth(const Type& parameter) {
  const auto* member = parameter.as<ast::MemberType>();
  return member != nullptr ? memberDepth(member->base) + 1 : 0;
}

std::string dottedName(const Type& parameter) {
  const auto* member = parameter.as<ast::MemberType>();
  return member != nullptr ? dottedName(member->base) + "." + member->name
                           : parameter.as<ast::GenericParameterType>()->name;
}

// Rewriting always moves toward the front of this order, so it ends.
bool precedes(const Type& left, const Type& right) {
  return std::pair(memberDepth(left), dottedName(left)) <
         std::pair(memberDepth(right), dottedName(right));
}

Type withoutChildren(const Type& type) {
  return mapChildren(type, [](const Type&) { return Type(); });
}

Type withoutSpelling(ast::FunctionType function) {
  if (function.convention == ast::Convention::Swift) function.convention = ast::Convention::Default;
  if (function.differentiability == ast::Differentiability::Unspecified) {
    function.differentiability = ast::Differentiability::Reverse;
  }
  return function;
}

// What `self: protocol` promises about the associated types of `self`.
std::vector<Requirement> protocolRequirements(const ast::Lookup& lookup, const Type& protocol,
                                              const Type& self) {
  if (const auto* library = protocol.as<ast::LibraryType>()) {
    return associatedRequirements(library->name, self);
  }
  if (lookup.nominalKind(protocol) != ast::NominalKind::Protocol) return {};
  const ast::DeclRef& place = *lookup.declaration(protocol);
  std::vector<Requirement> written = genericsOf(place.decl())->where;
  for (const Type& base : *inheritedOf(place.decl())) {
    // `P<X>` says something of an associated type.
    if (!children(base).empty()) written.push_back(conformance(ast::SelfType{}, base));
  }
  for (const ast::Decl& member : *membersOf(place.decl())) {
    const auto* associated = member.as<ast::AssociatedTypeDecl>();
    if (associated == nullptr) continue;
    for (const Type& constraint : associated->constraints) {
      written.push_back(conformance(ast::MemberType{ast::SelfType{}, member.name}, constraint));
    }
    written.insert(written.end(), associated->where.begin(), associated->where.end());
  }
  std::vector<Requirement> requirements = lookup.canonical(written, place);
  const std::vector<ast::Substitution> asSelf{{std::string(ast::selfParameter), self}};
  for (Requirement& requirement : requirements) {
    requirement.subject = substitute(requirement.subject, asSelf);
    requirement.constraint = substitute(requirement.constraint, asSelf);
  }
  return requirements;
}

bool hasAssociatedType(const ast::Lookup& lookup, const Type& protocol, const std::string& name) {
  if (const auto* library = protocol.as<ast::LibraryType>()) {
    return declaresAssociatedType(library->name, name);
  }
  const std::vector<ast::DeclRef> members = lookup.members(protocol, name);
  return !members.empty() && members.front().decl().as<ast::AssociatedTypeDecl>() != nullptr;
}

}  // namespace

Environment::Environment(const ast::Lookup& lookup)
    : lookup_(&lookup), budget_(std::make_shared<Budget>()) {}

Environment Environment::at(const ast::DeclRef& place) const {
  Environment other(*lookup_);
  other.budget_ = budget_;
  other.assume(lookup_->requirements(place));
  return other;
}

void Environment::assume(const std::vector<Requirement>& requirements) {
  if (!addAll(requirements)) throw Undecidable("its generic requirements contradict each other");
}

void Environment::infer(const Requirement& requirement) {
  Environment extended = *this;
  if (extended.add(requirement)) *this = std::move(extended);
}

std::vector<Requirement> Environment::facts() const {
  std::vector<Requirement> all;
  all.reserve(bounds_.size() + rewrites_.size());
  for (const Bound& bound : bounds_) all.push_back(conformance(bound.parameter, bound.constraint));
  for (const Rewrite& rule : rewrites_) all.push_back(sameType(rule.parameter, rule.replacement));
  return all;
}

bool Environment::add(const Requirement& requirement) {
  const Budget::Step step(*budget_);
  const Type subject = reduce(requirement.subject);
  const Type constraint = reduce(requirement.constraint);
  return requirement.kind == Requirement::Kind::Conformance ? addConformance(subject, constraint)
                                                            : addSameType(subject, constraint);
}

bool Environment::addAll(const std::vector<Requirement>& requirements) {
  return std::all_of(requirements.begin(), requirements.end(),
                     [&](const Requirement& each) { return add(each); });
}

bool Environment::addConformance(const Type& subject, const Type& constraint) {
  // Nothing is learned about the type parameters from a type that cannot be seen.
  if (subject.as<ast::UnknownType>() != nullptr) return true;
  if (!isTypeParameter(subject)) {
    const std::optional<Conformance> found = findConformance(*lookup_, subject, constraint);
    return found && addAll(found->conditions);
  }
  if (constraint.is(Library::Any) || hasBound(subject, constraint)) return true;
  const auto kind = lookup_->nominalKind(constraint);
  if (kind == ast::NominalKind::Struct || kind == ast::NominalKind::Enum) return false;
  const std::vector<Type> implied = impliedConstraints(*lookup_, constraint);
  return addBound(subject, constraint) &&
         std::all_of(implied.begin() + 1, implied.end(),
                     [&](const Type& each) { return add(conformance(subject, each)); });
}

bool Environment::addBound(const Type& parameter, const Type& constraint) {
  if (isClassOrActor(*lookup_, constraint)) {
    if (const std::optional<Type> earlier = superclassBound(parameter)) {
      if (conforms(*earlier, constraint)) return true;
      if (!conforms(constraint, *earlier)) return false;
    }
  }
  bounds_.push_back({parameter, constraint});
  return memberDepth(parameter) >= maxMemberDepth ||
         addAll(protocolRequirements(*lookup_, constraint, parameter));
}

bool Environment::addSameType(const Type& left, const Type& right) {
  if (left == right) return true;
  if (isTypeParameter(left) && (!isTypeParameter(right) || precedes(right, left))) {
    return addRewrite(left, right);
  }
  if (isTypeParameter(right)) return addRewrite(right, left);
  if (withoutChildren(left) != withoutChildren(right)) {
    requireKnown(left);
    requireKnown(right);
    return false;
  }
  const std::vector<Type> lefts = children(left);
  const std::vector<Type> rights = children(right);
  return std::equal(lefts.begin(), lefts.end(), rights.begin(),
                    [&](const Type& one, const Type& other) { return add(sameType(one, other)); });
}

bool Environment::addRewrite(const Type& parameter, const Type& replacement) {
  const auto mentions = [&](const Type& type) {
    return contains(type, [&](const Type& part) { return part == parameter; });
  };
  if (mentions(replacement)) return false;
  // What was known under the old name has to be learned again under the one that replaces it.
  std::vector<Requirement> displaced;
  std::erase_if(rewrites_, [&](const Rewrite& rule) {
    if (!mentions(rule.parameter)) return false;
    displaced.push_back(sameType(rule.parameter, rule.replacement));
    return true;
  });
  std::erase_if(bounds_, [&](const Bound& bound) {
    if (!mentions(bound.parameter)) return false;
    displaced.push_back(conformance(bound.parameter, bound.constraint));
    return true;
  });
  // Conformances first: they give the members that the rest speaks of.
  std::stable_partition(displaced.begin(), displaced.end(),
                        [&](const Requirement& each) { return each.subject == parameter; });
  rewrites_.push_back({parameter, replacement});
  return addAll(displaced);
}

Type Environment::reduce(const Type& type) const {
  const Budget::Step step(*budget_);
  if (const auto* misplaced = type.as<ast::MisplacedAttribute>()) return reduce(misplaced->base);
  Type inner = mapChildren(type, [&](const Type& child) { return reduce(child); });
  if (isTypeParameter(inner)) return reduceParameter(inner);
  if (const auto* member = inner.as<ast::MemberType>()) {
    return concreteMember(member->base, member->name);
  }
  if (const auto* function = inner.as<ast::FunctionType>()) return withoutSpelling(*function);
  return inner;
}

Type Environment::reduceParameter(const Type& parameter) const {
  const auto* member = parameter.as<ast::MemberType>();
  const bool isTangent = member != nullptr && member->name == ast::tangentVector;
  if (isTangent) {
    const std::optional<Type> superclass = superclassBound(member->base);
    if (superclass && isDifferentiable(*superclass)) return reduce(tangentMember(*superclass));
  }
  for (const Rewrite& rule : rewrites_) {
    if (rule.parameter == parameter) return reduce(rule.replacement);
  }
  if (member == nullptr || isTangent) return parameter;
  for (const Bound& bound : bounds_) {
    if (bound.parameter != member->base) continue;
    const ast::DeclRef* nested =
        lookup_->declaration(ast::DeclaredType{member->name, {}, bound.constraint});
    const auto* alias = nested != nullptr ? nested->decl().as<ast::TypeAliasDecl>() : nullptr;
    if (alias == nullptr) continue;
    std::vector<ast::Substitution> arguments = lookup_->substitutions(bound.constraint);
    arguments.push_back({std::string(ast::selfParameter), member->base});
    return reduce(substitute(lookup_->canonical(alias->underlying, *nested), arguments));
  }
  return parameter;
}

Type Environment::concreteMember(const Type& base, const std::string& name) const {
  if (base.as<ast::UnknownType>() != nullptr) return base;
  if (base.is(Library::Array) && name == differentiableView) return ast::MemberType{base, name};
  for (const Type& holder : classChain(*lookup_, base)) {
    const Type nested = ast::DeclaredType{name, {}, holder};
    if (const ast::DeclRef* declaration = lookup_->declaration(nested)) {
      return reduce(lookup_->canonical(nested, *declaration));
    }
  }
  if (name == ast::tangentVector) return impliedTangent(*this, base);
  // A generic parameter witnesses the associated type of its name.
  for (const ast::Substitution& argument : lookup_->substitutions(base)) {
    if (argument.parameter == name) return argument.replacement;
  }
  return ast::UnknownType{name};
}

bool Environment::satisfies(const Requirement& requirement) const {
  const Type subject = reduce(requirement.subject);
  const Type constraint = reduce(requirement.constraint);
  if (requirement.kind == Requirement::Kind::Conformance) return conforms(subject, constraint);
  if (subject == constraint) return true;
  for (const Type& side : {subject, constraint}) {
    requireKnown(side);
    if (isTypeParameter(side)) requireFullyKnown(side);
  }
  return false;
}

bool Environment::conforms(const Type& type, const Type& constraint) const {
  const Budget::Step step(*budget_);
  if (isTypeParameter(type)) return parameterConforms(type, constraint);
  const std::optional<Conformance> found = findConformance(*lookup_, type, constraint);
  return found && std::all_of(found->conditions.begin(), found->conditions.end(),
                              [&](const Requirement& each) { return satisfies(each); });
}

bool Environment::isDifferentiable(const Type& type) const {
  return conforms(type, Library::Differentiable);
}

std::optional<Type> Environment::superclassBound(const Type& parameter) const {
  // From the back, since a later bound is a subclass of the earlier ones.
  const auto found = std::find_if(bounds_.rbegin(), bounds_.rend(), [&](const Bound& bound) {
    return bound.parameter == parameter && isClassOrActor(*lookup_, bound.constraint);
  });
  return found == bounds_.rend() ? std::nullopt : std::optional(reduce(found->constraint));
}

bool Environment::hasBound(const Type& parameter, const Type& constraint) const {
  return std::any_of(bounds_.begin(), bounds_.end(), [&](const Bound& bound) {
    return bound.constraint == constraint && bound.parameter == parameter;
  });
}

bool Environment::parameterConforms(const Type& parameter, const Type& constraint) const {
  if (constraint.is(Library::Copyable) || constraint.is(Library::Any)) return true;
  if (hasBound(parameter, constraint)) return true;
  const std::optional<Type> superclass = superclassBound(parameter);
  if (superclass && conforms(*superclass, constraint)) return true;
  requireFullyKnown(parameter);
  return false;
}

void Environment::requireFullyKnown(const Type& parameter) const {
  for (const Bound& bound : bounds_) {
    if (bound.parameter == parameter) requireKnown(bound.constraint);
  }
  const auto* member = parameter.as<ast::MemberType>();
  if (member == nullptr) return;
  requireFullyKnown(member->base);
  const bool declared = std::any_of(bounds_.begin(), bounds_.end(), [&](const Bound& bound) {
    return bound.parameter == member->base &&
           hasAssociatedType(*lookup_, bound.constraint, member->name);
  });
  if (!declared || memberDepth(parameter) > maxMemberDepth) {
    throw Undecidable("nothing is known of the associated type '" + dottedName(parameter) + "'");
  }
}

}  // namespace wrtcheck::reference
