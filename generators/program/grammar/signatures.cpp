#include "generators/program/grammar/signatures.h"

#include <algorithm>

#include "generators/program/grammar/constants.h"
#include "generators/program/grammar/types.h"
#include "model/program/validity.h"

namespace wrtcheck::generators::programs {
namespace {

bool isAbstract(const Type& type) {
  return type.is(TypeKind::Variable) || type.is(TypeKind::Existential);
}

bool canHost(Draft& draft, const Type& type) {
  if (type.is(TypeKind::Variable)) {
    return draft.context().generic(type.generic()).protocol.has_value();
  }
  return type.is(TypeKind::Existential) || isExtensible(draft, type);
}

// How much is to be said for making a parameter `self`.
Weight receiverWeight(Draft& draft, const Parameter& parameter) {
  const Policy::Roles& policy = draft.policy.roles;
  const Type& type = parameter.type;
  if (!canHost(draft, type) || !isPlain(parameter.passing) ||
      (parameter.passing == Passing::Inout && isClass(draft.program, type))) {
    return 0;
  }
  if (isAbstract(type)) return policy.abstractHost;
  return type.is(TypeKind::Nominal) ? policy.nominalHost : policy.libraryHost;
}

// For a static function, or a method that gets `self` as one more parameter.
std::optional<Role> drawOwnHost(Draft& draft, Function& function, Role role) {
  const Type first = function.parameters[0].type;
  const Type host =
      role == Role::Static && canHost(draft, first) && !first.is(TypeKind::Existential)
          ? first
          : drawType(draft, Need::Conforming, 1);
  if (!canHost(draft, host) || (host != first && !isConcrete(host))) return std::nullopt;
  if (role == Role::Method) {
    function.parameters.insert(function.parameters.begin(),
                               {draft.ids.next<VariableId>(), host, Passing::Value, true});
  }
  function.host = host;
  return role;
}

Role drawRoleAndHost(Draft& draft, Function& function, Use use) {
  const Policy::Roles& policy = draft.policy.roles;
  const std::vector<Parameter>& parameters = function.parameters;
  const Type first = parameters[0].type;
  const Type& result = function.result;
  const bool called = use == Use::Call;
  const bool named = use != Use::Root || draft.allows(Feature::Reference);
  const bool alone = parameters.size() == 1;
  const bool binary = parameters.size() == 2 && parameters[1].passing == Passing::Value;
  const bool byValue = std::ranges::all_of(
      parameters, [](const Parameter& each) { return each.passing == Passing::Value; });
  const Weight member = onlyIf(called, receiverWeight(draft, parameters[0]));
  const Weight getter = onlyIf(byValue && !isVoid(result), member);
  const bool fails = result.is(TypeKind::Optional) && !result.inner().is(TypeKind::Optional) &&
                     draft.allows(Feature::Failable);
  const Type& made = fails ? result.inner() : result;
  const bool constructs = called && isExtensible(draft, made) && !isClass(draft.program, made);
  const auto as = [&](Role role, const Type& host = {}) {
    return [&function, role, host] {
      function.host = host;
      return role;
    };
  };
  return draft.choose<Role>({
      {policy.free, Feature::None, as(Role::Free)},
      {onlyIf(binary && named, policy.infix), Feature::Operator, as(Role::Operator)},
      {onlyIf(draft.frame().block != nullptr && use != Use::Root, policy.local),
       Feature::LocalFunction, as(Role::Local)},
      {policy.method * member, Feature::Method, as(Role::Method, first)},
      {onlyIf(!alone && !first.is(TypeKind::Optional), policy.callable * member), Feature::Callable,
       as(Role::Callable, first)},
      {onlyIf(alone, policy.property * getter), Feature::Property, as(Role::Property, first)},
      {onlyIf(!alone, policy.subscript * getter), Feature::Subscript, as(Role::Subscript, first)},
      {onlyIf(named, called ? policy.calledStatic : policy.referencedStatic), Feature::Static,
       [&] { return drawOwnHost(draft, function, Role::Static); }},
      {onlyIf(named && !called, policy.boundMethod), Feature::BoundMethod,
       [&] { return drawOwnHost(draft, function, Role::Method); }},
      {onlyIf(constructs, isScalar(result) ? policy.scalarInitializer : policy.initializer),
       Feature::Initializer, as(Role::Initializer, made)},
  });
}

void drawOwnership(Draft& draft, Function& function) {
  using enum Parameter::Passing;
  const Policy::Signatures& policy = draft.policy.signatures;
  for (std::size_t i = hasSelf(function) ? 1 : 0; i < function.parameters.size(); ++i) {
    Parameter& parameter = function.parameters[i];
    if (parameter.passing != Value) continue;
    parameter.passing =
        isFunction(parameter.type)
            ? draft.vary<Passing>(policy.nonEscaping, {Value, NonEscaping})
            : draft.vary<Passing>(policy.ownership, {Value, Owned, Borrowing, Consuming});
  }
}

void drawAttributes(Draft& draft, Function& function, const Context& inside) {
  using enum Function::Inlining;
  const Policy::Signatures& policy = draft.policy.signatures;
  const bool dispatched = isDispatched(draft.program, function);
  // Where the attribute is switched off, only programs that need none turn out valid.
  const bool needed = draft.allows(Feature::Attribute) &&
                      (dispatched || (draft.calleesHidden && !isNested(function)));
  function.attribute = hasAttributeBound(function) ||
                       (canBeDifferentiable(inside, function) &&
                        (needed ? !draft.chance(policy.undeclared, Feature::Undeclared)
                                : draft.chance(policy.attribute, Feature::Attribute)));
  function.secondAttribute = canHaveSecondAttribute(function) &&
                             draft.chance(policy.secondAttribute, Feature::SecondAttribute);
  if (isNested(function)) return;
  function.inlining =
      dispatched
          ? draft.vary<Function::Inlining>(policy.dispatchedInlining, {Default, Inlinable, Never})
          : draft.vary<Function::Inlining>(policy.inlining,
                                           {Default, Inlinable, AlwaysEmit, Transparent, Never});
}

void drawDefaultArgument(Draft& draft, Function& function, const Context& inside) {
  const Policy::Signatures& policy = draft.policy.signatures;
  Parameter& last = function.parameters.back();
  const bool possible = !isDispatched(draft.program, function) &&
                        function.parameters.size() > (hasSelf(function) ? 2 : 1) &&
                        (last.passing == Passing::Value || last.passing == Passing::NonEscaping) &&
                        (isConcrete(last.type) || last.type.is(TypeKind::Differentiable));
  const Percent odds = isFunction(last.type) ? policy.defaultFunction : policy.defaultValue;
  if (!possible || !draft.chance(odds, Feature::DefaultArgument)) return;
  draft.frames.push_back({inside.generics});
  last.fallback = drawConstant(draft, last.type);
  draft.frames.pop_back();
}

}  // namespace

void drawRole(Draft& draft, Function& function, Use use) {
  if (use == Use::Place) {
    function.role = function.parameters.size() == 1 ? Role::Property : Role::Subscript;
    function.host = function.parameters[0].type;
    return;
  }
  const Policy::Roles& policy = draft.policy.roles;
  function.role = drawRoleAndHost(draft, function, use);
  if (isAbstract(function.host)) {
    const bool inExtension = draft.chance(policy.protocolExtension, Feature::ProtocolExtension);
    if (!inExtension) function.placement = Placement::Requirement;
  } else if (function.host.is(TypeKind::Nominal) &&
             draft.chance(policy.extension, Feature::Extension)) {
    function.placement = Placement::Extension;
  }
}

void drawModifiers(Draft& draft, Function& function, Use use) {
  const Policy::Signatures& policy = draft.policy.signatures;
  const Context inside{draft.program,
                       isNested(function) ? draft.frame().generics : function.generics};
  if (use == Use::Call && draft.chance(policy.throws, Feature::Throws)) {
    function.effect = draft.chance(policy.typedThrows, Feature::TypedThrows)
                          ? Function::Effect::TypedThrows
                          : Function::Effect::Throws;
  }
  const bool isFunc = !isGetter(function) && function.role != Role::Initializer;
  function.async = draft.frame().mayAwait && isFunc &&
                   (use == Use::Root || (use == Use::Call && draft.chance(policy.async)));
  const bool hasArgumentList =
      use == Use::Call && !isGetter(function) && function.role != Role::Operator;
  if (hasArgumentList) drawOwnership(draft, function);
  drawAttributes(draft, function, inside);
  if (hasArgumentList) drawDefaultArgument(draft, function, inside);
}

bool hasAttributeBound(const Function& function) {
  return std::ranges::count(function.generics, Generic::Bound::Attribute, &Generic::bound) > 0;
}

}  // namespace wrtcheck::generators::programs
