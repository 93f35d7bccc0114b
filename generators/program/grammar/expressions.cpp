#include <algorithm>
#include <array>

#include "generators/program/grammar/draft.h"

namespace wrtcheck::generators::programs {
namespace {

Expression literalOf(TypeKind kind, double number) {
  return {ExpressionKind::Literal, {kind}, {}, 0, number};
}

auto equalTo(const Type& wanted) {
  return [wanted](const Type& type) { return type == wanted; };
}

}  // namespace

// Neighbours differ, so that a partial that is swapped or dropped shows.
Expression Draft::number(const Type& type) {
  constexpr std::array numbers{2.0, 3.0, 5.0, -1.5, 4.0, 7.0, -2.0, 0.5, 6.0, -3.0, 2.5};
  if (type.is(TypeKind::Vector))
    return {ExpressionKind::Lanes, type, {number({TypeKind::Float}), number({TypeKind::Float})}};
  if (!isScalar(type))
    return literalOf(type.kind, static_cast<double>(below(type.is(TypeKind::Int) ? 3 : 2)));
  return literalOf(type.kind, numbers.at(numbersDrawn_++ % numbers.size()));
}

// Never negative.
Expression Draft::integer() {
  const Type type{TypeKind::Int};
  return choose<Expression>({
      {2, Feature::None, [&] { return literalOf(type.kind, 1 + static_cast<double>(below(3))); }},
      {4, Feature::None, [&] { return path(equalTo(type)); }},
      {4, Feature::Count,
       [&]() -> Maybe {
         const Maybe array = path([](const Type& each) { return each.is(TypeKind::Array); });
         if (!array) return std::nullopt;
         rootOf(*array)->uses = 0;
         return Expression{ExpressionKind::Count, type, {*array}};
       }},
  });
}

// Every array has two elements or more.
Expression Draft::index() {
  const Type type{TypeKind::Int};
  for (const Binding& each : frame().scope) {
    if (each.variable.type != type || each.varied || chance(30)) continue;
    return {ExpressionKind::Parity, type, {{ExpressionKind::Variable, type, {}, each.variable.id}}};
  }
  return literalOf(type.kind, static_cast<double>(below(2)));
}

Expression Draft::condition(unsigned depth) {
  using enum Expression::Kind;
  const Type type{TypeKind::Bool};
  // To be tested is not to be used.
  const std::vector<Binding> before = frame().scope;
  const auto compared = [&](bool (*fits)(const Type&), double offset) -> Maybe {
    const Maybe left = path(fits);
    if (!left) return std::nullopt;
    Expression right = number(left->type);
    right.number += offset;
    return chance(50) ? Expression{Less, type, {*left, right}}
                      : Expression{Less, type, {right, *left}};
  };
  Expression made = choose<Expression>({
      {8, Feature::None, [&] { return compared(isScalar, 0.25); }},
      {8, Feature::None,
       [&] { return compared([](const Type& each) { return each.is(TypeKind::Int); }, 0); }},
      {12, Feature::None, [&] { return path(equalTo(type)); }},
      {4 * depth, Feature::ShortCircuit,
       [&] {
         return Expression{And, type, {condition(0), condition(0)}};
       }},
      {2, Feature::Optionals,
       [&]() -> Maybe {
         const Maybe optional = path([](const Type& each) { return each.is(TypeKind::Optional); });
         return optional ? Maybe({IsNil, type, {*optional}}) : std::nullopt;
       }},
      {1, Feature::None,
       [&] {
         return Expression{Less, type, {integer(), integer()}};
       }},
  });
  frame().scope = before;
  return made;
}

// A value of the type, made of its parts.
Draft::Maybe Draft::compose(const Type& type, const std::function<Expression(const Type&)>& part) {
  using enum Expression::Kind;
  Expression made{Tuple, type};
  if (type.is(TypeKind::Tuple)) {
    for (const Type& each : type.parts) made.operands.push_back(part(each));
  } else if (type.is(TypeKind::Array)) {
    made = {Array, type, {part(type.parts[0]), part(type.parts[0])}};
    if (chance(15)) made.operands.push_back(part(type.parts[0]));
  } else if (type.is(TypeKind::Optional)) {
    if (mayFail_ && chance(25, Feature::Nil)) return Expression{Nil, type};
    made = {chance(50) ? Inject : Some, type, {part(type.parts[0])}};
    if (isVaried(made) && chance(50, Feature::OptionalInit)) made.kind = OptionalInit;
  } else if (type.is(TypeKind::Vector)) {
    made = {Splat, type, {part({TypeKind::Float})}};
  } else if (type.is(TypeKind::Existential)) {
    const auto conformance =
        std::ranges::find(program_.conformances, type.id, &Conformance::protocol);
    made = {Erase, type, {constant(Type(conformance->host))}};
  } else if (type.is(TypeKind::Nominal)) {
    const Nominal nominal = nominalOf(program_, type.id);
    if (nominal.kind == Nominal::Kind::Enum) {
      const program::Field& chosen = nominal.fields[below(nominal.fields.size())];
      return Expression{Case, type, {part(chosen.type)}, chosen.id};
    }
    made = {Construct, type, {}, type.id};
    for (const program::Field& field : nominal.fields) {
      const Type held = fieldType(program_, type, field.id);
      made.operands.push_back(field.noDerivative ? constant(held) : part(held));
    }
    const auto heir = std::ranges::find(program_.nominals, type.id, &Nominal::base);
    if (heir != program_.nominals.end() && chance(70)) made.id = heir->id;
  } else {
    return std::nullopt;
  }
  return made;
}

Expression Draft::data(const Type& type) {
  if (isFunction(type)) return functionValue(type);
  if (type.kind >= TypeKind::Float && type.kind <= TypeKind::Vector) return number(type);
  if (Maybe made = compose(type, [&](const Type& part) { return data(part); })) return *made;
  throw Invalid("a generic type has no literal");
}

Expression Draft::constant(const Type& type) {
  return choose<Expression>({
      {4, Feature::None,
       [&] { return isConcrete(type) || isFunction(type) ? Maybe(data(type)) : std::nullopt; }},
      {8, Feature::None,
       [&] {
         std::vector<Expression> candidates = paths(Access::Read);
         std::erase_if(candidates,
                       [&](const Expression& each) { return each.type != type || isVaried(each); });
         return take(candidates);
       }},
      {3, Feature::WithoutDerivative,
       [&]() -> Maybe {
         const Maybe varied = contains(type, isFunction) ? std::nullopt : path(equalTo(type));
         return varied ? Maybe({ExpressionKind::Constant, type, {*varied}}) : std::nullopt;
       }},
  });
}

Draft::Maybe Draft::arithmetic(const Type& type, unsigned depth) {
  using enum Expression::Kind;
  if (!isScalar(type) && !type.is(TypeKind::Vector)) return std::nullopt;
  const Weight scalars = isScalar(type) ? 1 : 0;
  const auto operand = [&] { return value(type, depth - 1); };
  const auto scaled = [&] { return Expression{Multiply, type, {number(type), operand()}}; };
  return choose<Expression>({
      {6, Feature::None, scaled},
      {6, Feature::None,
       [&] {
         return Expression{chance(70) ? Add : Subtract, type, {scaled(), operand()}};
       }},
      {4, Feature::None,
       [&] {
         return Expression{Multiply, type, {operand(), operand()}};
       }},
      {4 * scalars, Feature::Division,
       [&] {
         return Expression{Divide, type, {operand(), literalOf(type.kind, 4)}};
       }},
      {3, Feature::Negation,
       [&] {
         return Expression{Negate, type, {operand()}};
       }},
      {4 * scalars, Feature::MinMax,
       [&] {
         return Expression{chance(50) ? Minimum : Maximum, type, {scaled(), operand()}};
       }},
      {3 * scalars, Feature::Fused,
       [&] {
         return Expression{Fused, type, {operand(), number(type), operand()}};
       }},
      {2, Feature::WithoutDerivative,
       [&] {
         return Expression{Multiply, type, {{Constant, type, {operand()}}, operand()}};
       }},
      {2 * scalars, Feature::Conversion,
       [&] {
         return Expression{Multiply, type, {{Convert, type, {integer()}}, operand()}};
       }},
  });
}

// What the library makes of arrays.
Draft::Maybe Draft::collection(const Type& type, unsigned depth) {
  using enum Expression::Kind;
  if (!context().conforms(type)) return std::nullopt;
  const Weight arrays = type.is(TypeKind::Array) ? 1 : 0;
  const auto over = [&](Expression::Kind kind) -> Maybe {
    if (functionsLeft_ < 0) return std::nullopt;
    Maybe array = path([&](const Type& each) {
      return each.is(TypeKind::Array) && context().conforms(each, Context::Within::Body);
    });
    if (!array) array = value({TypeKind::Array, {scalar()}}, 0);
    const Type& element = array->type.parts[0];
    if (kind == Reduce) {
      return Expression{kind,
                        type,
                        {*array, value(type, 0),
                         functionValue({TypeKind::Differentiable, {type, element, type}})}};
    }
    const TypeKind function = kind == Map ? TypeKind::Differentiable : TypeKind::Function;
    return Expression{kind, type, {*array, functionValue({function, {element, type.parts[0]}})}};
  };
  return attempt<Expression>({
      {3 * arrays, Feature::Repeating,
       [&] {
         return Expression{Repeating, type, {value(type.parts[0], depth - 1)}};
       }},
      {3 * arrays, Feature::Concatenation,
       [&] {
         return Expression{Concatenate, type, {value(type, depth - 1), value(type, depth - 1)}};
       }},
      {3 * arrays, Feature::Map, [&] { return over(Map); }},
      {6 * arrays, Feature::PlainMap, [&] { return over(PlainMap); }},
      {1, Feature::Reduce, [&] { return over(Reduce); }},
  });
}

Expression Draft::value(const Type& type, unsigned depth) {
  using enum Expression::Kind;
  if (!context().carries(type) && !isFunction(type)) return constant(type);
  const Weight deep = depth > 0 ? 1 : 0;
  const auto part = [&](const Type& each) {
    const bool fixed = isConcrete(each) && chance(10);
    return fixed ? constant(each) : value(each, depth > 0 ? depth - 1 : 0);
  };
  const bool composable = !type.is(TypeKind::Optional) || allows(Feature::Wrapping);
  return choose<Expression>({
      {depth > 0 ? 300U : 3000U, Feature::None, [&] { return path(equalTo(type)); }},
      {isScalar(type) ? 200U : 0U, Feature::Conversion,
       [&] {
         const Maybe other = path([&](const Type& each) { return isScalar(each) && each != type; });
         return other ? Maybe({Convert, type, {*other}}) : std::nullopt;
       }},
      {500 * deep, Feature::None, [&] { return arithmetic(type, depth); }},
      {composable ? 500U : 0U, Feature::None, [&] { return compose(type, part); }},
      {isFunction(type) ? 500U : 0U, Feature::None, [&] { return functionValue(type); }},
      {400 * deep, Feature::Arrays, [&] { return collection(type, depth); }},
      {200 * deep, Feature::Ternary,
       [&] {
         return Expression{
             Ternary, type, {condition(), value(type, depth - 1), value(type, depth - 1)}};
       }},
      {functionsLeft_ > 0 ? 1200 * deep : 0, Feature::Calls, [&] { return call(type); }},
      {150 * deep, Feature::Calls, [&] { return repeatedCall(type); }},
      {800 * deep, Feature::SuperCall, [&] { return superCall(type); }},
      {1, Feature::None, [&] { return constant(type); }},
  });
}

// Adds a multiple of each variable that nothing has read.
Expression Draft::withUnused(Expression sum) {
  using enum Expression::Kind;
  const Type type = sum.type;
  for (const Binding& binding : frame().scope) {
    if (binding.uses > 0 || !binding.varied || chance(5)) continue;
    std::vector<Expression> candidates;
    addPaths({Variable, binding.variable.type, {}, binding.variable.id}, Access::Read, false,
             candidates);
    std::erase_if(candidates, [&](const Expression& each) { return !isScalar(each.type); });
    for (bool more = true; more && !candidates.empty();
         more = candidates.size() > 1 && chance(40)) {
      Expression term = *take(candidates);
      if (term.type != type) term = {Convert, type, {term}};
      sum = {Add, type, {sum, {Multiply, type, {number(type), term}}}};
    }
  }
  return sum;
}

}  // namespace wrtcheck::generators::programs
