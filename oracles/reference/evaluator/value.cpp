#include "oracles/reference/evaluator/value.h"

#include <utility>

#include "model/program/walk.h"
#include "oracles/reference/evaluator/elementary.h"

namespace wrtcheck::reference {
namespace {

using namespace program;

constexpr std::size_t longestArray = 256;

Value withoutDerivative(Value value) {
  value.number = value.number.withoutDerivative();
  for (Value& part : value.parts) part = withoutDerivative(std::move(part));
  return value;
}

Value negated(Value value) {
  value.number = value.number * -1;
  for (Value& lane : value.parts) lane = negated(std::move(lane));
  return value;
}

Value truth(bool holds) { return {TypeKind::Bool, holds ? 1 : 0}; }

Value unary(const Program& program, const Expression& node, Value operand) {
  switch (node.get<Unary>().op) {
    case UnaryOp::Negate:
      return negated(std::move(operand));
    case UnaryOp::Convert:
      return {node.type, operand.number};
    case UnaryOp::Parity:
      return {node.type, static_cast<int>(operand.number.value()) % 2};
    case UnaryOp::IsNil:
      return truth(operand.parts.empty());
    case UnaryOp::WithoutDerivative:
      return withoutDerivative(std::move(operand));
    case UnaryOp::Count:
      return {node.type, static_cast<double>(operand.parts.size())};
    case UnaryOp::Sum:
      return {node.type, operand.parts[0].number + operand.parts[1].number};
    case UnaryOp::Unwrap:
      return partOf(program, node, operand);
    case UnaryOp::Repeating:
    case UnaryOp::Splat:
      return {node.type, {}, {operand, operand}};
    case UnaryOp::Inject:
    case UnaryOp::Some:
    case UnaryOp::OptionalInit:
    case UnaryOp::OptionalTry:
      return {node.type, {}, {std::move(operand)}};
    case UnaryOp::Is:
    case UnaryOp::Cast: {
      // A cast looks into an optional, and its derivative does not.
      if (operand.type.is(TypeKind::Optional)) throw Discarded("casts an optional");
      const Type& declared = node.get<Unary>().operand->type;
      const bool passes = declared.is(TypeKind::Variable) ? operand.type.is(TypeKind::Float)
                                                          : !operand.type.is(declared.nominal());
      if (node.is(UnaryOp::Is)) return truth(passes);
      if (!passes) throw Discarded("traps");
      break;
    }
    case UnaryOp::Copy:
    case UnaryOp::Erase:
    case UnaryOp::Try:
    case UnaryOp::ForcedTry:
      break;
  }
  return operand;
}

Value binary(const Program& program, const Expression& node, Value left, Value right) {
  const BinaryOp op = node.get<Binary>().op;
  switch (op) {
    case BinaryOp::Minimum:
    case BinaryOp::Maximum:
      return (left.number < right.number) == (op == BinaryOp::Minimum) ? left : right;
    case BinaryOp::Less:
      return truth(left.number < right.number);
    case BinaryOp::Index:
      return partOf(program, node, left, right.number.value());
    case BinaryOp::Lanes:
      return {node.type, {}, {std::move(left), std::move(right)}};
    default:
      return combine(op, std::move(left), right);
  }
}

}  // namespace

Value combine(BinaryOp op, Value left, const Value& right) {
  if (left.type.is(TypeKind::Array)) {
    left.parts.insert(left.parts.end(), right.parts.begin(), right.parts.end());
    if (left.parts.size() > longestArray) throw Discarded("too long");
  } else if (left.type.is(TypeKind::Vector)) {
    for (std::size_t i = 0; i < left.parts.size(); ++i) {
      left.parts[i] = combine(op, left.parts[i], right.parts[i]);
    }
  } else {
    left.number = op == BinaryOp::Add        ? left.number + right.number
                  : op == BinaryOp::Subtract ? left.number - right.number
                  : op == BinaryOp::Multiply ? left.number * right.number
                                             : left.number / right.number;
  }
  return left;
}

Value& partOf(const Program& program, const Expression& node, Value& whole, double index) {
  if (whole.changes && *whole.changes != whole.changesSeen) throw Discarded("aliased");
  if (const auto* element = node.as<Element>()) {
    index = static_cast<double>(element->position);
  } else if (const auto* lane = node.as<Lane>()) {
    index = static_cast<double>(lane->position);
  } else if (const auto* member = node.as<Member>()) {
    const Nominal& own = nominalOf(program, whole.type.nominal());
    index = static_cast<double>(
        positionOf(own.base ? nominalOf(program, *own.base) : own, member->field));
  }
  if (index < 0 || index >= static_cast<double>(whole.parts.size())) throw Discarded("traps");
  return whole.parts[static_cast<std::size_t>(index)];
}

Value operate(const Program& program, const Expression& node, std::vector<Value> operands) {
  if (node.is<Unary>()) return unary(program, node, std::move(operands[0]));
  if (node.is<Binary>()) {
    return binary(program, node, std::move(operands[0]), std::move(operands[1]));
  }
  if (node.is<Fused>()) {
    return {node.type, operands[0].number + operands[1].number * operands[2].number};
  }
  if (const auto* math = node.as<Math>()) {
    std::vector<Dual> arguments;
    arguments.reserve(operands.size());
    for (const Value& each : operands) arguments.push_back(each.number);
    return {node.type, elementary(math->function, arguments)};
  }
  if (node.is(MemberAccess::Direct) &&
      declarerOf(program, ownerOf(node)->type, node.get<Member>().field).base) {
    return {node.type, subclassFieldValue};
  }
  if (node.is(MemberAccess::Chain)) {
    if (operands[0].parts.empty()) return {node.type};
    return {node.type, {}, {partOf(program, node, operands[0].parts[0])}};
  }
  if (node.is<Member>() || node.is<Element>() || node.is<Lane>()) {
    return partOf(program, node, operands[0]);
  }
  Value made{node.type, {}, std::move(operands)};
  if (const auto* enumCase = node.as<EnumCase>()) made.enumCase = enumCase->field;
  if (const auto* construct = node.as<Construct>()) {
    made.type = nominalType(construct->nominal);
    if (isClass(program, node.type)) made.changes = std::make_shared<unsigned>();
  }
  return made;
}

}  // namespace wrtcheck::reference
