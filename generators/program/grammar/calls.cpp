#include <algorithm>

#include "generators/program/grammar/draft.h"
#include "model/program/walk.h"

namespace wrtcheck::generators::programs {

Expression Draft::argument() {
  const auto conforming = [&](const Type& type) { return context().conforms(type); };
  const auto drawn = [&](Need need) { return value(type(need, 2), 0); };
  return choose<Expression>({
      {10, Feature::None, [&] { return path(conforming); }},
      {5, Feature::None, [&] { return drawn(Need::Conforming); }},
      {2, Feature::None, [&] { return value(scalar(), 1); }},
      {5, Feature::ConstantArgument,
       [&] { return constant(chance(70) ? scalar() : type(Need::Conforming, 1)); }},
      {3, Feature::PlainValues, [&] { return constant(type(Need::Plain, 1)); }},
      {8, Feature::Variadic,
       [&] {
         return compose({TypeKind::Array, {scalar()}},
                        [&](const Type& each) { return value(each, 0); });
       }},
      {3, Feature::TupleParameter, [&] { return value(tupleType(1), 0); }},
      {3, Feature::Enums, [&] { return value(nominalType(Nominal::Kind::Enum, 1), 0); }},
      {8, Feature::Existential, [&] { return constant(existential()); }},
      {9, Feature::FunctionParameter,
       [&] {
         return value(functionType(chance(30, Feature::Undeclared) ? TypeKind::Function
                                                                   : TypeKind::Differentiable),
                      0);
       }},
  });
}

// Leaves out a default argument, and handles an error.
Expression Draft::finishCall(Expression call, std::vector<Expression> arguments) {
  using enum Expression::Kind;
  const Function& callee = functionOf(program_, call.id);
  const Function::Effect effect = callee.effect;
  call.operands = std::move(arguments);
  if (callee.parameters.back().fallback && !isVaried(call.operands.back())) {
    call.operands.back() = {Omitted, call.operands.back().type};
  }
  if (effect == Function::Effect::None) return call;
  const Type type = call.type;
  const bool passesOn = frame().mayThrow == Function::Effect::Throws || frame().mayThrow == effect;
  return choose<Expression>({
      {passesOn ? 12U : 0U, Feature::None,
       [&] {
         return Expression{Try, type, {call}};
       }},
      {mayFail_ ? 0U : 3U, Feature::ForcedTry,
       [&] {
         return Expression{ForcedTry, type, {call}};
       }},
      {isScalar(type) ? 2U : 0U, Feature::OptionalTry,
       [&] {
         return Expression{
             Coalesce, type, {{OptionalTry, {TypeKind::Optional, {type}}, {call}}, number(type)}};
       }},
  });
}

// Of a new function. `first` is an argument that it has to take.
Draft::Maybe Draft::call(const Type& result, const Maybe& first, Passing passing,
                         bool isStatement) {
  if (isFunction(result) && (!allows(Feature::FunctionResult) || result.is(TypeKind::Function))) {
    return std::nullopt;
  }
  if (result.is(TypeKind::Tuple) && !isVoid(result) && !allows(Feature::TupleResult))
    return std::nullopt;
  --functionsLeft_;
  std::vector<std::pair<Expression, Passing>> arguments;
  if (first) arguments.emplace_back(*first, passing);
  if (!first && (allows(Feature::Structs) || allows(Feature::Classes)) &&
      chance(45, Feature::Members)) {
    const bool isObject = !allows(Feature::Structs) || chance(60, Feature::Classes);
    arguments.emplace_back(
        value(nominalType(isObject ? Nominal::Kind::Class : Nominal::Kind::Struct, 1), 0), passing);
  }
  if (!isConcrete(result)) arguments.emplace_back(value(result, 0), Passing::Value);
  for (std::size_t count = chance(40, Feature::Wide) ? fewestOfMany + below(5) : 1 + below(3);
       arguments.size() < count;) {
    arguments.emplace_back(argument(), Passing::Value);
  }
  if (isScalar(result) && chance(60, Feature::Recursion))
    arguments.emplace_back(integer(), Passing::Value);
  if (passing == Passing::Inout && chance(25)) {
    if (const Maybe other =
            path([&](const Type& each) { return context().conforms(each); }, Access::Write);
        other && rootOf(*other) != rootOf(*first)) {
      arguments.emplace_back(*other, passing);
    }
  }
  if (std::ranges::none_of(arguments, [&](const auto& each) { return isVaried(each.first); })) {
    if (Maybe varied = path([&](const Type& each) { return context().conforms(each); })) {
      const auto position = first ? 1 : static_cast<std::ptrdiff_t>(below(arguments.size() + 1));
      arguments.emplace(arguments.begin() + position, *varied, Passing::Value);
    }
  }
  if (isStatement && preamble_ != nullptr && allows(Feature::Variables) &&
      chance(50, Feature::PlainInout)) {
    const Variable counter{fresh(), {TypeKind::Int}};
    preamble_->push_back({StatementKind::Var, {number(counter.type)}, {counter}});
    const auto position = static_cast<std::ptrdiff_t>(below(arguments.size() + 1));
    arguments.emplace(arguments.begin() + position,
                      Expression{ExpressionKind::Variable, counter.type, {}, counter.id},
                      Passing::Inout);
  }
  if (passing == Passing::Inout && chance(25)) std::swap(arguments.front(), arguments.back());

  Sketch sketch{Sketch::Use::Call, {}, result};
  std::vector<Expression> operands;
  for (auto& [argument, how] : arguments) {
    const bool wrt =
        context().conforms(argument.type) &&
        (isVaried(argument) || how == Passing::Inout || !chance(50, Feature::WrtSubset));
    const bool isLast = operands.size() + 1 == arguments.size();
    if (how == Passing::Value && isLast && argument.is(ExpressionKind::Array) &&
        chance(60, Feature::Variadic)) {
      how = Passing::Variadic;
    }
    sketch.parameters.push_back({fresh(), argument.type, how, wrt});
    operands.push_back(argument);
  }
  Expression made = declare(sketch);
  const Function& callee = functionOf(program_, made.id);
  const bool repeatable =
      std::ranges::count(callee.parameters, Passing::Inout, &Parameter::passing) == 0 &&
      !isNested(callee) && callee.parameters.back().passing != Passing::Variadic &&
      std::ranges::all_of(made.typeArguments, isConcrete);
  if (repeatable) finishedCalls_.push_back(made);
  return finishCall(made, operands);
}

// With other arguments constant, the same function needs another derivative, or a thunk.
Draft::Maybe Draft::repeatedCall(const Type& result) {
  std::vector<Expression> candidates = finishedCalls_;
  std::erase_if(candidates, [&](const Expression& each) { return each.type != result; });
  if (candidates.empty()) return std::nullopt;
  const Expression& chosen = candidates[below(candidates.size())];
  const Function callee = functionOf(program_, chosen.id);
  std::vector<Expression> arguments;
  for (const Parameter& parameter : callee.parameters) {
    const Type type = substitute(program_, parameter.type, callee.generics, chosen.typeArguments);
    const bool varies = parameter.wrt && !chance(30, Feature::ConstantArgument);
    arguments.push_back(varies ? value(type, 0) : constant(type));
  }
  return finishCall(chosen, arguments);
}

Draft::Maybe Draft::superCall(const Type& result) {
  const Function* own = frame().function;
  if (own == nullptr || own->implements == 0 || isSetter(*own) || own->result != result ||
      own->host == own->parameters[0].type) {
    return std::nullopt;
  }
  Expression made{ExpressionKind::SuperCall, result, {}, own->implements};
  for (const Generic& each : own->generics) made.typeArguments.push_back(variableType(each.id));
  std::vector<Expression> arguments;
  for (const Parameter& each : own->parameters) {
    arguments.push_back({ExpressionKind::Variable, each.type, {}, each.id});
  }
  return finishCall(made, arguments);
}

Draft::Maybe Draft::apply(const Expression& callee) {
  const std::vector<Type>& parts = callee.type.parts;
  Expression made{ExpressionKind::Apply, parts.back(), {callee}};
  for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
    const Type& type = bare(parts[i]);
    if (parts[i].is(TypeKind::Inout)) {
      preamble_->push_back(declaration(StatementKind::Var, value(type, 0)));
      made.operands.push_back(
          {ExpressionKind::Variable, type, {}, preamble_->back().variables[0].id});
    } else {
      const bool fixed = parts[i].is(TypeKind::Excluded) || (parts.size() > 2 && isConcrete(type) &&
                                                             chance(30, Feature::ConstantArgument));
      made.operands.push_back(fixed ? constant(type) : value(type, 0));
    }
  }
  return made;
}

// A new property or subscript of something that can change.
Draft::Maybe Draft::accessorPlace() {
  const Maybe owner = path(
      [&](const Type& each) {
        return context().conforms(each) &&
               (each.is(TypeKind::Nominal) ||
                (each.kind < TypeKind::Nominal && allows(Feature::LibraryExtension)));
      },
      Access::Write);
  if (!owner) return std::nullopt;
  --functionsLeft_;
  std::vector<Expression> parts;
  addPaths(*owner, Access::Read, false, parts);
  std::erase_if(parts, [&](const Expression& each) { return !context().conforms(each.type); });
  Sketch sketch{Sketch::Use::Place,
                {{fresh(), owner->type, Passing::Value, true}},
                parts[below(parts.size())].type};
  std::vector<Expression> operands{*owner};
  if (chance(50, Feature::Subscript)) {
    operands.push_back(chance(50, Feature::PlainValues) ? number({TypeKind::Int})
                                                        : value(scalar(), 0));
    sketch.parameters.push_back(
        {fresh(), operands.back().type, Passing::Value, isScalar(operands.back().type)});
  }
  return finishCall(declare(sketch), operands);
}

Draft::Sketch Draft::sketchOf(const Type& functionType) {
  Sketch sketch{Sketch::Use::Value, {}, functionType.parts.back()};
  for (std::size_t i = 0; i + 1 < functionType.parts.size(); ++i) {
    const Type& part = functionType.parts[i];
    const bool wrt = context().conforms(bare(part)) &&
                     !(part.is(TypeKind::Excluded) && chance(50, Feature::WrtSubset));
    sketch.parameters.push_back(
        {fresh(), bare(part), part.is(TypeKind::Inout) ? Passing::Inout : Passing::Value, wrt});
  }
  return sketch;
}

Expression Draft::reference(const Type& type, Sketch::Use use) {
  Sketch sketch = sketchOf(type);
  sketch.use = use;
  for (Parameter& each : sketch.parameters) {
    if (each.passing == Passing::Value && each.wrt && !each.type.is(TypeKind::Optional) &&
        isConcrete(type) && chance(25, Feature::Narrowing)) {
      each.type = {TypeKind::Optional, {each.type}};
    }
  }
  Expression made = declare(sketch);
  made.kind = ExpressionKind::Reference;
  made.type = type;
  const Function function = functionOf(program_, made.id);
  if (hasSelf(function)) {
    made.operands = {
        constant(substitute(program_, function.host, function.generics, made.typeArguments))};
  }
  return made;
}

Expression Draft::functionValue(const Type& type) {
  --functionsLeft_;
  const bool plain = type.is(TypeKind::Function);
  return choose<Expression>({
      {1, Feature::Closure,
       [&] {
         const Sketch sketch = sketchOf(type);
         return Expression{ExpressionKind::Closure,
                           type,
                           {},
                           defineNested({.id = fresh(),
                                         .role = Role::Closure,
                                         .parameters = sketch.parameters,
                                         .result = sketch.result},
                                        plain)};
       }},
      {plain ? 0U : 1U, Feature::Reference, [&] { return reference(type, Sketch::Use::Value); }},
  });
}

}  // namespace wrtcheck::generators::programs
