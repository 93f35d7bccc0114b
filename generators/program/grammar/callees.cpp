#include "generators/program/grammar/callees.h"

#include <algorithm>

#include "generators/program/grammar/constants.h"
#include "generators/program/grammar/expressions.h"
#include "generators/program/grammar/generics.h"
#include "generators/program/grammar/nominals.h"
#include "generators/program/grammar/paths.h"
#include "generators/program/grammar/polynomials.h"
#include "generators/program/grammar/statements.h"

namespace wrtcheck::generators::programs {
namespace {

// The frame has what it captures.
void fillBody(Draft& draft, Function& function) {
  Frame& frame = draft.frame();
  frame.function = &function;
  frame.mayThrow = function.effect;
  frame.mayAwait = function.async;
  for (const Parameter& each : function.parameters) {
    const bool inout = each.passing == Passing::Inout;
    const bool carries = draft.context().carries(each.type);
    const bool isObject = isSetter(function) && isClass(draft.program, each.type);
    if (inout && !carries) continue;
    frame.scope.push_back({.variable = {each.id, each.type},
                           .varied = carries,
                           .changeable = inout && !isObject,
                           .capturable = each.passing == Passing::Value});
  }
  function.body = drawBody(draft);
}

// With the parity of a counter in its place, so that it ends.
void addRecursion(Draft& draft, Function& function) {
  Call again{function.id, {}};
  MaybeExpression test;
  for (const Parameter& each : function.parameters) {
    if (each.passing != Passing::Value) return;
    Expression argument = refTo(each);
    if (each.type.is(TypeKind::Int)) {
      test = lessOf(literalOf(each.type, 1), argument);
      argument = unaryOf(UnaryOp::Parity, each.type, argument);
    } else if (isScalar(each.type) && draft.chance(draft.policy.callees.scaledInRecursion)) {
      argument = scaled(draft, argument);
    }
    again.arguments.push_back(argument);
  }
  if (!test || !isScalar(function.result) || function.implements) return;
  for (const Generic& each : function.generics) {
    again.typeArguments.push_back(variableType(each.id));
  }
  const Statement deeper = Return{scaled(draft, {function.result, std::move(again)})};
  function.body.insert(function.body.begin(), If{*test, {deeper}, {}});
}

void registerDerivative(Draft& draft, Function& function) {
  const Policy::Callees& policy = draft.policy.callees;
  function.registration = draft.chance(policy.opaque) ? Function::Registration::Opaque
                                                      : Function::Registration::Visible;
  function.attribute &= isDispatched(draft.program, function) || function.implements ||
                        draft.chance(policy.attributeIfRegistered) || hasAttributeBound(function);
  function.secondAttribute = false;
  function.retroactive = draft.program.settings.layout != Settings::Layout::OneFile &&
                         !function.attribute && function.placement != Placement::Client &&
                         draft.chance(policy.retroactive, Feature::Retroactive);
}

void define(Draft& draft, Function function) {
  const Policy::Callees& policy = draft.policy.callees;
  draft.frames.push_back({function.generics});
  std::optional<Block> polynomial = draft.chance(policy.registration, Feature::Registration)
                                        ? drawPolynomialBody(draft, function)
                                        : std::nullopt;
  if (polynomial) {
    function.body = *std::move(polynomial);
    registerDerivative(draft, function);
  } else {
    fillBody(draft, function);
    if (draft.chance(policy.recursion, Feature::Recursion)) addRecursion(draft, function);
    function.secondAttribute &= function.attribute;
    function.yields = isGetter(function) && function.body.size() == 1 && !function.attribute &&
                      draft.chance(policy.read, Feature::Read);
  }
  draft.frames.pop_back();
  draft.program.functions.push_back(std::move(function));
}

// A witness or an override.
void implement(Draft& draft, const Function& declared, const Type& host) {
  Function function = declared;
  function.id = draft.ids.next<FunctionId>();
  function.implements = declared.id;
  function.host = host;
  function.placement = Placement::Default;
  std::erase_if(function.generics,
                [](const Generic& each) { return each.origin == Generic::Origin::Host; });
  if (declared.placement == Placement::Requirement) {
    const std::vector<Generic> self{{declared.host.generic()}};
    function.result = substitute(draft.program, function.result, self, {host});
    for (Parameter& each : function.parameters) {
      each.type = substitute(draft.program, each.type, self, {host});
    }
    if (draft.chance(draft.policy.roles.extension, Feature::Extension)) {
      function.placement = Placement::Extension;
    } else if (!draft.calleesHidden && draft.chance(draft.policy.callees.witnessWithoutAttribute)) {
      function.attribute = false;
    }
  }
  for (Parameter& each : function.parameters) each.id = draft.ids.next<VariableId>();
  define(draft, std::move(function));
}

// The part of `self` that a `_modify` can yield.
MaybeExpression drawYieldedPlace(Draft& draft, const Function& setter) {
  const Parameter& self = setter.parameters.front();
  const ScopeEntry entry{.variable = {self.id, self.type}, .varied = true, .changeable = true};
  draft.frames.push_back({setter.generics, &setter, {entry}});
  MaybeExpression place = drawPath(draft, equalTo(setter.parameters.back().type), Access::Write);
  draft.frames.pop_back();
  return place;
}

void addSetter(Draft& draft, const Function& getter) {
  Function setter = getter;
  setter.id = draft.ids.next<FunctionId>();
  setter.implements = getter.id;
  setter.role = Role::Setter;
  setter.result = Type();
  setter.parameters[0].passing = Passing::Inout;
  setter.parameters.push_back({draft.ids.next<VariableId>(), getter.result, Passing::Value, true});
  setter.secondAttribute = setter.retroactive = false;
  setter.attribute &= !isClass(draft.program, getter.host);
  const bool yields =
      !getter.attribute && draft.chance(draft.policy.callees.modify, Feature::Modify);
  if (const MaybeExpression place = yields ? drawYieldedPlace(draft, setter) : std::nullopt) {
    setter.role = Role::Modify;
    setter.body = {Update{UpdateOp::Assign, *place, refTo(setter.parameters.back())}};
    draft.program.functions.push_back(std::move(setter));
  } else {
    define(draft, std::move(setter));
  }
}

void addRequirement(Draft& draft, const Function& requirement) {
  const Policy::Callees& policy = draft.policy.callees;
  const bool hasDefault = draft.chance(policy.defaultWitness, Feature::DefaultWitness);
  if (hasDefault) {
    define(draft, requirement);
  } else {
    draft.program.functions.push_back(requirement);
  }
  const NominalId protocol = protocolOf(requirement);
  // A copy, since the witnesses may declare more.
  for (const Conformance& each : std::vector(draft.program.conformances)) {
    if (each.protocol == protocol && (!hasDefault || draft.chance(policy.witnessBesideDefault))) {
      implement(draft, requirement, each.host);
    }
  }
}

void addOverride(Draft& draft, const Function& method) {
  const std::optional<NominalId> subclass = subclassOf(draft.program, method.host.nominal());
  if (subclass && draft.chance(draft.policy.callees.overriding, Feature::Override)) {
    implement(draft, method, nominalType(*subclass));
  }
}

}  // namespace

Call addCallee(Draft& draft, const Demand& demand) {
  Function function{
      .id = draft.ids.next<FunctionId>(), .parameters = demand.parameters, .result = demand.result};
  Call call{function.id, {}};
  drawRole(draft, function, demand.use);
  if (function.role != Role::Local) call.typeArguments = generalize(draft, function);
  drawModifiers(draft, function, demand.use);
  if (demand.use == Use::Root && function.role == Role::Free) {
    draft.program.root = function.id;
    function.placement = Placement::Client;
  }
  if (function.role == Role::Local) {
    defineNested(draft, function, demand.use == Use::Call ? Captures::Any : Captures::Constants);
    draft.frame().block->emplace_back(LocalFunction{function.id});
  } else if (function.placement == Placement::Requirement) {
    addRequirement(draft, function);
  } else {
    define(draft, function);
    if (demand.use == Use::Place) {
      addSetter(draft, function);
    } else if (isDispatched(draft.program, function)) {
      addOverride(draft, function);
    }
  }
  return call;
}

void defineNested(Draft& draft, Function function, Captures captures) {
  Frame inner{draft.frame().generics};
  const bool mutates =
      std::ranges::count(function.parameters, Passing::Inout, &Parameter::passing) > 0;
  for (ScopeEntry each : draft.frame().scope) {
    if (!each.capturable || !draft.allows(Feature::Capture) || (each.changeable && mutates)) {
      continue;
    }
    const Feature needed = each.changeable ? Feature::MutableCapture : Feature::ActiveCapture;
    if (each.varied && !(captures == Captures::Any && draft.allows(needed))) continue;
    each.captured = true;
    each.uses = draft.chance(draft.policy.callees.unusedCapture) ? 0 : 1;
    inner.scope.push_back(each);
  }
  draft.frames.push_back(std::move(inner));
  fillBody(draft, function);
  draft.frames.pop_back();
  draft.program.functions.push_back(std::move(function));
}

}  // namespace wrtcheck::generators::programs
