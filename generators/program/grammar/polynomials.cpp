#include "generators/program/grammar/polynomials.h"

#include <algorithm>

#include "generators/program/grammar/constants.h"
#include "model/program/validity.h"

namespace wrtcheck::generators::programs {
namespace {

// The value and its fields, as far as they are differentiable.
void addTerms(const Context& context, const Expression& whole, std::vector<Expression>& found) {
  if (!context.conforms(whole.type)) return;
  found.push_back(whole);
  if (!whole.type.is(TypeKind::Nominal)) return;
  for (const Field& field : nominalOf(context.program, whole.type.nominal()).fields) {
    const Type type = fieldType(context.program, whole.type, field.id);
    if (!field.noDerivative) addTerms(context, {type, Member{whole, field.id}}, found);
  }
}

Expression drawScalarPolynomial(Draft& draft, const Type& type,
                                const std::vector<Expression>& terms) {
  const Policy::Polynomials& policy = draft.policy.polynomials;
  std::vector<Expression> scalars;
  for (const Expression& term : terms) {
    if (!isScalar(term.type)) continue;
    scalars.push_back(term.type == type ? term : unaryOf(UnaryOp::Convert, type, term));
  }
  MaybeExpression sum;
  for (const Expression& each : scalars) {
    if (scalars.size() > policy.termsAlwaysKept && draft.chance(policy.dropTerm)) continue;
    const Expression factor =
        draft.chance(policy.product) ? draft.oneOf(scalars) : drawLiteral(draft, type);
    const Expression term = binaryOf(BinaryOp::Multiply, type, factor, each);
    sum = sum ? binaryOf(BinaryOp::Add, type, *sum, term) : term;
  }
  return sum ? *sum : drawLiteral(draft, type);
}

MaybeExpression drawPolynomial(Draft& draft, const Type& type,
                               const std::vector<Expression>& terms) {
  if (isScalar(type)) return drawScalarPolynomial(draft, type, terms);
  std::vector<Expression> fitting = terms;
  std::erase_if(fitting, [&](const Expression& each) { return each.type != type; });
  if (!fitting.empty()) return draft.oneOf(fitting);
  if (!type.is(TypeKind::Nominal)) return std::nullopt;
  Construct made{type.nominal(), {}};
  for (const Field& field : nominalOf(draft.program, type.nominal()).fields) {
    const Type held = fieldType(draft.program, type, field.id);
    if (field.noDerivative && !hasLiterals(held)) return std::nullopt;
    const MaybeExpression part =
        field.noDerivative ? drawLiteral(draft, held) : drawPolynomial(draft, held, terms);
    if (!part) return std::nullopt;
    made.arguments.push_back(*part);
  }
  return Expression{type, std::move(made)};
}

MaybeExpression drawPolynomialResult(Draft& draft, const Type& type,
                                     const std::vector<Expression>& terms) {
  if (!type.is(TypeKind::Tuple)) return drawPolynomial(draft, type, terms);
  TupleLiteral made;
  for (const Type& part : type.parts()) {
    const MaybeExpression element = drawPolynomial(draft, part, terms);
    if (!element) return std::nullopt;
    made.elements.push_back(*element);
  }
  return Expression{type, std::move(made)};
}

}  // namespace

std::optional<Block> drawPolynomialBody(Draft& draft, const Function& function) {
  const Policy::Polynomials& policy = draft.policy.polynomials;
  if (!canBeDifferentiable(draft.context(), function) ||
      function.placement == Placement::Requirement || function.effect != Function::Effect::None ||
      std::ranges::count(function.generics, Generic::Pin::SameType, &Generic::pin) > 0) {
    return std::nullopt;
  }
  // It would be all that the program has.
  if (function.id == draft.program.root && draft.functionsLeft > 0 && !draft.chance(policy.root)) {
    return std::nullopt;
  }
  std::vector<Expression> terms;
  std::vector<Expression> places;
  for (const Parameter& each : function.parameters) {
    if (!isPlain(each.passing) || isFunction(each.type)) return std::nullopt;
    addTerms(draft.context(), refTo(each), each.passing == Passing::Inout ? places : terms);
  }
  Block block;
  for (const Expression& place : places) {
    if (!isScalar(place.type) || (!block.empty() && draft.chance(policy.dropUpdate))) continue;
    block.emplace_back(
        Update{UpdateOp::Add, place, drawScalarPolynomial(draft, place.type, terms)});
  }
  if (isVoid(function.result)) return block;
  const MaybeExpression result = drawPolynomialResult(draft, function.result, terms);
  if (!result) return std::nullopt;
  block.emplace_back(Return{result});
  return block;
}

}  // namespace wrtcheck::generators::programs
