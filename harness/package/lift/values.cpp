#include <algorithm>
#include <cmath>

#include "harness/package/lift/lifter.h"
#include "model/program/walk.h"

// The values that the lifter makes up, and the conversions that Swift leaves unwritten.
namespace wrtcheck::lift {

std::size_t Lifter::below(std::size_t count) { return random_() % count; }

double Lifter::pick(std::initializer_list<double> numbers) {
  return numbers.begin()[below(numbers.size())];
}

// The user's number would make results round and loops long.
Value Lifter::number(const source::Number& written, Hint hint) {
  while (hint != nullptr && (hint->type.is(TypeKind::Optional) || hint->type.is(TypeKind::Vector)))
    hint = hint->parts.data();
  const Type type = hint != nullptr && isScalar(hint->type) ? hint->type
                    : written.integral                      ? TypeKind::Int
                                                            : TypeKind::Double;
  double number = written.value;
  if (type.is(TypeKind::Int)) {
    if (number > 4) number = 3;
  } else if (number != 0 && number != 1) {
    number = number < 1 && !attempt_.linear ? pick({0.5, 0.5, 0.25}) : pick({2, 2, 3, 4});
  }
  return {literalOf(type, number), {type}};
}

Value Lifter::valueOf(const Shape& shape, Fill fill) {
  const Type& type = shape.type;
  const bool zero = fill == Fill::Zero;
  const std::size_t cases = shape.declaration != nullptr ? shape.declaration->cases.size() : 0;
  const std::size_t chosen = zero || cases == 0 ? 0 : below(cases);
  std::vector<Expression> parts;
  switch (type.kind()) {
    case TypeKind::Float:
    case TypeKind::Double:
      return {literalOf(type, zero ? 0 : pick({2, 3, 5, 6, 7, 1.5, 2.5, 0.5, -2, -3})), shape};
    case TypeKind::Int:
      return {
          literalOf(type, zero || cases > 0 ? static_cast<double>(chosen) : pick({0, 1, 2, 2, 3})),
          shape};
    case TypeKind::Bool:
    case TypeKind::String:
      return {literalOf(type, zero ? 0 : pick({0, 1})), shape};
    case TypeKind::Vector:
      return {binaryOf(BinaryOp::Lanes, type, valueOf({TypeKind::Float}, fill).code,
                       valueOf({TypeKind::Float}, fill).code),
              shape};
    case TypeKind::Optional:
      if (zero || below(3) == 0) return {{type, Nil{}}, shape};
      return coerced(valueOf(shape.parts[0], fill), shape);
    case TypeKind::Array:
      // The tree has no empty literal.
      while (parts.size() < (zero ? 1 : length_))
        parts.push_back(valueOf(shape.parts[0], fill).code);
      return {{type, ArrayLiteral{parts}}, shape};
    case TypeKind::Tuple:
      for (const Shape& part : shape.parts) parts.push_back(valueOf(part, fill).code);
      return {tupleLiteralOf(parts), shape};
    case TypeKind::Nominal: {
      const Fields& fields = fieldsOf(shape);
      if (cases > 0)
        return {{type, EnumCase{fields[chosen].id, valueOf(fields[chosen].shape, fill).code}},
                shape};
      std::vector<Value> values;
      for (const StoredField& field : fields) values.push_back(valueOf(field.shape, fill));
      return construct(shape, std::move(values));
    }
    case TypeKind::Function:
    case TypeKind::Differentiable:
      return anyClosure(shape);
    default:
      throw CannotLift("a constant of a generic type");
  }
}

Value Lifter::construct(const Shape& shape, std::vector<Value> fields) {
  const Nominal base = nominalOf(program_, shape.type.nominal());
  Construct made{base.id, {}};
  const auto own = std::ranges::find(nominals_, base.id, &std::pair<Shape, NominalId>::second);
  if (own->first.declaration != shape.declaration) {
    const auto [subclass, isNew] = subclasses_.emplace(shape.declaration, ids_.next<NominalId>());
    if (isNew)
      program_.nominals.push_back(
          {.id = subclass->second, .kind = Nominal::Kind::Class, .base = base.id});
    made.nominal = subclass->second;
  }
  for (std::size_t i = 0; i < fields.size(); ++i) {
    made.arguments.push_back(base.fields[i].noDerivative ? detached(fields[i]).code
                                                         : fields[i].code);
  }
  return {{shape.type, std::move(made)}, shape};
}

Value Lifter::anyClosure(const Shape& shape) {
  Function closure{
      .id = ids_.next<FunctionId>(), .role = Role::Closure, .result = shape.type.result()};
  std::vector<Value> inputs;
  for (const Type& type : shape.type.parameters()) {
    const Shape& part = shape.parts[closure.parameters.size()];
    const bool wrt = !type.is(TypeKind::Excluded);
    closure.parameters.push_back({ids_.next<VariableId>(), part.type,
                                  type.is(TypeKind::Inout) ? Passing::Inout : Passing::Value, wrt});
    if (wrt) inputs.push_back({refTo(closure.parameters.back()), part});
  }
  if (!isVoid(closure.result)) closure.body = {Return{polynomial(shape.parts.back(), inputs)}};
  functions_[closure.id] = closure;
  return {{shape.type, Closure{closure.id}}, shape};
}

// Swift drops a derivative in silence where the tree has to say so.
Value Lifter::detached(Value value) {
  bool mayVary = false;
  walk(value.code, [&](const Expression& part) { mayVary |= part.is<VariableRef>(); });
  if (mayVary && !contains(value.code.type, isFunction) &&
      !value.code.is(UnaryOp::WithoutDerivative)) {
    value.code = unaryOf(UnaryOp::WithoutDerivative, value.code.type, value.code);
  }
  return value;
}

Value Lifter::bound(const Value& value, Binding::Keyword keyword) {
  const Variable variable{ids_.next<VariableId>(), value.code.type};
  emit(Binding{keyword, {variable}, value.code});
  return {refTo(variable), value.shape};
}

Value Lifter::converted(Value value, const Type& scalar) {
  if (value.code.type == scalar) return value;
  if (!isScalar(value.code.type) && !value.code.type.is(TypeKind::Int))
    throw CannotLift("a conversion to a number");
  return {unaryOf(UnaryOp::Convert, scalar, std::move(value.code)), {scalar}};
}

Value Lifter::coerced(Value value, const Shape& wanted) {
  if (value.code.type == wanted.type) return {std::move(value.code), wanted};
  if (!wanted.type.is(TypeKind::Optional)) throw CannotLift("a conversion between types");
  return {unaryOf(UnaryOp::Inject, wanted.type, coerced(std::move(value), wanted.parts[0]).code),
          wanted};
}

// Those that are reached through stored properties alone.
void Lifter::addScalars(const Value& whole, std::vector<Value>& found) {
  if (isScalar(whole.shape.type)) found.push_back(whole);
  for (const StoredField& field : fieldsOf(whole.shape)) {
    if (field.noDerivative || field.declared == nullptr) continue;
    addScalars({{field.shape.type, Member{whole.code, field.id}}, field.shape}, found);
  }
}

// A value that depends on all scalars of the inputs, each with a weight of its own.
Expression Lifter::polynomial(const Shape& shape, const std::vector<Value>& inputs) {
  const Type& type = shape.type;
  if (isScalar(type)) {
    std::vector<Value> scalars;
    for (const Value& input : inputs) addScalars(input, scalars);
    Expression sum = literalOf(type, 1);
    double weight = pick({0, 1, 2});
    for (const Value& scalar : scalars) {
      weight = std::fmod(weight + 1, 5);
      sum = binaryOf(BinaryOp::Add, type, sum,
                     binaryOf(BinaryOp::Multiply, type, literalOf(type, weight + 2),
                              converted(scalar, type).code));
    }
    return sum;
  }
  if (type.is(TypeKind::Tuple)) {
    std::vector<Expression> elements;
    for (const Shape& part : shape.parts) elements.push_back(polynomial(part, inputs));
    return tupleLiteralOf(std::move(elements));
  }
  if (type.is(TypeKind::Nominal) && isDifferentiable(shape)) {
    std::vector<Value> fields;
    for (const StoredField& field : fieldsOf(shape)) {
      fields.push_back(field.noDerivative ? valueOf(field.shape, Fill::Zero)
                                          : Value{polynomial(field.shape, inputs), field.shape});
    }
    return construct(shape, std::move(fields)).code;
  }
  const auto same =
      std::ranges::find_if(inputs, [&](const Value& input) { return input.code.type == type; });
  return same != inputs.end() ? same->code : valueOf(shape, Fill::Sample).code;
}

}  // namespace wrtcheck::lift
