#include <algorithm>
#include <tuple>
#include <utility>

#include "generators/signature/grammar/build.h"
#include "generators/signature/grammar/members.h"
#include "generators/signature/grammar/topics.h"
#include "generators/signature/grammar/type_uses.h"
#include "generators/signature/grammar/types.h"

// The topics with two function types that differ in little: conversions and overloads.
namespace wrtcheck::generators {

using namespace ast;

namespace {

// A type that is legal as a rule, and that a closure or a function can have.
FunctionType drawSoundFunction(Context& context) {
  for (const Feature each :
       {Feature::SignatureMistakes, Feature::SyntaxFaults, Feature::Generics, Feature::Conventions,
        Feature::Actors, Feature::Variadics, Feature::FunctionTypes}) {
    context.avoid(each);
  }
  Scope scope{.mayIntroduce = false};
  FunctionType function = Types(context, scope).differentiableFunction();
  function.sendable = false;
  return function;
}

FunctionType ordinary(FunctionType function) {
  function.differentiability.reset();
  for (ParameterType& parameter : function.parameters) parameter.noDerivative = false;
  return function;
}

// The types before and after a change.
std::pair<Type, Type> drawChange(Context& context, FunctionType from, TypeChange change) {
  FunctionType to = from;
  switch (change) {
    case TypeChange::None:
      break;
    case TypeChange::Plain:
      to = ordinary(from);
      break;
    case TypeChange::OtherKind:
      to.differentiability = from.differentiability == Differentiability::Linear
                                 ? Differentiability::Reverse
                                 : Differentiability::Linear;
      break;
    case TypeChange::NoDerivative: {
      const auto position = static_cast<std::ptrdiff_t>(context.below(from.parameters.size() + 1));
      from.parameters.insert(from.parameters.begin() + position, {Library::Float});
      to.parameters.insert(to.parameters.begin() + position,
                           {.type = Library::Float, .noDerivative = true});
      break;
    }
    case TypeChange::Throws:
      to.effects = {from.effects.async, Throwing::Throws};
      break;
    case TypeChange::Async:
      to.effects.async = true;
      break;
    case TypeChange::Sendable:
      from.sendable = true;
      break;
    case TypeChange::Optional:
      return {from, optionalOf(from)};
    case TypeChange::Any:
      return {from, Library::Any};
  }
  // The other changes would be refused backwards for reasons that are not about differentiation.
  if (change <= TypeChange::NoDerivative && context.chance(context.policy.conversions.backwards)) {
    return {to, from};
  }
  return {from, to};
}

// A value to convert, with what has to be declared for it.
struct Conversion {
  Expression value;
  Type to;
  std::vector<Parameter> parameters{};  // Of the function that converts.
  std::vector<Decl> declarations{};
};

Conversion convertValue(Context& context, const FunctionType& function, OperandUse use) {
  const ConversionPolicy& policy = context.policy.conversions;
  const TypeChange change = context.pick(policy.changes);
  auto [from, to] = drawChange(context, function, change);
  if (change <= TypeChange::NoDerivative) {
    const TypeWrapper wrapper = context.pick(policy.wrappers);
    from = wrapped(from, wrapper);
    to = wrapped(to, wrapper);
  }
  if (use == OperandUse::DefaultArgument) {
    return {{NameExpression{"source"}}, to, {}, {{"source", drawConstant(context, from)}}};
  }
  const bool stays = change < TypeChange::Optional && context.chance(policy.nonEscaping);
  return {{NameExpression{parameterName(0)}},
          to,
          {labelled(parameterName(0), stays ? from : escaping(from))}};
}

Signature signatureFor(const FunctionType& function) {
  Signature signature{.effects = function.effects,
                      .result = function.result,
                      .sendingResult = function.sendingResult};
  for (const ParameterType& type : ordinary(function).parameters) {
    const std::string name = parameterName(signature.parameters.size());
    signature.parameters.push_back({name, name, type});
  }
  return signature;
}

Conversion convertReference(Context& context, FunctionType function, Operand operand) {
  Decl source = functionDecl(context, "source", signatureFor(function));
  if (context.chance(context.policy.conversions.attributedSource)) {
    source.attributes = {DifferentiableAttribute{}};
  }
  if (operand == Operand::Function) return {{NameExpression{source.name}}, function, {}, {source}};

  if (operand == Operand::Initializer) {
    // A type of its own, so that `Host.init` has one meaning.
    const Type host = named("Host");
    function.result = host;
    function.sendingResult = false;
    Signature signature = signatureFor(function);
    signature.result = {};
    std::ignore = context.support.stub();
    std::vector<Decl> declarations = context.support.unshared({Nominal::Struct}, "Host");
    membersOf(declarations.front())
        ->push_back(
            {"init", InitializerDecl{signature, false, assigningSelf()}, source.attributes});
    return {{MemberExpression{host, "init"}}, function, {}, declarations};
  }
  const Type host = context.support.nominal({Nominal::Struct});
  if (operand == Operand::StaticMethod) {
    source.modifiers.membership = Membership::Static;
    return {{MemberExpression{host, source.name}}, function, {}, {extensionDecl(host, {source})}};
  }
  return {{MemberExpression{NameExpression{parameterName(0)}, source.name}},
          function,
          {labelled(parameterName(0), host)},
          {extensionDecl(host, {source})}};
}

Conversion drawOperand(Context& context, OperandUse use) {
  const Operand operand = context.pick(context.policy.conversions.operands, [&](Operand each) {
    return each != Operand::BoundMethod || use != OperandUse::DefaultArgument;
  });
  if (operand == Operand::KeyPath) {
    return {{KeyPathExpression{"\\.value"}},
            FunctionType{{{context.support.nominal({Nominal::Struct})}},
                         Library::Float,
                         Differentiability::Reverse}};
  }
  const FunctionType function = drawSoundFunction(context);
  if (operand == Operand::Value) return convertValue(context, function, use);
  if (operand != Operand::Closure) return convertReference(context, function, operand);
  std::ignore = context.support.stub();
  return {stubClosure(function.parameters.size()), function};
}

}  // namespace

std::vector<Decl> drawConversion(Context& context) {
  const OperandUse use = context.pick(context.policy.conversions.uses);
  Conversion conversion = drawOperand(context, use);
  FunctionDecl function{{.parameters = conversion.parameters}, Body{}};
  switch (use) {
    case OperandUse::Return:
      function.signature.result = conversion.to;
      function.body = returning(conversion.value);
      break;
    case OperandUse::Local:
      function.body =
          Body{{Statement{Decl{"p", VariableDecl{conversion.to, true, conversion.value}}}}};
      break;
    case OperandUse::DefaultArgument:
      function.signature.parameters = {labelled(parameterName(0), conversion.to)};
      function.signature.parameters.back().defaultValue = conversion.value;
      break;
  }
  conversion.declarations.push_back({"f", std::move(function)});
  return std::move(conversion.declarations);
}

std::vector<Decl> drawOverload(Context& context) {
  const TypeChange change = context.pick(context.policy.conversions.overloads);
  const auto [first, second] = drawChange(context, drawSoundFunction(context), change);
  return {functionDecl(context, "f", {.parameters = {labelled(parameterName(0), first)}}),
          functionDecl(context, "f", {.parameters = {labelled(parameterName(0), second)}})};
}

}  // namespace wrtcheck::generators
