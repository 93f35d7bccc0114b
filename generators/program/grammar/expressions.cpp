#include "generators/program/grammar/expressions.h"

#include "generators/program/grammar/calls.h"
#include "generators/program/grammar/compounds.h"
#include "generators/program/grammar/constants.h"
#include "generators/program/grammar/function_values.h"
#include "generators/program/grammar/library.h"
#include "generators/program/grammar/paths.h"
#include "generators/program/grammar/types.h"

namespace wrtcheck::generators::programs {
namespace {

MaybeExpression drawArithmetic(Draft& draft, const Type& type, unsigned depth) {
  using enum BinaryOp;
  if (!isArithmetic(type)) return std::nullopt;
  const Policy::Arithmetic& policy = draft.policy.arithmetic;
  const bool scalar = isScalar(type);
  const auto operand = [&] { return drawValue(draft, type, depth - 1); };
  const auto times = [&](const Expression& factor) {
    return binaryOf(Multiply, type, factor, operand());
  };
  const auto timesIf = [&](const MaybeExpression& factor) {
    return factor ? times(*factor) : factor;
  };
  const auto multiple = [&] { return times(drawLiteral(draft, type)); };
  const auto combine = [&](BinaryOp op) {
    return Expression{type, Binary{op, multiple(), operand()}};
  };
  return draft.choose<Expression>({
      {policy.scaled, Feature::None, multiple},
      {policy.sum, Feature::None,
       [&] { return combine(draft.chance(policy.add) ? Add : Subtract); }},
      {policy.product, Feature::None, [&] { return times(operand()); }},
      {onlyIf(scalar, policy.quotient), Feature::Division,
       [&] { return binaryOf(Divide, type, operand(), literalOf(type, 4)); }},
      {policy.negation, Feature::Negation,
       [&] { return unaryOf(UnaryOp::Negate, type, operand()); }},
      {onlyIf(scalar, policy.extremum), Feature::MinMax,
       [&] { return combine(draft.chance(policy.minimum) ? Minimum : Maximum); }},
      {onlyIf(scalar, policy.fused), Feature::Fused,
       [&] {
         return Expression{type, Fused{operand(), drawLiteral(draft, type), operand()}};
       }},
      {policy.withoutDerivative, Feature::WithoutDerivative,
       [&] { return times(unaryOf(UnaryOp::WithoutDerivative, type, operand())); }},
      {onlyIf(scalar, policy.math), Feature::Math, [&] { return timesIf(drawMath(draft, type)); }},
      {onlyIf(scalar, policy.innerGradient), Feature::InnerGradient,
       [&] { return timesIf(drawInnerGradient(draft, type)); }},
      {onlyIf(type.is(TypeKind::Float), policy.cast), Feature::Casts,
       [&]() -> MaybeExpression {
         const MaybeExpression generic = drawPath(draft, ofKind(TypeKind::Variable));
         if (!generic) return std::nullopt;
         return Expression{type,
                           Ternary{unaryOf(UnaryOp::Is, TypeKind::Bool, *generic),
                                   times(unaryOf(UnaryOp::Cast, type, *generic)), multiple()}};
       }},
      {onlyIf(scalar, policy.integerFactor), Feature::Conversion,
       [&] { return times(unaryOf(UnaryOp::Convert, type, drawInteger(draft))); }},
  });
}

// An array to map or reduce, if there is room for the function that does it.
MaybeExpression drawArrayOperand(Draft& draft) {
  if (draft.functionsLeft < 0) return std::nullopt;
  MaybeExpression array = drawPath(draft, [&](const Type& each) {
    return each.is(TypeKind::Array) && draft.context().conforms(each, Context::Within::Body);
  });
  if (array) return array;
  return drawValue(draft, arrayOf(drawScalarType(draft)), 0);
}

MaybeExpression drawMap(Draft& draft, const Type& type, BinaryOp op) {
  const MaybeExpression array = drawArrayOperand(draft);
  if (!array) return std::nullopt;
  const Type transform =
      functionType({array->type.inner()}, type.inner(),
                   op == BinaryOp::Map ? TypeKind::Differentiable : TypeKind::Function);
  return binaryOf(op, type, *array, drawFunctionValue(draft, transform));
}

MaybeExpression drawReduce(Draft& draft, const Type& type) {
  const MaybeExpression array = drawArrayOperand(draft);
  if (!array) return std::nullopt;
  const Type combine = functionType({type, array->type.inner()}, type);
  return Expression{type,
                    Reduce{*array, drawValue(draft, type, 0), drawFunctionValue(draft, combine)}};
}

MaybeExpression drawConversion(Draft& draft, const Type& type) {
  const MaybeExpression other =
      drawPath(draft, [&](const Type& each) { return isScalar(each) && each != type; });
  if (!other) return std::nullopt;
  return unaryOf(UnaryOp::Convert, type, *other);
}

}  // namespace

MaybeExpression drawCollection(Draft& draft, const Type& type, unsigned depth) {
  if (!draft.context().conforms(type)) return std::nullopt;
  const Policy::Collections& policy = draft.policy.collections;
  const bool isArray = type.is(TypeKind::Array);
  const auto operand = [&](const Type& each) { return drawValue(draft, each, depth - 1); };
  return draft.attempt<Expression>({
      {onlyIf(isArray, policy.repeating), Feature::Repeating,
       [&] { return unaryOf(UnaryOp::Repeating, type, operand(type.inner())); }},
      {onlyIf(isArray, policy.concatenation), Feature::Concatenation,
       [&] {
         return Expression{type, Binary{BinaryOp::Concatenate, operand(type), operand(type)}};
       }},
      {onlyIf(isArray, policy.map), Feature::Map,
       [&] { return drawMap(draft, type, BinaryOp::Map); }},
      {onlyIf(isArray, policy.plainMap), Feature::PlainMap,
       [&] { return drawMap(draft, type, BinaryOp::PlainMap); }},
      {policy.reduce, Feature::Reduce, [&] { return drawReduce(draft, type); }},
  });
}

Expression drawValue(Draft& draft, const Type& type, unsigned depth) {
  if (!draft.context().carries(type) && !isFunction(type)) return drawConstant(draft, type);
  const Policy::Values& policy = draft.policy.values;
  const bool nests = depth > 0;
  const auto inner = [&](const Type& each) {
    return drawValue(draft, each, nests ? depth - 1 : 0);
  };
  const auto part = [&](const Type& each) {
    const bool constant = isConcrete(each) && draft.chance(draft.policy.compounds.constantPart);
    return constant ? drawConstant(draft, each) : inner(each);
  };
  const bool composable = !type.is(TypeKind::Optional) || draft.allows(Feature::Wrapping);
  return draft.choose<Expression>({
      {nests ? policy.outerPath : policy.innermostPath, Feature::None,
       [&] { return drawPath(draft, equalTo(type)); }},
      {onlyIf(isScalar(type), policy.conversion), Feature::Conversion,
       [&] { return drawConversion(draft, type); }},
      {onlyIf(nests, policy.arithmetic), Feature::None,
       [&] { return drawArithmetic(draft, type, depth); }},
      {onlyIf(composable, policy.compound), Feature::None,
       [&] { return drawCompound(draft, type, part); }},
      {onlyIf(isFunction(type), policy.function), Feature::None,
       [&] { return drawFunctionValue(draft, type); }},
      {onlyIf(nests, policy.collection), Feature::Arrays,
       [&] { return drawCollection(draft, type, depth); }},
      {onlyIf(nests, policy.ternary), Feature::Ternary,
       [&] {
         return Expression{type, Ternary{drawCondition(draft), inner(type), inner(type)}};
       }},
      {onlyIf(nests && draft.functionsLeft > 0, policy.call), Feature::Calls,
       [&] { return drawCall(draft, {type}); }},
      {onlyIf(nests, policy.repeatedCall), Feature::Calls,
       [&] { return drawRepeatedCall(draft, type); }},
      {onlyIf(nests, policy.superCall), Feature::SuperCall,
       [&] { return drawSuperCall(draft, type); }},
      {policy.constant, Feature::None, [&] { return drawConstant(draft, type); }},
  });
}

Expression withUnusedVariables(Draft& draft, Expression sum) {
  const Policy::Values& policy = draft.policy.values;
  const Type type = sum.type;
  for (const ScopeEntry& entry : draft.frame().scope) {
    if (entry.uses > 0 || !entry.varied || draft.chance(policy.leaveUnused)) continue;
    std::vector<Expression> candidates = drawPathsInto(draft, refTo(entry.variable));
    std::erase_if(candidates, [&](const Expression& each) { return !isScalar(each.type); });
    while (MaybeExpression term = takePath(draft, candidates)) {
      if (term->type != type) term = unaryOf(UnaryOp::Convert, type, *term);
      sum = binaryOf(BinaryOp::Add, type, std::move(sum), scaled(draft, *term));
      if (candidates.size() == 1 || !draft.chance(policy.anotherUnusedPart)) break;
    }
  }
  return sum;
}

Expression scaled(Draft& draft, Expression value) {
  const Type type = value.type;
  return binaryOf(BinaryOp::Multiply, type, drawLiteral(draft, type), std::move(value));
}

}  // namespace wrtcheck::generators::programs
