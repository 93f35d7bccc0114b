#include <algorithm>

#include "generators/program/grammar/draft.h"
#include "model/program/validity.h"

// A function is sketched with the types of its first call, and some of those are then abstracted.
namespace wrtcheck::generators::programs {
namespace {

void replaceIn(Type& type, const Type& old, const Type& replacement) {
  if (type == old) {
    type = replacement;
    return;
  }
  for (Type& part : type.parts) replaceIn(part, old, replacement);
}

// The types that an argument lets Swift infer.
void addInferable(const Type& type, std::vector<Type>& found) {
  if (isFunction(type) || type.is(TypeKind::Associated)) return;
  found.push_back(type);
  for (const Type& part : type.parts) addInferable(part, found);
}

// Whether it is a type only where the variable is Differentiable.
bool reliesOn(const Program& program, const Type& type, const Type& variable) {
  return contains(type, [&](const Type& part) {
    const bool demands = isFunction(part) ||
                         (part.is(TypeKind::Nominal) && !nominalOf(program, part.id).conditional);
    return demands && contains(part, [&](const Type& inner) { return inner == variable; });
  });
}

}  // namespace

void Draft::constrain(Generic& generic, const Type& argument) {
  if (!chance(50, Feature::TangentConstraint)) return;
  if (context().isOwnTangent(argument) && chance(50)) {
    generic.pin = Generic::Pin::OwnTangent;
  } else if (isConcrete(argument)) {
    generic.pin = Generic::Pin::Tangent;
    generic.pinned = argument;
  }
}

// With `always`, no `argument` is left in the signature.
void Draft::abstractOver(Function& function, const Type& argument, Generic::Origin origin,
                         bool always) {
  Generic generic = argument.is(TypeKind::Variable) ? context().generic(argument.id) : Generic{};
  generic.id = fresh();
  generic.origin = origin;
  const Type variable = variableType(generic.id);
  const bool isSelf = origin == Generic::Origin::Host && function.host == argument;
  const auto abstract = [&](const Type& old, const Type& replacement, bool everywhere) {
    bool seen = false;
    for (Parameter& each : function.parameters) {
      if (hasSelf(function) && &each == function.parameters.data()) continue;
      const Type before = each.type;
      if (everywhere || !seen || chance(70)) replaceIn(each.type, old, replacement);
      seen |= each.type != before && !isFunction(before);
    }
    const bool isHost = function.role == Role::Initializer;
    if (!isHost && (everywhere || chance(75))) replaceIn(function.result, old, replacement);
  };
  abstract(argument, variable, always);
  if (origin == Generic::Origin::Host) {
    (isSelf ? function.host : function.host.parts[0]) = variable;
    if (hasSelf(function)) function.parameters[0].type = function.host;
    if (function.role == Role::Initializer) function.result = function.host;
  }
  if (argument.is(TypeKind::Existential)) {
    generic = {generic.id, origin, Generic::Bound::None, argument.id};
  } else if (isSelf) {
    generic.pin = Generic::Pin::None;
  } else if (canConform(argument) && chance(65, Feature::Protocols)) {
    const Type last = function.parameters.back().type;
    const bool associates = origin == Generic::Origin::Own && isConcrete(last) &&
                            context().conforms(last) && chance(60, Feature::AssociatedType);
    generic.protocol = protocolFor(argument, Nominal::Kind::Protocol, associates ? last : Type{});
    if (associates) abstract(last, {TypeKind::Associated, {variable}, generic.protocol}, false);
  } else if (!argument.is(TypeKind::Variable)) {
    constrain(generic, argument);
    const auto relies = [&](const Parameter& each) {
      return reliesOn(program_, each.type, variable);
    };
    if (function.placement != Placement::Requirement &&
        std::ranges::none_of(function.parameters, relies) &&
        !reliesOn(program_, function.result, variable) && chance(50, Feature::AttributeWhere)) {
      generic.bound = Generic::Bound::Attribute;
      if (isConcrete(argument) && chance(50, Feature::SameType)) {
        generic.pin = Generic::Pin::SameType;
        generic.pinned = argument;
      }
    }
  }
  function.generics.push_back(generic);
}

// Gives the generic arguments of the call that it was sketched for.
std::vector<Type> Draft::generalize(Function& function) {
  std::vector<Type> arguments;
  const auto abstract = [&](const Type& argument, Generic::Origin origin, bool always) {
    arguments.push_back(argument);
    abstractOver(function, arguments.back(), origin, always);
  };
  const Type& host = function.host;
  if (host.is(TypeKind::Variable) || host.is(TypeKind::Existential)) {
    abstract(host, Generic::Origin::Host, true);
  } else if (!host.parts.empty() && (!isConcrete(host) || chance(75, Feature::Generics))) {
    abstract(host.parts[0], Generic::Origin::Host, !isConcrete(host));
  }
  for (const Generic& outer : std::vector(frame().generics)) {
    const auto mentions = [&](const Type& type) {
      return contains(type, [&](const Type& part) { return part == variableType(outer.id); });
    };
    if (mentions(function.result) ||
        std::ranges::any_of(function.parameters, mentions, &Parameter::type)) {
      abstract(variableType(outer.id), Generic::Origin::Own, true);
    }
  }
  // The root has to make a number of its inputs, which it cannot if it knows nothing of them.
  const bool isRoot = frames_.size() == 1 && !allows(Feature::Protocols);
  for (Weight odds = isRoot ? 12 : 65;
       function.role != Role::Property && chance(odds, Feature::Generics); odds /= 3) {
    std::vector<Type> candidates;
    for (std::size_t i = hasSelf(function) ? 1 : 0; i < function.parameters.size(); ++i) {
      const Parameter& each = function.parameters[i];
      addInferable(each.passing == Passing::Variadic ? each.type.parts[0] : each.type, candidates);
    }
    std::erase_if(candidates,
                  [&](const Type& each) { return !isConcrete(each) || !context().conforms(each); });
    if (candidates.empty()) break;
    abstract(candidates[below(candidates.size())], Generic::Origin::Own, false);
  }
  return arguments;
}

}  // namespace wrtcheck::generators::programs
