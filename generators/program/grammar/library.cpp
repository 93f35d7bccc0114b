#include "generators/program/grammar/library.h"

#include "generators/program/grammar/constants.h"
#include "generators/program/grammar/expressions.h"
#include "generators/program/grammar/function_values.h"
#include "generators/program/grammar/paths.h"

namespace wrtcheck::generators::programs {
namespace {

Expression into(Domain domain, const Expression& number) {
  using enum BinaryOp;
  const Type& type = number.type;
  // Most numbers of a program are too large for `exp`, or have no fraction.
  if (domain == Domain::Real) return binaryOf(Multiply, type, literalOf(type, 0.1875), number);
  Expression large =
      binaryOf(Add, type, binaryOf(Multiply, type, number, number), literalOf(type, 1.25));
  return domain == Domain::AboveOne ? large : binaryOf(Divide, type, number, large);
}

}  // namespace

MaybeExpression drawMath(Draft& draft, const Type& type) {
  const MathSignature& signature = draft.oneOf(mathSignatures());
  Math made{signature.function, {}};
  for (const Domain domain : signature.parameters) {
    const MaybeExpression number = drawPath(draft, equalTo(type));
    if (!number) return std::nullopt;
    made.arguments.push_back(into(domain, *number));
  }
  return Expression{type, std::move(made)};
}

MaybeExpression drawInnerGradient(Draft& draft, const Type& type) {
  if (draft.functionsLeft <= 0) return std::nullopt;
  const Expression function = drawFunctionValue(draft, functionType({type}, type));
  const bool varies = draft.chance(draft.policy.arithmetic.variedPoint, Feature::HigherOrder);
  return binaryOf(BinaryOp::Gradient, type, function,
                  varies ? drawValue(draft, type, 0) : drawConstant(draft, type));
}

}  // namespace wrtcheck::generators::programs
