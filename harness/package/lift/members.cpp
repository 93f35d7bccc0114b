#include <algorithm>
#include <cmath>

#include "harness/package/lift/lifter.h"

// Members and subscripts, and what the standard library has.
namespace wrtcheck::lift {
namespace {

Value countOf(const Value& array) {
  return {unaryOf(UnaryOp::Count, TypeKind::Int, array.code), {TypeKind::Int}};
}

Value indexed(const Value& array, Expression index) {
  return {binaryOf(BinaryOp::Index, array.shape.type.inner(), array.code, std::move(index)),
          array.shape.parts[0]};
}

Value integerOf(double number) { return {literalOf(TypeKind::Int, number), {TypeKind::Int}}; }

}  // namespace

Value Lifter::element(const Value& base, std::size_t position) {
  const Shape& shape = base.shape;
  if (shape.type.is(TypeKind::Vector))
    return converted({{TypeKind::Float, Lane{base.code, position % 2}}, {TypeKind::Float}},
                     shape.parts[0].type);
  if (!shape.type.is(TypeKind::Tuple) || position >= shape.parts.size())
    throw CannotLift("an element of what is no tuple");
  return {{shape.parts[position].type, Element{base.code, position}}, shape.parts[position]};
}

std::optional<Value> Lifter::member(const Value& base, const std::string& name, Hint hint) {
  for (const StoredField& field : fieldsOf(base.shape)) {
    if (field.declared != nullptr && field.declared->name == name)
      return Value{{field.shape.type, Member{base.code, field.id}}, field.shape};
  }
  for (std::size_t i = 0; base.shape.type.is(TypeKind::Tuple) && i < base.shape.parts.size(); ++i) {
    if (name == base.shape.parts[i].label || name == std::to_string(i)) return element(base, i);
  }
  const std::vector<Target> declared = targets(name, &base.shape, false);
  if (declared.empty()) return std::nullopt;
  if (declared[0].routine->kind == Routine::Kind::Property)
    return callAny(declared, &base, {}, hint);
  return reference(declared[0], &base, hint);
}

Value Lifter::libraryMember(const Value& base, const std::string& name) {
  const Type& type = base.shape.type;
  if (type.is(TypeKind::Array)) {
    if (name == "count" || name == "endIndex") return countOf(base);
    if (name == "isEmpty") return comparison("<", countOf(base), integerOf(1));
    if (name == "first" || name == "last") {
      const Value index =
          name == "first" ? integerOf(0) : arithmetic('-', countOf(base), integerOf(1));
      return coerced(indexed(base, index.code), optionalShape(base.shape.parts[0]));
    }
  }
  const std::size_t lane =
      name.size() == 1 ? std::string_view("xyzw").find(name) : std::string_view::npos;
  if (type.is(TypeKind::Vector) && lane != std::string_view::npos) return element(base, lane);
  if (type.is(TypeKind::Int) && name == "rawValue") return {base.code, {type}};
  if (isScalar(type) && name == "magnitude") return libraryMethod(base, name, {}, nullptr);
  throw CannotLift("the member '" + name + "'");
}

Value Lifter::enumCase(const Shape& shape, std::size_t position, const source::Arguments& payload) {
  if (shape.type.is(TypeKind::Int))
    return {literalOf(shape.type, static_cast<double>(position)), shape};
  const StoredField field = fieldsOf(shape)[position];
  const Value held =
      payload.empty()
          ? valueOf(field.shape, Fill::Zero)
          : valueAs(payload.size() == 1 ? *payload[0].value : *termOf(source::Group{payload}),
                    field.shape);
  return {{shape.type, EnumCase{field.id, held.code}}, shape};
}

std::optional<Value> Lifter::staticMember(const Shape& host, const std::string& name, Hint hint) {
  if (host.declaration != nullptr) {
    const auto& cases = host.declaration->cases;
    const auto found = std::ranges::find(cases, name, &TypeDeclaration::Case::name);
    if (found != cases.end())
      return enumCase(host, static_cast<std::size_t>(found - cases.begin()), {});
  }
  for (std::string owner : ownersOf(host)) {
    const auto found = package_.constants.find(owner.append(".").append(name));
    if (found == package_.constants.end()) continue;
    const Changed inside(frame_.types, typesOf(host));
    return constant(found->second);
  }
  const std::vector<Target> declared = targets(name, &host, true);
  if (declared.empty()) return std::nullopt;
  if (declared[0].routine->kind == Routine::Kind::Property)
    return callAny(declared, nullptr, {}, hint);
  return reference(declared[0], nullptr, hint);
}

Value Lifter::lower(const source::Dot& node, Hint hint) {
  const std::string& name = node.name;
  const auto type = node.base ? typeNamedBy(*node.base) : std::nullopt;
  if (!node.base || type) {
    Shape host = type ? resolve(*type) : hint != nullptr ? *hint : Shape{TypeKind::Double};
    if (host.type.is(TypeKind::Optional) && name != "none") host = Shape(host.parts[0]);
    if (auto found = staticMember(host, name, hint)) return *found;
    if (name == "zero" || name == "none") return valueOf(host, Fill::Zero);
    if (!isArithmetic(host.type) && !host.type.is(TypeKind::Int))
      throw CannotLift("the member '" + name + "'");
    return valueOf(host, Fill::Sample);  // Such as `pi`.
  }
  if (frame_.initializes && isName(*node.base, "self") && frame_.names.contains("self." + name))
    return frame_.names["self." + name];
  const Value base = value(*node.base);
  if (auto found = member(base, name, hint)) return *found;
  return libraryMember(base, name);
}

Value Lifter::lower(const source::Indexing& node, Hint hint) {
  const Value base = value(*node.base);
  const bool plain = node.arguments.size() == 1 && node.arguments[0].label.empty();
  if (!plain || (!base.shape.type.is(TypeKind::Array) && !base.shape.type.is(TypeKind::Vector))) {
    return callAny(targets("subscript", &base.shape, false), &base, node.arguments, hint);
  }
  const Term& written = *node.arguments[0].value;
  if (written.is<source::Infix>() && written.get<source::Infix>().op.starts_with(".."))
    throw CannotLift("a slice of an array");
  const Expression index = valueAs(written, {TypeKind::Int}).code;
  if (base.shape.type.is(TypeKind::Array)) return indexed(base, index);
  return element(base, index.is<Literal>()
                           ? static_cast<std::size_t>(std::abs(index.get<Literal>().number))
                           : below(2));
}

Value Lifter::libraryMethod(const Value& base, const std::string& name,
                            const source::Arguments& arguments, Hint hint) {
  const Shape& shape = base.shape;
  const auto argument = [&](std::size_t position, const Shape& wanted) {
    return valueAs(*arguments[position].value, wanted);
  };
  // A closure whose result is still to be inferred has Void for it.
  const auto function = [&](const Shapes& parts, TypeKind kind) {
    const Shape wanted{{kind, tupleShape(parts).type.parts()}, parts};
    return value(*arguments.back().value, &wanted);
  };
  if (shape.type.is(TypeKind::Array)) {
    const Shape& each = shape.parts[0];
    if (name == "append" && arguments.size() == 1) {
      const bool several = arguments[0].label == "contentsOf";
      update(several ? UpdateOp::Add : UpdateOp::Append, base, argument(0, several ? shape : each));
      return {};
    }
    if ((name == "differentiableMap" || name == "map") && arguments.size() == 1) {
      const bool plain = name == "map";
      const bool typed = hint != nullptr && hint->type.is(TypeKind::Array);
      const Value mapping = function({each, typed ? hint->parts[0] : Shape{}},
                                     plain ? TypeKind::Function : TypeKind::Differentiable);
      if (!isFunction(mapping.shape.type)) throw CannotLift("the argument of '" + name + "'");
      const Shape result = arrayShape(mapping.shape.parts.back());
      return {binaryOf(plain ? BinaryOp::PlainMap : BinaryOp::Map, result.type, base.code,
                       mapping.code),
              result};
    }
    if ((name == "differentiableReduce" || name == "reduce") && arguments.size() == 2) {
      const Value initial = value(*arguments[0].value, hint != nullptr       ? hint
                                                       : isScalar(each.type) ? &each
                                                                             : nullptr);
      const Value combine =
          function({initial.shape, each, initial.shape}, TypeKind::Differentiable);
      return {{initial.shape.type, Reduce{base.code, initial.code, combine.code}}, initial.shape};
    }
    if (name == "reversed") return base;
  }
  if (shape.type.is(TypeKind::Vector) && name == "sum") {
    return converted({unaryOf(UnaryOp::Sum, TypeKind::Float, base.code), {TypeKind::Float}},
                     shape.parts[0].type);
  }
  if (isScalar(shape.type) && name == "addingProduct" && arguments.size() == 2 &&
      !attempt_.linear) {
    return {{shape.type, Fused{base.code, argument(0, shape).code, argument(1, shape).code}},
            shape};
  }
  if (!isArithmetic(shape.type) || name.starts_with("form") || name.starts_with("is"))
    throw CannotLift("the method '" + name + "'");
  // Any other method of a number is a smooth function of it and of its arguments.
  Value result = arithmetic(
      '*', base, valueOf(shape.type.is(TypeKind::Vector) ? shape.parts[0] : shape, Fill::Sample));
  for (std::size_t i = 0; i < arguments.size(); ++i)
    result = arithmetic('+', result, argument(i, shape));
  return result;
}

Value Lifter::libraryFunction(const std::string& name, const source::Arguments& arguments,
                              Hint hint) {
  if (arguments.empty()) throw CannotLift("'" + name + "', which is not in the sources");
  if (name == "withoutDerivative") return detached(value(*arguments[0].value, hint));
  const Shape fraction{TypeKind::Double};
  const bool chooses = name == "min" || name == "max" || name == "minimum" || name == "maximum";
  if (hint == nullptr && !chooses) hint = &fraction;
  std::vector<Value> operands;
  if (arguments.size() == 1) {
    operands = {value(*arguments[0].value, hint)};
  } else {
    const auto [first, second] = alike(*arguments[0].value, *arguments[1].value, hint);
    operands = {first, second};
  }
  while (operands.size() < arguments.size())
    operands.push_back(value(*arguments[operands.size()].value, &operands[0].shape));
  Value result = operands[0];
  const Type type = result.shape.type;
  if (name == "swap" && operands.size() == 2) {
    needSetters(operands[1].code);
    update(UpdateOp::Swap, result, operands[1]);
    return {};
  }
  if (type.is(TypeKind::Int) && (chooses || name == "abs")) return result;
  const auto differs = [&](const Value& operand) { return operand.shape.type != type; };
  if (!isArithmetic(type) || std::ranges::any_of(operands, differs))
    throw CannotLift("'" + name + "', which is not in the sources");
  // Such as `exp` or `pow`. Like it, this is one call that takes each operand once.
  if (operands.size() == 1) return arithmetic('*', result, number({2, false}, &result.shape));
  for (const Value& operand : std::span(operands).subspan(1)) {
    result.code = binaryOf(!chooses || !isScalar(type) ? BinaryOp::Add
                           : name.starts_with("min")   ? BinaryOp::Minimum
                                                       : BinaryOp::Maximum,
                           type, result.code, operand.code);
  }
  return result;
}

Value Lifter::libraryInitializer(const source::TypeName& type, const source::Arguments& arguments,
                                 Hint hint) {
  const bool inferred = type.parts.empty() && (type.name == "Array" || type.name == "Optional" ||
                                               type.name.starts_with("SIMD"));
  std::optional<Shape> shape;
  if (!inferred) shape = resolve(type);
  if (arguments.empty()) return valueOf(resolve(type), Fill::Zero);
  if (shape && !isScalar(shape->type) && hasLiterals(shape->type))
    return valueOf(*shape, Fill::Sample);
  const Shape* outer = shape ? &*shape : hint;
  const Shape fraction{TypeKind::Double};
  if (outer != nullptr && !outer->parts.empty()) outer = outer->parts.data();
  Value first = value(*arguments[0].value,
                      outer == nullptr && type.name.starts_with("SIMD") ? &fraction : outer);
  if (!shape) shape = libraryShape(type.name, {first.shape});
  const bool repeats = arguments[0].label == "repeating";
  if (shape && isScalar(shape->type)) return converted(first, shape->type);
  if (shape && shape->type.is(TypeKind::Optional))
    return {unaryOf(UnaryOp::OptionalInit, shape->type, first.code), *shape};
  if (shape && shape->type.is(TypeKind::Vector)) {
    if (repeats)
      return {unaryOf(UnaryOp::Splat, shape->type, converted(first, TypeKind::Float).code), *shape};
    return valueOf(*shape, Fill::Sample);  // No other initializer has a derivative.
  }
  if (shape && shape->type.is(TypeKind::Array) && repeats) {
    const Value each = coerced(first, shape->parts[0]);
    if (!each.code.is<Literal>())
      return {unaryOf(UnaryOp::Repeating, shape->type, each.code), *shape};
    return {{shape->type, ArrayLiteral{std::vector(length_, each.code)}}, *shape};
  }
  if (first.shape.type.is(TypeKind::Array)) return first;
  throw CannotLift("this initializer of '" + type.name + "'");
}

}  // namespace wrtcheck::lift
