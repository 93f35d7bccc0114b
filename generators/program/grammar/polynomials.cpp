#include <algorithm>

#include "generators/program/grammar/draft.h"
#include "model/program/validity.h"

// Bodies that are simple enough for the printer to write their pullbacks.
namespace wrtcheck::generators::programs {
namespace {

void addFields(const Context& context, const Expression& whole, std::vector<Expression>& found) {
  if (!context.conforms(whole.type)) return;
  found.push_back(whole);
  if (!whole.type.is(TypeKind::Nominal)) return;
  for (const Field& field : nominalOf(context.program, whole.type.id).fields) {
    const Type type = fieldType(context.program, whole.type, field.id);
    if (!field.noDerivative)
      addFields(context, {ExpressionKind::Field, type, {whole}, field.id}, found);
  }
}

}  // namespace

Draft::Maybe Draft::polynomial(const Type& type, const std::vector<Expression>& terms) {
  using enum Expression::Kind;
  std::vector<Expression> fitting;
  for (const Expression& term : terms) {
    if (term.type == type) {
      fitting.push_back(term);
    } else if (isScalar(type) && isScalar(term.type)) {
      fitting.push_back({Convert, type, {term}});
    }
  }
  if (isScalar(type)) {
    Maybe sum;
    for (const Expression& each : fitting) {
      if (fitting.size() > 3 && chance(40)) continue;
      const Expression term{
          Multiply, type, {chance(20) ? fitting[below(fitting.size())] : number(type), each}};
      sum = sum ? Expression{Add, type, {*sum, term}} : term;
    }
    return sum ? sum : number(type);
  }
  if (!fitting.empty()) return fitting[below(fitting.size())];
  if (!type.is(TypeKind::Nominal)) return std::nullopt;
  Expression made{Construct, type, {}, type.id};
  for (const program::Field& field : std::vector(nominalOf(program_, type.id).fields)) {
    const Type held = fieldType(program_, type, field.id);
    const bool literal = held.kind >= TypeKind::Float && held.kind <= TypeKind::String;
    const Maybe part = !field.noDerivative ? polynomial(held, terms)
                       : literal           ? Maybe(number(held))
                                           : std::nullopt;
    if (!part) return std::nullopt;
    made.operands.push_back(*part);
  }
  return made;
}

std::optional<Block> Draft::polynomialBody(const Function& function) {
  const auto isPinned = [](const Generic& each) { return each.pin == Generic::Pin::SameType; };
  if (!canBeDifferentiable(context(), function) || function.placement == Placement::Requirement ||
      function.effect != Function::Effect::None ||
      std::ranges::any_of(function.generics, isPinned) ||
      // It would be all that the program has.
      (function.id == program_.root && functionsLeft_ > 0 && !chance(10))) {
    return std::nullopt;
  }
  std::vector<Expression> terms;
  std::vector<Expression> places;
  for (const Parameter& each : function.parameters) {
    if (each.passing > Passing::Inout || isFunction(each.type)) return std::nullopt;
    addFields(context(), {ExpressionKind::Variable, each.type, {}, each.id},
              each.passing == Passing::Inout ? places : terms);
  }
  Block block;
  for (const Expression& place : places) {
    if (!isScalar(place.type) || (!block.empty() && chance(40))) continue;
    block.push_back({StatementKind::AddAssign, {place, *polynomial(place.type, terms)}});
  }
  const Type& result = function.result;
  if (isVoid(result)) return block;
  Expression tuple{ExpressionKind::Tuple, result};
  for (const Type& part : result.is(TypeKind::Tuple) ? result.parts : std::vector{result}) {
    const Maybe made = polynomial(part, terms);
    if (!made) return std::nullopt;
    tuple.operands.push_back(*made);
  }
  block.push_back(
      {StatementKind::Return, {result.is(TypeKind::Tuple) ? tuple : tuple.operands[0]}});
  return block;
}

}  // namespace wrtcheck::generators::programs
