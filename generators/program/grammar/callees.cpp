#include <algorithm>
#include <utility>

#include "generators/program/grammar/draft.h"
#include "model/program/validity.h"

namespace wrtcheck::generators::programs {

void Draft::chooseRole(Function& function, Sketch::Use use) {
  using enum Function::Role;
  const std::vector<Parameter>& parameters = function.parameters;
  const Type first = parameters[0].type;
  if (use == Sketch::Use::Place) {
    function.role = parameters.size() == 1 ? Property : Subscript;
    function.host = first;
    return;
  }
  const auto isHost = [&](const Type& type) {
    if (type.is(TypeKind::Variable)) return context().generic(type.id).protocol != 0;
    if (type.is(TypeKind::Existential)) return true;
    return context().conforms(type) &&
           (type.is(TypeKind::Nominal) ||
            (type.kind < TypeKind::Nominal && allows(Feature::LibraryExtension)));
  };
  const bool called = use == Sketch::Use::Call;
  const bool abstract = first.is(TypeKind::Variable) || first.is(TypeKind::Existential);
  const bool mutating = parameters[0].passing == Passing::Inout;
  const bool byValue = std::ranges::all_of(
      parameters, [](const Parameter& each) { return each.passing == Passing::Value; });
  const bool receives = isHost(first) && parameters[0].passing <= Passing::Inout &&
                        !(mutating && isClass(program_, first));
  const Weight member = called && receives ? (abstract                      ? 40
                                              : first.is(TypeKind::Nominal) ? 5
                                                                            : 1)
                                           : 0;
  const Weight named = use != Sketch::Use::Root || allows(Feature::Reference) ? 1 : 0;
  const Weight getter = byValue && !isVoid(function.result) ? member : 0;
  const bool constructs = called && isHost(function.result) &&
                          !isClass(program_, function.result) &&
                          function.result.kind <= TypeKind::Nominal;
  const auto as = [&](Role role, const Type& host) {
    return [&function, role, host] {
      function.host = host;
      return role;
    };
  };
  const auto onAnyType = [&](Role role) -> std::optional<Role> {
    const Type host = role == Static && isHost(first) && !first.is(TypeKind::Existential)
                          ? first
                          : type(Need::Conforming, 1);
    if (!isHost(host) || (host != first && !isConcrete(host))) return std::nullopt;
    if (role == Method) {
      function.parameters.insert(function.parameters.begin(),
                                 {fresh(), host, Passing::Value, true});
    }
    return as(role, host)();
  };
  function.role = choose<Role>({
      {6, Feature::None, as(Free, {})},
      {parameters.size() == 2 && parameters[1].passing == Passing::Value ? 8 * named : 0,
       Feature::Operator, as(Operator, {})},
      {preamble_ != nullptr && use != Sketch::Use::Root ? 10U : 0U, Feature::LocalFunction,
       as(Local, {})},
      {5 * member, Feature::Method, as(Method, first)},
      {parameters.size() > 1 && !first.is(TypeKind::Optional) ? 2 * member : 0, Feature::Callable,
       as(Callable, first)},
      {parameters.size() == 1 ? 5 * getter : 0, Feature::Property, as(Property, first)},
      {parameters.size() > 1 ? 3 * getter : 0, Feature::Subscript, as(Subscript, first)},
      {(called ? 4 : 10) * named, Feature::Static, [&] { return onAnyType(Static); }},
      {called ? 0 : 6 * named, Feature::BoundMethod, [&] { return onAnyType(Method); }},
      {constructs ? (isScalar(function.result) ? 2U : 15U) : 0U, Feature::Initializer,
       as(Initializer, function.result)},
  });
  if (function.host.is(TypeKind::Variable) || function.host.is(TypeKind::Existential)) {
    if (!chance(30, Feature::ProtocolExtension)) function.placement = Placement::Requirement;
  } else if (function.host.is(TypeKind::Nominal) && chance(40, Feature::Extension)) {
    function.placement = Placement::Extension;
  }
}

// All of a declaration that its callers need not have asked for.
void Draft::decorate(Function& function, Sketch::Use use) {
  using enum Function::Inlining;
  const Context inside{program_, isNested(function) ? frame().generics : function.generics};
  const bool dispatched = isDispatched(program_, function);
  const bool called = use == Sketch::Use::Call;
  if (called && chance(50, Feature::Throws)) {
    function.effect =
        chance(40, Feature::TypedThrows) ? Function::Effect::TypedThrows : Function::Effect::Throws;
  }
  const bool plainRole = !isGetter(function) && function.role != Role::Operator;
  for (std::size_t i = hasSelf(function) ? 1 : 0;
       called && plainRole && i < function.parameters.size(); ++i) {
    using enum Parameter::Passing;
    Parameter& parameter = function.parameters[i];
    if (parameter.passing != Value) continue;
    parameter.passing = isFunction(parameter.type)
                            ? vary<Passing>(60, {Value, NonEscaping})
                            : vary<Passing>(50, {Value, Owned, Borrowing, Consuming});
  }
  const bool needed = dispatched || (allSealed_ && !isNested(function));
  const bool late =
      std::ranges::count(function.generics, Generic::Bound::Attribute, &Generic::bound) > 0;
  function.attribute =
      late || (canBeDifferentiable(inside, function) &&
               (needed ? !chance(40, Feature::Undeclared) : chance(45, Feature::Attribute)));
  function.secondAttribute =
      canHaveSecondAttribute(function) && chance(60, Feature::SecondAttribute);
  if (!isNested(function)) {
    function.inlining = dispatched ? vary<Function::Inlining>(50, {Default, Inlinable, Never})
                                   : vary<Function::Inlining>(
                                         65, {Default, Inlinable, AlwaysEmit, Transparent, Never});
  }
  Parameter& last = function.parameters.back();
  if (called && plainRole && !dispatched &&
      function.parameters.size() > (hasSelf(function) ? 2 : 1) &&
      (last.passing == Passing::Value || last.passing == Passing::NonEscaping) &&
      (isConcrete(last.type) || last.type.is(TypeKind::Differentiable)) &&
      chance(isFunction(last.type) ? 70 : 30, Feature::DefaultArgument)) {
    frames_.push_back({inside.generics});
    Block* const preamble = std::exchange(preamble_, nullptr);
    last.fallback = constant(last.type);
    preamble_ = preamble;
    frames_.pop_back();
  }
}

// The frame has what it captures.
void Draft::drawBody(Function& function) {
  frame().function = &function;
  frame().mayThrow = function.effect;
  for (const Parameter& each : function.parameters) {
    const bool inout = each.passing == Passing::Inout;
    const bool isObject = inout && isSetter(function) && isClass(program_, each.type);
    if (inout && !context().carries(each.type)) continue;
    frame().scope.push_back({{each.id, each.type},
                             context().carries(each.type),
                             inout && !isObject,
                             each.passing == Passing::Value});
  }
  Block* const preamble = preamble_;
  function.body = body();
  preamble_ = preamble;
}

// With the parity of a counter in its place, so that it ends.
void Draft::recurse(Function& function) {
  using enum Expression::Kind;
  Expression again{Call, function.result, {}, function.id};
  std::optional<Expression> test;
  for (const Parameter& each : function.parameters) {
    if (each.passing != Passing::Value) return;
    Expression argument{Variable, each.type, {}, each.id};
    if (each.type.is(TypeKind::Int)) {
      test = {Less, {TypeKind::Bool}, {{Literal, each.type, {}, 0, 1}, argument}};
      argument = {Parity, each.type, {argument}};
    } else if (isScalar(each.type) && chance(60)) {
      argument = {Multiply, each.type, {number(each.type), argument}};
    }
    again.operands.push_back(argument);
  }
  if (!test || !isScalar(function.result) || function.implements != 0) return;
  for (const Generic& each : function.generics)
    again.typeArguments.push_back(variableType(each.id));
  const Statement deeper{StatementKind::Return,
                         {{Multiply, function.result, {number(function.result), again}}}};
  function.body.insert(function.body.begin(), {StatementKind::If, {*test}, {}, {{deeper}, {}}});
}

void Draft::define(Function function) {
  frames_.push_back({function.generics});
  std::optional<Block> polynomial =
      chance(55, Feature::Registration) ? polynomialBody(function) : std::nullopt;
  if (polynomial) {
    function.body = *std::move(polynomial);
    function.registration =
        chance(75) ? Function::Registration::Opaque : Function::Registration::Visible;
    function.attribute &=
        isDispatched(program_, function) || function.implements != 0 || chance(30) ||
        std::ranges::count(function.generics, Generic::Bound::Attribute, &Generic::bound) > 0;
    function.secondAttribute = false;
    function.retroactive = program_.settings.layout != Settings::Layout::OneFile &&
                           !function.attribute && function.placement != Placement::Client &&
                           chance(70, Feature::Retroactive);
  } else {
    drawBody(function);
    if (chance(80, Feature::Recursion)) recurse(function);
    function.secondAttribute &= function.attribute;
    function.yields = isGetter(function) && function.body.size() == 1 && !function.attribute &&
                      chance(60, Feature::Read);
  }
  frames_.pop_back();
  program_.functions.push_back(std::move(function));
}

Id Draft::defineNested(Function function, bool capturesVaried) {
  Frame inner{frame().generics};
  const bool mutates =
      std::ranges::count(function.parameters, Passing::Inout, &Parameter::passing) > 0;
  for (Binding each : frame().scope) {
    if (!each.capturable || !allows(Feature::Capture) || (each.changeable && mutates)) continue;
    const Feature needed = each.changeable ? Feature::MutableCapture : Feature::ActiveCapture;
    if (each.varied && !(capturesVaried && allows(needed))) continue;
    each.captured = true;
    each.uses = chance(50) ? 0 : 1;
    inner.scope.push_back(each);
  }
  frames_.push_back(std::move(inner));
  drawBody(function);
  frames_.pop_back();
  program_.functions.push_back(std::move(function));
  return program_.functions.back().id;
}

// A witness or an override.
void Draft::implement(const Function& declared, const Type& host) {
  Function function = declared;
  function.id = fresh();
  function.implements = declared.id;
  function.host = host;
  function.placement = Placement::Default;
  std::erase_if(function.generics,
                [](const Generic& each) { return each.origin == Generic::Origin::Host; });
  if (declared.placement == Placement::Requirement) {
    const std::vector<Generic> self{{declared.host.id}};
    function.result = substitute(program_, function.result, self, {host});
    for (Parameter& each : function.parameters)
      each.type = substitute(program_, each.type, self, {host});
    if (chance(40, Feature::Extension)) function.placement = Placement::Extension;
    if (!allSealed_ && function.placement == Placement::Default && chance(25))
      function.attribute = false;
  }
  for (Parameter& each : function.parameters) each.id = fresh();
  define(std::move(function));
}

void Draft::addSetter(const Function& getter) {
  Function setter = getter;
  setter.id = fresh();
  setter.implements = getter.id;
  setter.role = Role::Setter;
  setter.result = {};
  setter.parameters[0].passing = Passing::Inout;
  setter.parameters.push_back({fresh(), getter.result, Passing::Value, true});
  setter.secondAttribute = setter.retroactive = false;
  setter.attribute &= !isClass(program_, getter.host);
  if (!getter.attribute && chance(60, Feature::Modify)) {
    const Parameter& self = setter.parameters[0];
    frames_.push_back({setter.generics, &setter, {{{self.id, self.type}, true, true}}});
    const Maybe place =
        path([&](const Type& each) { return each == getter.result; }, Access::Write);
    frames_.pop_back();
    if (place) {
      setter.role = Role::Modify;
      setter.body = {
          {StatementKind::Assign,
           {*place, {ExpressionKind::Variable, getter.result, {}, setter.parameters.back().id}}}};
      program_.functions.push_back(std::move(setter));
      return;
    }
  }
  define(std::move(setter));
}

// Gives a call of it without operands.
Expression Draft::declare(const Sketch& sketch) {
  Function function{.id = fresh(), .parameters = sketch.parameters, .result = sketch.result};
  Expression call{ExpressionKind::Call, sketch.result, {}, function.id};
  chooseRole(function, sketch.use);
  if (function.role != Role::Local) call.typeArguments = generalize(function);
  decorate(function, sketch.use);
  if (function.role == Role::Local) {
    defineNested(function, sketch.use == Sketch::Use::Call);
    preamble_->push_back({.kind = StatementKind::Local, .function = function.id});
    return call;
  }
  if (sketch.use == Sketch::Use::Root && function.role == Role::Free) {
    program_.root = function.id;
    function.placement = Placement::Client;
  }
  const bool required = function.placement == Placement::Requirement;
  const bool hasDefault = required && chance(50, Feature::DefaultWitness);
  if (required && !hasDefault) {
    program_.functions.push_back(function);
  } else {
    define(function);
  }
  if (required) {
    const Id protocol = protocolOf(function);
    for (const Conformance& each : std::vector(program_.conformances)) {
      if (each.protocol == protocol && (!hasDefault || chance(35))) implement(function, each.host);
    }
  } else if (sketch.use == Sketch::Use::Place) {
    addSetter(function);
  } else if (isDispatched(program_, function)) {
    const auto heir = std::ranges::find(program_.nominals, function.host.id, &Nominal::base);
    if (heir != program_.nominals.end() && chance(80, Feature::Override)) {
      implement(function, {TypeKind::Nominal, {}, heir->id});
    }
  }
  return call;
}

}  // namespace wrtcheck::generators::programs
