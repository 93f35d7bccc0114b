#include "generators/program/grammar/calls.h"

#include <algorithm>

#include "generators/program/grammar/callees.h"
#include "generators/program/grammar/compounds.h"
#include "generators/program/grammar/constants.h"
#include "generators/program/grammar/expressions.h"
#include "generators/program/grammar/nominals.h"
#include "generators/program/grammar/paths.h"
#include "generators/program/grammar/statements.h"
#include "generators/program/grammar/types.h"

namespace wrtcheck::generators::programs {
namespace {

struct Argument {
  Expression value;
  Passing passing = Passing::Value;
};

Expression drawArgument(Draft& draft) {
  const Policy::Arguments& policy = draft.policy.arguments;
  const auto valueOf = [&](const Type& type) { return drawValue(draft, type, 0); };
  return draft.choose<Expression>({
      {policy.path, Feature::None, [&] { return drawPath(draft, conforming(draft)); }},
      {policy.value, Feature::None, [&] { return valueOf(drawType(draft, Need::Conforming, 2)); }},
      {policy.scalar, Feature::None, [&] { return drawValue(draft, drawScalarType(draft), 1); }},
      {policy.constant, Feature::ConstantArgument,
       [&] {
         return drawConstant(draft, draft.chance(policy.scalarConstant)
                                        ? drawScalarType(draft)
                                        : drawType(draft, Need::Conforming, 1));
       }},
      {policy.plain, Feature::PlainValues,
       [&] { return drawConstant(draft, drawType(draft, Need::Plain, 1)); }},
      {policy.array, Feature::Variadic,
       [&] { return drawCompound(draft, arrayOf(drawScalarType(draft)), valueOf); }},
      {policy.tuple, Feature::TupleParameter, [&] { return valueOf(drawTupleType(draft, 1)); }},
      {policy.enumeration, Feature::Enums,
       [&] { return valueOf(drawNominalType(draft, Nominal::Kind::Enum, 1)); }},
      {policy.existential, Feature::Existential,
       [&] { return drawConstant(draft, drawExistentialType(draft)); }},
      {policy.function, Feature::FunctionParameter,
       [&] {
         const bool plain = draft.chance(policy.plainFunction, Feature::Undeclared);
         return valueOf(
             drawFunctionType(draft, plain ? TypeKind::Function : TypeKind::Differentiable));
       }},
  });
}

// A struct or an object, so that the callee can be its member.
MaybeExpression drawReceiver(Draft& draft) {
  const Policy::Calls& policy = draft.policy.calls;
  const bool hasNominals = draft.allows(Feature::Structs) || draft.allows(Feature::Classes);
  if (!hasNominals || !draft.chance(policy.receiver, Feature::Members)) return std::nullopt;
  const bool isObject =
      !draft.allows(Feature::Structs) || draft.chance(policy.objectReceiver, Feature::Classes);
  return drawValue(
      draft, drawNominalType(draft, isObject ? Nominal::Kind::Class : Nominal::Kind::Struct, 1), 0);
}

// Without one, the callee would need no derivative.
void ensureVaried(Draft& draft, const CallRequest& request, std::vector<Argument>& arguments) {
  const auto varies = [&](const Argument& each) { return isVaried(draft, each.value); };
  if (std::ranges::any_of(arguments, varies)) return;
  const MaybeExpression path = drawPath(draft, conforming(draft));
  if (path && request.first) {
    arguments.insert(arguments.begin() + 1, Argument{*path});
  } else if (path) {
    draft.insertAnywhere(arguments, Argument{*path});
  }
}

std::vector<Argument> drawArguments(Draft& draft, const CallRequest& request) {
  const Policy::Calls& policy = draft.policy.calls;
  const bool mutates = request.passing == Passing::Inout;
  std::vector<Argument> arguments;
  if (const MaybeExpression first = request.first ? request.first : drawReceiver(draft)) {
    arguments.push_back({*first, request.passing});
  }
  // The body can make a generic result only from a parameter.
  if (!isConcrete(request.result)) arguments.push_back({drawValue(draft, request.result, 0)});
  const bool wide = draft.chance(policy.wide, Feature::Wide);
  const std::size_t count = draft.within(wide ? policy.manyArguments : policy.arguments);
  while (arguments.size() < count) arguments.push_back({drawArgument(draft)});
  if (isScalar(request.result) && draft.chance(policy.counter, Feature::Recursion)) {
    arguments.push_back({drawInteger(draft)});
  }
  if (mutates && draft.chance(policy.secondInout)) {
    const MaybeExpression other = drawPath(draft, conforming(draft), Access::Write);
    if (other && rootPosition(draft, *other) != rootPosition(draft, arguments.front().value)) {
      arguments.push_back({*other, Passing::Inout});
    }
  }
  ensureVaried(draft, request, arguments);
  if (request.isStatement && draft.allows(Feature::Variables) &&
      draft.chance(policy.plainInout, Feature::PlainInout)) {
    const Variable counter{draft.ids.next<VariableId>(), TypeKind::Int};
    draft.frame().block->push_back(varOf(counter, drawLiteral(draft, counter.type)));
    draft.insertAnywhere(arguments, Argument{refTo(counter), Passing::Inout});
  }
  if (mutates && draft.chance(policy.inoutLast)) std::swap(arguments.front(), arguments.back());
  return arguments;
}

Parameter drawParameterFor(Draft& draft, const Argument& argument, bool isLast) {
  const Policy::Calls& policy = draft.policy.calls;
  const auto& [value, passing] = argument;
  const bool wrt = draft.context().conforms(value.type) &&
                   (isVaried(draft, value) || passing == Passing::Inout ||
                    !draft.chance(policy.notWrt, Feature::WrtSubset));
  const bool variadic = passing == Passing::Value && isLast && value.is<ArrayLiteral>() &&
                        draft.chance(policy.variadic, Feature::Variadic);
  return {draft.ids.next<VariableId>(), value.type, variadic ? Passing::Variadic : passing, wrt};
}

bool isRepeatable(const Program& program, const Call& call) {
  const Function& callee = functionOf(program, call.function);
  return std::ranges::count(callee.parameters, Passing::Inout, &Parameter::passing) == 0 &&
         !isNested(callee) && callee.parameters.back().passing != Passing::Variadic &&
         std::ranges::all_of(call.typeArguments, isConcrete);
}

// Leaves out a default argument, and handles an error.
Expression finishCall(Draft& draft, const Type& type, Call call) {
  const Function& callee = functionOf(draft.program, call.function);
  const Function::Effect effect = callee.effect;
  Expression& last = call.arguments.back();
  if (callee.parameters.back().fallback && !isVaried(draft, last)) last = {last.type, Omitted{}};
  Expression made{type, std::move(call)};
  if (effect == Function::Effect::None) return made;
  const Policy::Tries& policy = draft.policy.tries;
  const Function::Effect mayThrow = draft.frame().mayThrow;
  const bool passesOn = mayThrow == Function::Effect::Throws || mayThrow == effect;
  return draft.choose<Expression>({
      {onlyIf(passesOn, policy.plain), Feature::None,
       [&] { return unaryOf(UnaryOp::Try, type, made); }},
      {onlyIf(!draft.mayFail, policy.forced), Feature::ForcedTry,
       [&] { return unaryOf(UnaryOp::ForcedTry, type, made); }},
      {onlyIf(isScalar(type), policy.optional), Feature::OptionalTry,
       [&] {
         return binaryOf(BinaryOp::Coalesce, type,
                         unaryOf(UnaryOp::OptionalTry, optionalOf(type), made),
                         drawLiteral(draft, type));
       }},
  });
}

bool canBeReturned(const Draft& draft, const Type& type) {
  if (isFunction(type)) {
    return type.is(TypeKind::Differentiable) && draft.allows(Feature::FunctionResult);
  }
  return !type.is(TypeKind::Tuple) || isVoid(type) || draft.allows(Feature::TupleResult);
}

}  // namespace

MaybeExpression drawCall(Draft& draft, const CallRequest& request) {
  if (!canBeReturned(draft, request.result)) return std::nullopt;
  --draft.functionsLeft;
  const std::vector<Argument> arguments = drawArguments(draft, request);
  Demand demand{Use::Call, {}, request.result};
  for (const Argument& each : arguments) {
    demand.parameters.push_back(drawParameterFor(draft, each, &each == &arguments.back()));
  }
  Call call = addCallee(draft, demand);
  if (isRepeatable(draft.program, call)) draft.repeatableCalls.emplace_back(request.result, call);
  for (const Argument& each : arguments) call.arguments.push_back(each.value);
  return finishCall(draft, request.result, std::move(call));
}

MaybeExpression drawRepeatedCall(Draft& draft, const Type& result) {
  std::vector<Call> candidates;
  for (const Expression& each : draft.repeatableCalls) {
    if (each.type == result) candidates.push_back(each.get<Call>());
  }
  if (candidates.empty()) return std::nullopt;
  Call call = draft.oneOf(candidates);
  // A copy, since the arguments may declare more.
  const Function callee = functionOf(draft.program, call.function);
  for (const Parameter& parameter : callee.parameters) {
    const Type type =
        substitute(draft.program, parameter.type, callee.generics, call.typeArguments);
    const bool varies = parameter.wrt && !draft.chance(draft.policy.calls.constantArgument,
                                                       Feature::ConstantArgument);
    call.arguments.push_back(varies ? drawValue(draft, type, 0) : drawConstant(draft, type));
  }
  return finishCall(draft, result, std::move(call));
}

MaybeExpression drawSuperCall(Draft& draft, const Type& result) {
  const Function* own = draft.frame().function;
  if (own == nullptr || !own->implements || isSetter(*own) || own->result != result ||
      own->host == own->parameters[0].type) {
    return std::nullopt;
  }
  Call call{.function = *own->implements, .arguments = {}, .viaSuper = true};
  for (const Generic& each : own->generics) call.typeArguments.push_back(variableType(each.id));
  for (const Parameter& each : own->parameters) call.arguments.push_back(refTo(each));
  return finishCall(draft, result, std::move(call));
}

Expression drawApply(Draft& draft, const Expression& callee) {
  const std::span<const Type> parameters = callee.type.parameters();
  Apply made{callee, {}};
  for (const Type& parameter : parameters) {
    const Type& type = bare(parameter);
    if (parameter.is(TypeKind::Inout)) {
      made.arguments.push_back(refTo(addVariable(draft, drawValue(draft, type, 0)).at(0)));
      continue;
    }
    const bool constant =
        parameter.is(TypeKind::Excluded) ||
        (parameters.size() > 1 && isConcrete(type) &&
         draft.chance(draft.policy.calls.constantArgument, Feature::ConstantArgument));
    made.arguments.push_back(constant ? drawConstant(draft, type) : drawValue(draft, type, 0));
  }
  return {callee.type.result(), std::move(made)};
}

MaybeExpression drawAccessorPlace(Draft& draft) {
  const Policy::Calls& policy = draft.policy.calls;
  const MaybeExpression owner = drawPath(
      draft, [&](const Type& each) { return isExtensible(draft, each); }, Access::Write);
  if (!owner) return std::nullopt;
  --draft.functionsLeft;
  std::vector<Expression> parts = drawPathsInto(draft, *owner);
  std::erase_if(parts,
                [&](const Expression& each) { return !draft.context().conforms(each.type); });
  Demand demand{Use::Place,
                {{draft.ids.next<VariableId>(), owner->type, Passing::Value, true}},
                draft.oneOf(parts).type};
  std::vector<Expression> arguments{*owner};
  if (draft.chance(policy.subscript, Feature::Subscript)) {
    const Expression index = draft.chance(policy.plainSubscript, Feature::PlainValues)
                                 ? drawLiteral(draft, TypeKind::Int)
                                 : drawValue(draft, drawScalarType(draft), 0);
    demand.parameters.push_back(
        {draft.ids.next<VariableId>(), index.type, Passing::Value, isScalar(index.type)});
    arguments.push_back(index);
  }
  Call call = addCallee(draft, demand);
  call.arguments = std::move(arguments);
  return finishCall(draft, demand.result, std::move(call));
}

}  // namespace wrtcheck::generators::programs
