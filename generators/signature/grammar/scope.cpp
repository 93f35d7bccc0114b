#include "generators/signature/grammar/scope.h"

#include <utility>

#include "generators/signature/grammar/build.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

std::vector<Requirement> requirementsFor(Context& context, const Type& subject, Bound bound) {
  const Requirement differentiable = conformance(subject, Library::Differentiable);
  switch (bound) {
    case Bound::Differentiable:
      break;
    case Bound::Refined:
      return {conformance(subject, context.support.protocol(ProtocolForm::Refined))};
    case Bound::Composition:
      return {differentiable, conformance(subject, Library::AdditiveArithmetic)};
    case Bound::OwnTangent:
      return {differentiable, sameType(subject, memberOf(subject, tangentVector))};
    case Bound::FixedTangent:
      return {differentiable, sameType(memberOf(subject, tangentVector), Library::Float)};
    case Bound::Superclass:
      return {conformance(subject, context.support.nominal({Nominal::Class}))};
    case Bound::SameType:
      return {sameType(subject, context.pick(context.policy.types.scalars))};
  }
  return {differentiable};
}

GenericParameter* ownParameter(Scope& scope, const Type& type) {
  for (GenericParameter& parameter : scope.generics.parameters) {
    if (variable(parameter.name) == type) return &parameter;
  }
  return nullptr;
}

// A generic parameter, or an associated type of one.
Type introduceSubject(Context& context, Scope& scope) {
  const Subject subject = context.pick(context.policy.generics.subjects, [&](Subject each) {
    return each != Subject::AssociatedType || !scope.exported;
  });
  Type parameter = introduceParameter(scope);
  if (subject == Subject::Parameter) return parameter;
  std::vector<Type>& constraints = scope.generics.parameters.back().constraints;
  if (subject == Subject::Element) {
    constraints = {Library::Collection};
    return memberOf(parameter, "Element");
  }
  constraints = {context.support.protocol(ProtocolForm::Container)};
  return memberOf(parameter, supportAssociatedType);
}

}  // namespace

Type introduceParameter(Scope& scope) {
  std::vector<GenericParameter>& parameters = scope.generics.parameters;
  parameters.push_back({genericName(parameters.size())});
  scope.isGeneric = true;
  return variable(parameters.back().name);
}

void drawBound(Context& context, Scope& scope, const Type& subject, Certainty wanted) {
  const GenericPolicy& policy = context.policy.generics;
  GenericParameter* own = ownParameter(scope, subject);
  const BoundPlace place = context.pick(policy.places, [&](BoundPlace each) {
    if (each == BoundPlace::Attribute) return scope.mayAssume && wanted == Certainty::Assumed;
    return each != BoundPlace::Inline || own != nullptr;
  });
  const auto fits = [&](Bound each) {
    if (each == Bound::Refined || each == Bound::Superclass) return !scope.exported;
    // No scalar conforms to the protocol that is extended.
    if (each == Bound::SameType && subject.as<SelfType>() != nullptr) return false;
    // A declaration may not make its own parameter concrete.
    return each != Bound::SameType || own == nullptr || place == BoundPlace::Attribute;
  };
  const Bound bound =
      wanted == Certainty::OwnTangent ? Bound::OwnTangent : context.pick(policy.bounds, fits);

  for (Requirement& requirement : requirementsFor(context, subject, bound)) {
    if (place == BoundPlace::Attribute) {
      scope.assumed.push_back(std::move(requirement));
    } else if (place == BoundPlace::Inline && requirement.kind == Requirement::Kind::Conformance) {
      own->constraints.push_back(requirement.constraint);
    } else {
      scope.generics.where.push_back(std::move(requirement));
    }
  }
  Certainty certainty = bound == Bound::OwnTangent ? Certainty::OwnTangent : Certainty::Proven;
  if (place == BoundPlace::Attribute) certainty = Certainty::Assumed;
  scope.variables.push_back({subject, certainty, bound >= Bound::OwnTangent});
}

std::optional<Type> drawVariable(Context& context, Scope& scope, Certainty wanted) {
  const GenericPolicy& policy = context.policy.generics;
  std::vector<Type> known;
  for (const TypeVariable& each : scope.variables) {
    if (wanted == Certainty::None ? each.certainty == wanted : each.certainty >= wanted) {
      known.push_back(each.type);
    }
  }
  const bool room = scope.mayIntroduce && scope.generics.parameters.size() < policy.parameters;
  if (!known.empty() && (!room || context.chance(policy.reuse))) {
    return known[context.below(known.size())];
  }
  if (!room) return std::nullopt;

  const Type subject = introduceSubject(context, scope);
  if (wanted != Certainty::None) {
    drawBound(context, scope, subject, wanted);
    return subject;
  }
  if (context.chance(policy.plainBound)) {
    scope.generics.where.push_back(conformance(subject, Library::AdditiveArithmetic));
  }
  scope.variables.push_back({subject, Certainty::None});
  return subject;
}

}  // namespace wrtcheck::generators
