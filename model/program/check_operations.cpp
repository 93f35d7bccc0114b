#include <algorithm>
#include <cmath>

#include "model/program/validity.h"

namespace wrtcheck::program {
namespace {

// Whether each operation can give `type`.
struct Typing {
  const Context& context;
  const Type& type;

  [[nodiscard]] bool hasFields(const Type& owner) const {
    return owner.is(TypeKind::Nominal) &&
           nominalOf(context.program, owner.nominal()).kind != Nominal::Kind::Enum;
  }

  [[nodiscard]] bool erases(const Type& operand) const {
    if (isVoid(operand)) return false;
    if (type.is(TypeKind::Function))
      return operand.is(TypeKind::Differentiable) && operand.parts() == type.parts();
    if (type.is(TypeKind::Any)) return !isFunction(operand) && !operand.is(TypeKind::Any);
    return type.is(TypeKind::Existential) &&
           conformanceOf(context.program, operand, type.nominal()) != nullptr;
  }

  bool operator()(const Literal& node) const {
    return hasLiterals(type) && std::isfinite(node.number) &&
           (!type.is(TypeKind::Int) || node.number == std::floor(node.number));
  }

  bool operator()(const Nil& /*node*/) const { return type.is(TypeKind::Optional); }

  bool operator()(const Unary& node) const {
    using enum UnaryOp;
    const Type& operand = node.operand->type;
    switch (node.op) {
      case Negate:
        return isArithmetic(type) && operand == type;
      case Convert:
        return isScalar(type) && operand != type &&
               (isScalar(operand) || operand.is(TypeKind::Int));
      case Parity:
        return type.is(TypeKind::Int) && operand == type;
      case IsNil:
        return type.is(TypeKind::Bool) && operand.is(TypeKind::Optional);
      case WithoutDerivative:
        return !isVoid(type) && !contains(type, isFunction) && operand == type;
      case Copy:
        return operand == type;
      case Repeating:
        return type == arrayOf(operand);
      case Count:
        return type.is(TypeKind::Int) && operand.is(TypeKind::Array);
      case Inject:
      case OptionalInit:
        // Swift is free to wrap an optional where the tree does not.
        return type == optionalOf(operand) && !operand.is(TypeKind::Optional);
      case Some:
        return type == optionalOf(operand);
      case Unwrap:
        return operand == optionalOf(type);
      case Splat:
        return type.is(TypeKind::Vector) && operand.is(TypeKind::Float);
      case Sum:
        return type.is(TypeKind::Float) && operand.is(TypeKind::Vector);
      case Erase:
        return erases(operand);
      case Is:
        return type.is(TypeKind::Bool) &&
               (operand.is(TypeKind::Variable) ||
                (operand.is(TypeKind::Nominal) && subclassOf(context.program, operand.nominal())));
      case Cast:
        return type.is(TypeKind::Float) && operand.is(TypeKind::Variable);
      case Try:
      case ForcedTry:
      case OptionalTry:
        break;
    }
    return false;
  }

  bool operator()(const Binary& node) const {
    using enum BinaryOp;
    const Type& left = node.left->type;
    const Type& right = node.right->type;
    const bool uniform = left == type && right == type;
    switch (node.op) {
      case Add:
      case Subtract:
      case Multiply:
        return (isArithmetic(type) || type.is(TypeKind::Int)) && uniform;
      case Divide:
        return isArithmetic(type) && uniform;
      case Minimum:
      case Maximum:
        return isScalar(type) && uniform;
      case Less:
        return type.is(TypeKind::Bool) && (isScalar(left) || left.is(TypeKind::Int)) &&
               left == right;
      case And:
        return type.is(TypeKind::Bool) && uniform;
      case Concatenate:
        return type.is(TypeKind::Array) && uniform;
      case Index:
        return left == arrayOf(type) && right.is(TypeKind::Int);
      case Map:
      case PlainMap:
        return type.is(TypeKind::Array) && left.is(TypeKind::Array) &&
               right ==
                   functionType({left.inner()}, type.inner(),
                                node.op == Map ? TypeKind::Differentiable : TypeKind::Function);
      case Coalesce:
        return left == optionalOf(type) && right == type && !type.is(TypeKind::Optional);
      case Gradient:
        return isScalar(type) && left == functionType({type}, type) && right == type;
      case Lanes:
        return type.is(TypeKind::Vector) && left.is(TypeKind::Float) && left == right;
    }
    return false;
  }

  bool operator()(const Ternary& node) const {
    return !isVoid(type) && !type.is(TypeKind::Function) &&
           node.condition->type.is(TypeKind::Bool) && node.whenTrue->type == type &&
           node.whenFalse->type == type;
  }

  bool operator()(const Fused& node) const {
    return isScalar(type) && node.addend->type == type && node.left->type == type &&
           node.right->type == type;
  }

  bool operator()(const Math& node) const {
    const Settings& settings = context.program.settings;
    // Their JVPs only trap.
    const bool reverseOnly =
        node.function == MathFunction::Fmod || node.function == MathFunction::Remainder;
    return isScalar(type) && settings.math && !(reverseOnly && settings.forwardMode) &&
           node.arguments.size() == signatureOf(node.function).parameters.size() &&
           std::ranges::count(node.arguments, type, &Expression::type) ==
               std::ssize(node.arguments);
  }
  bool operator()(const Reduce& node) const {
    const Type& array = node.array->type;
    return array.is(TypeKind::Array) && node.initial->type == type &&
           node.combine->type == functionType({type, array.inner()}, type);
  }

  bool operator()(const TupleLiteral& node) const {
    return !node.elements.empty() && type.is(TypeKind::Tuple) &&
           std::ranges::equal(node.elements, type.parts(), {}, &Expression::type);
  }

  bool operator()(const ArrayLiteral& node) const {
    return !node.elements.empty() && type.is(TypeKind::Array) &&
           std::ranges::count(node.elements, type.inner(), &Expression::type) ==
               std::ssize(node.elements);
  }

  bool operator()(const Element& node) const {
    const Type& tuple = node.base->type;
    return tuple.is(TypeKind::Tuple) && node.position < tuple.parts().size() &&
           tuple.parts()[node.position] == type;
  }

  bool operator()(const Lane& node) const {
    return type.is(TypeKind::Float) && node.base->type.is(TypeKind::Vector) && node.position < 2;
  }

  bool operator()(const Member& node) const {
    const Type& base = node.base->type;
    if (node.access != MemberAccess::Chain) {
      return hasFields(base) && fieldType(context.program, base, node.field) == type;
    }
    return base.is(TypeKind::Optional) && hasFields(base.inner()) && type.is(TypeKind::Optional) &&
           !type.inner().is(TypeKind::Optional) &&
           type == optionalOf(fieldType(context.program, base.inner(), node.field));
  }

  bool operator()(const Construct& node) const {
    if (!hasFields(type)) return false;
    const Nominal& nominal = nominalOf(context.program, type.nominal());
    const auto fits = [&](const Expression& argument, const Field& field) {
      return argument.type == fieldType(context.program, type, field.id);
    };
    return std::ranges::equal(node.arguments, nominal.fields, fits) && !nominal.base &&
           (node.nominal == nominal.id ||
            nominalOf(context.program, node.nominal).base == nominal.id);
  }

  bool operator()(const EnumCase& node) const {
    return !hasFields(type) && fieldType(context.program, type, node.field) == node.payload->type;
  }

  // Names and calls are no operations.
  bool operator()(const auto& /*node*/) const { return false; }
};

}  // namespace

bool isWellTyped(const Context& context, const Expression& node) {
  return std::visit(Typing{context, node.type}, node.node);
}

}  // namespace wrtcheck::program
