#include "generators/program/grammar/generics.h"

#include <algorithm>

#include "generators/program/grammar/nominals.h"

namespace wrtcheck::generators::programs {
namespace {

void replaceIn(Type& type, const Type& old, const Type& replacement) {
  if (type == old) {
    type = replacement;
    return;
  }
  for (Type& part : type.mutableParts()) replaceIn(part, old, replacement);
}

// The types that an argument lets Swift infer.
void addInferable(const Type& type, std::vector<Type>& found) {
  if (isFunction(type) || type.is(TypeKind::Associated)) return;
  found.push_back(type);
  for (const Type& part : type.parts()) addInferable(part, found);
}

bool signatureContains(const Function& function, const std::function<bool(const Type&)>& test) {
  return contains(function.result, test) ||
         std::ranges::any_of(function.parameters,
                             [&](const Parameter& each) { return contains(each.type, test); });
}

// Whether it is a signature only where the generic parameter is Differentiable.
bool reliesOn(const Program& program, const Function& function, GenericId generic) {
  return signatureContains(function, [&](const Type& part) {
    const bool demands = isFunction(part) || (part.is(TypeKind::Nominal) &&
                                              !nominalOf(program, part.nominal()).conditional);
    return demands && contains(part, [&](const Type& inner) { return inner.is(generic); });
  });
}

enum class Extent : std::uint8_t { Somewhere, Everywhere };

// Leaves `self` alone, and what an initializer makes.
void replaceInSignature(Draft& draft, Function& function, const Type& old, const Type& replacement,
                        Extent extent) {
  const Policy::Generics& policy = draft.policy.generics;
  const bool everywhere = extent == Extent::Everywhere;
  bool inferable = false;
  for (std::size_t i = hasSelf(function) ? 1 : 0; i < function.parameters.size(); ++i) {
    Type& type = function.parameters[i].type;
    const Type before = type;
    if (everywhere || !inferable || draft.chance(policy.laterParameter)) {
      replaceIn(type, old, replacement);
    }
    inferable |= type != before && !isFunction(before);
  }
  if (function.role != Role::Initializer && (everywhere || draft.chance(policy.result))) {
    replaceIn(function.result, old, replacement);
  }
}

void requireProtocol(Draft& draft, Function& function, Generic& generic, const Type& argument) {
  const Type last = function.parameters.back().type;
  const bool associates =
      generic.origin == Generic::Origin::Own && isConcrete(last) &&
      draft.context().conforms(last) &&
      draft.chance(draft.policy.generics.associatedType, Feature::AssociatedType);
  const NominalId protocol =
      addProtocol(draft, argument, Nominal::Kind::Protocol, associates ? last : Type());
  generic.protocol = protocol;
  if (!associates) return;
  using enum Generic::Item;
  generic.item = draft.vary<Generic::Item>(draft.policy.generics.itemConstraint,
                                           draft.context().isOwnTangent(last)
                                               ? std::vector{Free, OwnTangent, SameType, Primary}
                                               : std::vector{Free, SameType, Primary});
  const Type associated{TypeKind::Associated, protocol, {variableType(generic.id)}};
  replaceInSignature(draft, function, last, associated, Extent::Somewhere);
}

void drawBound(Draft& draft, const Function& function, Generic& generic, const Type& argument) {
  const Policy::Generics& policy = draft.policy.generics;
  pinTangent(draft, generic, argument);
  if (function.placement == Placement::Requirement ||
      reliesOn(draft.program, function, generic.id) ||
      !draft.chance(policy.attributeWhere, Feature::AttributeWhere)) {
    return;
  }
  generic.bound = Generic::Bound::Attribute;
  if (isConcrete(argument) && draft.chance(policy.sameType, Feature::SameType)) {
    generic.pin = Generic::Pin::SameType;
    generic.pinned = argument;
  }
}

void addGeneric(Draft& draft, Function& function, const Type& argument, Generic::Origin origin,
                Extent extent) {
  Generic generic =
      argument.is(TypeKind::Variable) ? draft.context().generic(argument.generic()) : Generic{};
  generic.id = draft.ids.next<GenericId>();
  generic.origin = origin;
  const Type variable = variableType(generic.id);
  const bool isSelf = origin == Generic::Origin::Host && function.host == argument;
  replaceInSignature(draft, function, argument, variable, extent);
  if (origin == Generic::Origin::Host) {
    const bool fails = isFailable(function);
    generic.item = Generic::Item::Free;
    function.host = isSelf ? variable : function.host.withParts({variable});
    if (hasSelf(function)) function.parameters[0].type = function.host;
    if (function.role == Role::Initializer)
      function.result = fails ? optionalOf(function.host) : function.host;
  }
  if (argument.is(TypeKind::Existential)) {
    generic = {generic.id, origin, Generic::Bound::None, argument.nominal()};
  } else if (isSelf) {
    generic.pin = Generic::Pin::None;
  } else if (canConform(draft.program, argument) &&
             draft.chance(draft.policy.generics.protocol, Feature::Protocols)) {
    requireProtocol(draft, function, generic, argument);
  } else if (!argument.is(TypeKind::Variable)) {
    drawBound(draft, function, generic, argument);
  }
  function.generics.push_back(generic);
}

std::vector<Type> abstractableTypes(const Context& context, const Function& function) {
  std::vector<Type> found;
  for (std::size_t i = hasSelf(function) ? 1 : 0; i < function.parameters.size(); ++i) {
    const Parameter& each = function.parameters[i];
    addInferable(each.passing == Passing::Variadic ? each.type.inner() : each.type, found);
  }
  std::erase_if(found,
                [&](const Type& each) { return !isConcrete(each) || !context.conforms(each); });
  return found;
}

}  // namespace

std::vector<Type> generalize(Draft& draft, Function& function) {
  using enum Generic::Origin;
  const Policy::Generics& policy = draft.policy.generics;
  std::vector<Type> arguments;
  const auto abstract = [&](const Type& argument, Generic::Origin origin, Extent extent) {
    addGeneric(draft, function, arguments.emplace_back(argument), origin, extent);
  };
  const Type host = function.host;
  if (host.is(TypeKind::Variable) || host.is(TypeKind::Existential)) {
    abstract(host, Host, Extent::Everywhere);
  } else if (!isConcrete(host)) {
    abstract(host.inner(), Host, Extent::Everywhere);
  } else if (!host.parts().empty() && draft.chance(policy.host, Feature::Generics)) {
    abstract(host.inner(), Host, Extent::Somewhere);
  }
  // The generic parameters of the caller are not in its scope.
  for (const Generic& outer : draft.frame().generics) {
    if (signatureContains(function, [&](const Type& part) { return part.is(outer.id); })) {
      abstract(variableType(outer.id), Own, Extent::Everywhere);
    }
  }
  const bool isRoot = draft.frames.size() == 1 && !draft.allows(Feature::Protocols);
  for (Percent odds = isRoot ? policy.firstOfRoot : policy.first;
       function.role != Role::Property && draft.chance(odds, Feature::Generics);
       odds /= policy.declineForNext) {
    const std::vector<Type> candidates = abstractableTypes(draft.context(), function);
    if (candidates.empty()) break;
    abstract(draft.oneOf(candidates), Own, Extent::Somewhere);
  }
  return arguments;
}

void pinTangent(Draft& draft, Generic& generic, const Type& argument) {
  const Policy::Generics& policy = draft.policy.generics;
  if (!draft.chance(policy.tangentConstraint, Feature::TangentConstraint)) return;
  if (draft.context().isOwnTangent(argument) && draft.chance(policy.ownTangent)) {
    generic.pin = Generic::Pin::OwnTangent;
  } else if (isConcrete(argument)) {
    generic.pin = Generic::Pin::Tangent;
    generic.pinned = argument;
  }
}

}  // namespace wrtcheck::generators::programs
