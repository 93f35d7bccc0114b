#include "oracles/reference/evaluator/value.h"

#include <utility>

namespace wrtcheck::reference {
namespace {

using program::ExpressionKind;
using program::TypeKind;

Value withoutDerivative(Value value) {
  value.number = value.number.value();
  for (Value& part : value.parts) part = withoutDerivative(std::move(part));
  return value;
}

Value negated(Value value) {
  value.number = value.number * -1;
  for (Value& lane : value.parts) lane = negated(std::move(lane));
  return value;
}

}  // namespace

Value combine(ExpressionKind kind, Value left, const Value& right) {
  if (left.type.is(TypeKind::Array)) {
    left.parts.insert(left.parts.end(), right.parts.begin(), right.parts.end());
    if (left.parts.size() > 256) throw Discarded("too long");
  } else if (left.type.is(TypeKind::Vector)) {
    for (std::size_t i = 0; i < left.parts.size(); ++i) {
      left.parts[i] = combine(kind, left.parts[i], right.parts[i]);
    }
  } else {
    left.number = kind == ExpressionKind::Add        ? left.number + right.number
                  : kind == ExpressionKind::Subtract ? left.number - right.number
                  : kind == ExpressionKind::Multiply ? left.number * right.number
                                                     : left.number / right.number;
  }
  return left;
}

Value& partOf(const program::Program& program, const program::Expression& node, Value& whole,
              double index) {
  if (whole.changes && *whole.changes != whole.changesSeen) throw Discarded("aliased");
  if (node.is(ExpressionKind::Element) || node.is(ExpressionKind::Lane)) {
    index = node.id;
  } else if (whole.type.is(TypeKind::Nominal)) {
    const program::Nominal& own = nominalOf(program, whole.type.id);
    index = static_cast<double>(
        positionOf(own.base != 0 ? nominalOf(program, own.base) : own, node.id));
  }
  if (index < 0 || index >= static_cast<double>(whole.parts.size())) throw Discarded("traps");
  return whole.parts[static_cast<std::size_t>(index)];
}

Value operate(const program::Program& program, const program::Expression& node,
              std::vector<Value> operands) {
  using enum program::Expression::Kind;
  const auto number = [&](const Dual& result) { return Value{node.type, result}; };
  const auto truth = [&](bool holds) { return number(holds ? 1 : 0); };
  const auto operand = [&](std::size_t i) -> const Dual& { return operands.at(i).number; };
  switch (node.kind) {
    case Add:
    case Subtract:
    case Multiply:
    case Divide:
    case Concatenate:
      return combine(node.kind, operands[0], operands[1]);
    case Negate:
      return negated(operands[0]);
    case Minimum:
    case Maximum:
      return operands[(operand(0) < operand(1)) == node.is(Minimum) ? 0 : 1];
    case Fused:
      return number(operand(0) + operand(1) * operand(2));
    case Convert:
      return number(operand(0));
    case Parity:
      return number(static_cast<int>(operand(0).value()) % 2);
    case Less:
      return truth(operand(0) < operand(1));
    case IsNil:
      return truth(operands[0].parts.empty());
    case Count:
      return number(static_cast<double>(operands[0].parts.size()));
    case Sum:
      return number(operands[0].parts[0].number + operands[0].parts[1].number);
    case Constant:
      return withoutDerivative(operands[0]);
    case Erase:
      return operands[0];
    case Element:
    case Field:
    case KeyPath:
    case Lane:
    case Unwrap:
    case Index:
      return partOf(program, node, operands[0], node.is(Index) ? operand(1).value() : 0);
    case Chain:
      if (operands[0].parts.empty()) return {node.type};
      return {node.type, {}, {partOf(program, node, operands[0].parts[0])}};
    case Repeating:
    case Splat:
      return {node.type, {}, {operands[0], operands[0]}};
    case Construct: {
      Value instance{{TypeKind::Nominal, {}, node.id}, {}, std::move(operands)};
      if (isClass(program, node.type)) instance.changes = std::make_shared<unsigned>();
      return instance;
    }
    default:
      return {node.type, node.number, std::move(operands), node.id};
  }
}

}  // namespace wrtcheck::reference
