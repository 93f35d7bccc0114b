#include "generators/program/grammar/constants.h"

#include <array>

#include "generators/program/grammar/compounds.h"
#include "generators/program/grammar/function_values.h"
#include "generators/program/grammar/paths.h"

namespace wrtcheck::generators::programs {
namespace {

// The offset keeps the literal from being equal to the path.
MaybeExpression drawComparison(Draft& draft, const TypeTest& fits, double offset) {
  const MaybeExpression path = drawPath(draft, fits);
  if (!path) return std::nullopt;
  Expression literal = drawLiteral(draft, path->type);
  literal.get<Literal>().number += offset;
  return draft.chance(draft.policy.conditions.literalLast) ? lessOf(*path, literal)
                                                           : lessOf(literal, *path);
}

Expression drawTest(Draft& draft, bool mayCombine) {
  const Policy::Conditions& policy = draft.policy.conditions;
  const Type type{TypeKind::Bool};
  // To be tested is not to be used.
  const std::vector<ScopeEntry> before = draft.frame().scope;
  Expression made = draft.choose<Expression>({
      {policy.scalar, Feature::None, [&] { return drawComparison(draft, isScalar, 0.25); }},
      {policy.integer, Feature::None,
       [&] { return drawComparison(draft, ofKind(TypeKind::Int), 0); }},
      {policy.path, Feature::None, [&] { return drawPath(draft, equalTo(type)); }},
      {onlyIf(mayCombine, policy.both), Feature::ShortCircuit,
       [&] {
         return Expression{type,
                           Binary{BinaryOp::And, drawTest(draft, false), drawTest(draft, false)}};
       }},
      {policy.isNil, Feature::Optionals,
       [&]() -> MaybeExpression {
         const MaybeExpression optional = drawPath(draft, ofKind(TypeKind::Optional));
         if (!optional) return std::nullopt;
         return unaryOf(UnaryOp::IsNil, type, *optional);
       }},
      {policy.typeTest, Feature::ClassTest,
       [&]() -> MaybeExpression {
         const MaybeExpression object = drawPath(draft, [&](const Type& each) {
           return each.is(TypeKind::Nominal) && subclassOf(draft.program, each.nominal());
         });
         if (!object) return std::nullopt;
         return unaryOf(UnaryOp::Is, type, *object);
       }},
      {policy.twoIntegers, Feature::None,
       [&] {
         return Expression{type, Binary{BinaryOp::Less, drawInteger(draft), drawInteger(draft)}};
       }},
  });
  draft.frame().scope = before;
  return made;
}

}  // namespace

Expression drawLiteral(Draft& draft, const Type& type) {
  if (type.is(TypeKind::Vector)) {
    const Type lane{TypeKind::Float};
    return {type, Binary{BinaryOp::Lanes, drawLiteral(draft, lane), drawLiteral(draft, lane)}};
  }
  if (isScalar(type)) {
    // Neighbours differ, so that a partial that is swapped or dropped shows.
    constexpr std::array numbers{2.0, 3.0, 5.0, -1.5, 4.0, 7.0, -2.0, 0.5, 6.0, -3.0, 2.5};
    return literalOf(type, numbers.at(draft.numbersDrawn++ % numbers.size()));
  }
  const Range range = type.is(TypeKind::Int) ? draft.policy.integers.others : Range{0, 1};
  return literalOf(type, static_cast<double>(draft.within(range)));
}

Expression drawData(Draft& draft, const Type& type) {
  if (isFunction(type)) return drawFunctionValue(draft, type);
  if (hasLiterals(type) || type.is(TypeKind::Vector)) return drawLiteral(draft, type);
  MaybeExpression made =
      drawCompound(draft, type, [&](const Type& part) { return drawData(draft, part); });
  if (!made) throw Invalid("a generic type has no literal");
  return *std::move(made);
}

Expression drawConstant(Draft& draft, const Type& type) {
  const Policy::Constants& policy = draft.policy.constants;
  return draft.choose<Expression>({
      {policy.literal, Feature::None,
       [&]() -> MaybeExpression {
         if (!isConcrete(type) && !isFunction(type)) return std::nullopt;
         return drawData(draft, type);
       }},
      {policy.path, Feature::None,
       [&] {
         std::vector<Expression> candidates = drawPathsInScope(draft, Access::Read);
         std::erase_if(candidates, [&](const Expression& each) {
           return each.type != type || isVaried(draft, each);
         });
         return takePath(draft, candidates);
       }},
      {policy.withoutDerivative, Feature::WithoutDerivative,
       [&]() -> MaybeExpression {
         if (contains(type, isFunction)) return std::nullopt;
         const MaybeExpression varied = drawPath(draft, equalTo(type));
         if (!varied) return std::nullopt;
         return unaryOf(UnaryOp::WithoutDerivative, type, *varied);
       }},
  });
}

Expression drawInteger(Draft& draft) {
  const Policy::Integers& policy = draft.policy.integers;
  const Type type{TypeKind::Int};
  return draft.choose<Expression>({
      {policy.literal, Feature::None,
       [&] { return literalOf(type, static_cast<double>(draft.within(policy.counts))); }},
      {policy.path, Feature::None, [&] { return drawPath(draft, equalTo(type)); }},
      {policy.count, Feature::Count,
       [&]() -> MaybeExpression {
         const MaybeExpression array = drawPath(draft, ofKind(TypeKind::Array));
         if (!array) return std::nullopt;
         markUnused(draft, *array);
         return unaryOf(UnaryOp::Count, type, *array);
       }},
  });
}

Expression drawCondition(Draft& draft) { return drawTest(draft, true); }

Expression lessOf(Expression left, Expression right) {
  return binaryOf(BinaryOp::Less, TypeKind::Bool, std::move(left), std::move(right));
}

}  // namespace wrtcheck::generators::programs
