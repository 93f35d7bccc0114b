#include <algorithm>

#include "model/program/validity.h"

namespace wrtcheck::program {
namespace {

using Types = std::vector<Type>;

bool isStoredMember(const Context& context, const Type& owner) {
  return owner.is(TypeKind::Nominal) &&
         nominalOf(context.program, owner.id).kind != Nominal::Kind::Enum;
}

bool constructs(const Context& context, const Expression& node, const Types& operands) {
  if (!isStoredMember(context, node.type)) return false;
  const Nominal& nominal = nominalOf(context.program, node.type.id);
  Types fields;
  for (const Field& field : nominal.fields) {
    fields.push_back(fieldType(context.program, node.type, field.id));
  }
  return fields == operands && nominal.base == 0 &&
         (node.id == nominal.id || nominalOf(context.program, node.id).base == nominal.id);
}

bool erases(const Context& context, const Type& type, const Type& operand) {
  if (type.is(TypeKind::Any)) return !isFunction(operand) && !operand.is(TypeKind::Any);
  return type.is(TypeKind::Existential) &&
         conformanceOf(context.program, operand, type.id) != nullptr;
}

}  // namespace

bool isWellTyped(const Context& context, const Expression& node, const Types& operands) {
  using enum Expression::Kind;
  const Type& type = node.type;
  const Type integer{TypeKind::Int};
  const Type boolean{TypeKind::Bool};
  const auto arrayOf = [](const Type& element) { return Type{TypeKind::Array, {element}}; };
  const auto optionalOf = [](const Type& value) { return Type{TypeKind::Optional, {value}}; };
  const bool arithmetic = isScalar(type) || type.is(TypeKind::Vector);
  const bool unary = operands.size() == 1;
  const Type first = operands.empty() ? Type{} : operands[0];
  switch (node.kind) {
    case Literal:
      return operands.empty() && type.kind >= TypeKind::Float && type.kind <= TypeKind::String;
    case Add:
    case Subtract:
    case Multiply:
    case Divide:
      return arithmetic && operands == Types{type, type};
    case Negate:
      return arithmetic && operands == Types{type};
    case Minimum:
    case Maximum:
      return isScalar(type) && operands == Types{type, type};
    case Fused:
      return isScalar(type) && operands == Types{type, type, type};
    case Convert:
      return isScalar(type) && unary && first != type && (isScalar(first) || first == integer);
    case Parity:
      return type == integer && operands == Types{integer};
    case Less:
      return type == boolean && (isScalar(first) || first == integer) &&
             operands == Types{first, first};
    case And:
      return type == boolean && operands == Types{boolean, boolean};
    case IsNil:
      return type == boolean && unary && first.is(TypeKind::Optional);
    case Ternary:
      return !isVoid(type) && !type.is(TypeKind::Function) &&
             operands == Types{boolean, type, type};
    case Constant:
      return !isVoid(type) && !contains(type, isFunction) && operands == Types{type};
    case Tuple:
      return !operands.empty() && type == Type{TypeKind::Tuple, operands};
    case Element:
      return unary && first.is(TypeKind::Tuple) && first.parts.at(node.id) == type;
    case Construct:
      return constructs(context, node, operands);
    case Field:
    case KeyPath:
      return unary && isStoredMember(context, first) &&
             fieldType(context.program, first, node.id) == type;
    case Case:
      return unary && !isStoredMember(context, type) &&
             fieldType(context.program, type, node.id) == first;
    case Array:
      return type == arrayOf(first) && std::ranges::count(operands, first) == std::ssize(operands);
    case Repeating:
      return unary && type == arrayOf(first);
    case Concatenate:
      return type.is(TypeKind::Array) && operands == Types{type, type};
    case Index:
      return operands == Types{arrayOf(type), integer};
    case Count:
      return type == integer && unary && first.is(TypeKind::Array);
    case Map:
    case PlainMap:
      return type.is(TypeKind::Array) && first.is(TypeKind::Array) &&
             operands == Types{first,
                               {node.is(Map) ? TypeKind::Differentiable : TypeKind::Function,
                                {first.parts[0], type.parts[0]}}};
    case Reduce:
      return first.is(TypeKind::Array) &&
             operands ==
                 Types{first, type, {TypeKind::Differentiable, {type, first.parts[0], type}}};
    case Nil:
      return operands.empty() && type.is(TypeKind::Optional);
    case Inject:
    case Some:
    case OptionalInit:
      return unary && type == optionalOf(first);
    case Unwrap:
      return operands == Types{optionalOf(type)};
    case Coalesce:
      return operands == Types{optionalOf(type), type};
    case Chain:
      return unary && first.is(TypeKind::Optional) && isStoredMember(context, first.parts[0]) &&
             type == optionalOf(fieldType(context.program, first.parts[0], node.id));
    case Splat:
      return type.is(TypeKind::Vector) && operands == Types{{TypeKind::Float}};
    case Lanes:
      return type.is(TypeKind::Vector) && operands == Types{{TypeKind::Float}, {TypeKind::Float}};
    case Lane:
    case Sum:
      return type.is(TypeKind::Float) && operands == Types{{TypeKind::Vector}};
    case Erase:
      return unary && !isVoid(first) && erases(context, type, first);
    default:
      return false;
  }
}

}  // namespace wrtcheck::program
