#include <algorithm>

#include "harness/package/lift/lifter.h"
#include "model/program/walk.h"

namespace wrtcheck::lift {
namespace {

Value truthOf(Expression code) { return {std::move(code), {TypeKind::Bool}}; }

Expression isLess(Expression left, Expression right) {
  return binaryOf(BinaryOp::Less, TypeKind::Bool, std::move(left), std::move(right));
}

bool isComparison(const std::string& op) {
  return op == "<" || op == ">" || op == "<=" || op == ">=" || op == "==" || op == "!=";
}

bool isArithmeticSymbol(char op) {
  return std::string_view("+-*/%").find(op) != std::string_view::npos;
}

}  // namespace

// Swift's operator is a call, so ours must not add a branch to the function that uses it.
Value Lifter::helper(const std::string& name, std::vector<Value> arguments,
                     const std::function<Value(const std::vector<Value>&)>& body) {
  Function function{ids_.next<FunctionId>()};
  std::vector<Value> parameters;
  Call call{function.id, {}};
  for (Value& argument : arguments) {
    function.parameters.push_back({ids_.next<VariableId>(), argument.shape.type});
    parameters.push_back({refTo(function.parameters.back()), argument.shape});
    call.arguments.push_back(std::move(argument.code));
  }
  const Value result = body(parameters);
  function.result = result.shape.type;
  function.body = {Return{result.code}};
  for (const auto& [known, id] : helpers_) {
    if (known == name && std::ranges::equal(functions_[id].parameters, function.parameters, {},
                                            &Parameter::type, &Parameter::type)) {
      call.function = id;
    }
  }
  if (call.function == function.id) {
    helpers_.emplace_back(name, function.id);
    functions_[function.id] = function;
  }
  return {{function.result, std::move(call)}, result.shape};
}

Value Lifter::negation(Value truth) {
  return helper("!", {std::move(truth)}, [](const std::vector<Value>& inputs) {
    return truthOf({TypeKind::Bool, Ternary{inputs[0].code, literalOf(TypeKind::Bool, 0),
                                            literalOf(TypeKind::Bool, 1)}});
  });
}

Value Lifter::comparison(const std::string& op, const Value& left, const Value& right) {
  const Type& type = left.shape.type;
  if (op == "!=") return negation(comparison("==", left, right));
  if (left.code.is<Nil>() || right.code.is<Nil>()) {
    return truthOf(
        unaryOf(UnaryOp::IsNil, TypeKind::Bool, left.code.is<Nil>() ? right.code : left.code));
  }
  if (type.is(TypeKind::Bool) && right.code.is<Literal>())
    return right.code.get<Literal>().number != 0 ? left : negation(left);
  if (type != right.shape.type || (!isScalar(type) && !type.is(TypeKind::Int)))
    return valueOf({TypeKind::Bool}, Fill::Sample);
  if (op == "==") {
    return helper(op, {left, right}, [&](const std::vector<Value>& inputs) {
      return truthOf(binaryOf(BinaryOp::And, TypeKind::Bool,
                              comparison("<=", inputs[0], inputs[1]).code,
                              comparison(">=", inputs[0], inputs[1]).code));
    });
  }
  const Expression& low = op[0] == '<' ? left.code : right.code;
  const Expression& high = op[0] == '<' ? right.code : left.code;
  return op.size() == 1 ? truthOf(isLess(low, high)) : negation(truthOf(isLess(high, low)));
}

Value Lifter::arithmetic(char op, Value left, Value right) {
  const bool vectors =
      left.shape.type.is(TypeKind::Vector) || right.shape.type.is(TypeKind::Vector);
  for (Value* scalar : {&left, &right}) {
    if (!vectors || !isScalar(scalar->shape.type)) continue;
    *scalar = {unaryOf(UnaryOp::Splat, TypeKind::Vector, converted(*scalar, TypeKind::Float).code),
               {TypeKind::Vector, {scalar->shape}}};
  }
  const Shape shape = left.shape;
  const Type& type = shape.type;
  const std::string unknown = std::string("the operator '") + op + "' on these operands";
  if (type != right.shape.type) throw CannotLift(unknown);
  if (type.is(TypeKind::Array) && op == '+')
    return {binaryOf(BinaryOp::Concatenate, type, left.code, right.code), shape};
  if (type.is(TypeKind::String)) return left;
  if (type.is(TypeKind::Int) && (op == '%' || op == '/'))
    return {unaryOf(UnaryOp::Parity, type, left.code), shape};
  if (type.is(TypeKind::Nominal) && isDifferentiable(shape) && (op == '+' || op == '-')) {
    // AdditiveArithmetic is synthesized.
    return helper({op}, {left, right}, [&](const std::vector<Value>& inputs) {
      std::vector<Value> sums;
      for (const StoredField& field : fieldsOf(shape)) {
        const auto of = [&](const Value& whole) {
          return Value{{field.shape.type, Member{whole.code, field.id}}, field.shape};
        };
        sums.push_back(arithmetic(op, of(inputs[0]), of(inputs[1])));
      }
      return construct(shape, std::move(sums));
    });
  }
  if (!isArithmetic(type) && !type.is(TypeKind::Int)) throw CannotLift(unknown);
  BinaryOp exact = op == '+' ? BinaryOp::Add : op == '-' ? BinaryOp::Subtract : BinaryOp::Multiply;
  if (op == '/' && right.code.is<Literal>() && !attempt_.linear) {
    exact = BinaryOp::Divide;
    right.code = literalOf(type, 2);
  } else if (exact == BinaryOp::Multiply && attempt_.linear && isArithmetic(type)) {
    exact = BinaryOp::Add;
  }
  return {binaryOf(exact, type, std::move(left.code), std::move(right.code)), shape};
}

// One that the user has declared for operands of these types, if any.
std::optional<Value> Lifter::declaredOperator(const std::string& op,
                                              const std::vector<Value>& operands) {
  if (!package_.routines.contains(op)) return std::nullopt;
  const auto isBuiltIn = [](const Value& operand) { return hasLiterals(operand.shape.type); };
  if (isArithmeticSymbol(op[0]) && (op.size() == 1 || op.substr(1) == "=") &&
      std::ranges::all_of(operands, isBuiltIn))
    return std::nullopt;
  std::vector<Target> candidates = targets(op, nullptr, false);
  source::Arguments arguments;
  const Changed named(frame_.names, frame_.names);
  for (const Value& operand : operands) {
    for (Target& each : targets(op, &operand.shape, true)) candidates.push_back(std::move(each));
    // A literal beside a struct has had no type to take yet.
    const auto* literal = operand.code.as<Literal>();
    const std::string name = "operand " + std::to_string(arguments.size());
    frame_.names[name] = operand;
    arguments.push_back({.value = literal != nullptr
                                      ? termOf(source::Number{literal->number,
                                                              operand.shape.type.is(TypeKind::Int)})
                                      : termOf(source::Name{name}),
                         .trailing = true});
  }
  try {
    return callAny(candidates, nullptr, arguments, nullptr);
  } catch (const CannotLift&) {
    return std::nullopt;  // It may be the library's.
  }
}

Value Lifter::lower(const source::Infix& node, Hint hint) {
  const std::string& op = node.op;
  const Shape truth{TypeKind::Bool};
  if (op == "&&" || op == "||") {
    const auto side = [&](const Term& term) {
      return op == "&&" ? valueAs(term, truth) : negation(valueAs(term, truth));
    };
    const Value left = side(*node.left);
    const Value both =
        truthOf(binaryOf(BinaryOp::And, truth.type, left.code, side(*node.right).code));
    return op == "&&" ? both : negation(both);
  }
  if (op == "??") {
    Value optional = value(*node.left);
    if (!optional.shape.type.is(TypeKind::Optional)) return optional;
    const Shape& wrapped = optional.shape.parts[0];
    return {binaryOf(BinaryOp::Coalesce, wrapped.type, optional.code,
                     valueAs(*node.right, wrapped).code),
            wrapped};
  }
  if (op.ends_with('=') && !isComparison(op)) {
    assign(node);
    return {};
  }
  const auto [left, right] = alike(*node.left, *node.right, isComparison(op) ? nullptr : hint);
  if (isComparison(op)) return comparison(op, left, right);
  if (auto declared = declaredOperator(op, {left, right})) return *declared;
  if (op.size() > 1 || !isArithmeticSymbol(op[0])) throw CannotLift("the operator '" + op + "'");
  return arithmetic(op[0], left, right);
}

void Lifter::update(UpdateOp op, const Value& place, Value given) {
  bool constant = !carries(place.shape.type);
  for (const Expression* part = &place.code; part != nullptr; part = ownerOf(*part)) {
    const auto* stored = part->as<Member>();
    constant |=
        stored != nullptr && fieldOf(program_, stored->base->type, stored->field).noDerivative;
  }
  needSetters(place.code);
  emit(Update{op, place.code, constant ? detached(std::move(given)).code : given.code});
}

void Lifter::assign(const source::Infix& node) {
  if (isName(*node.left, "_")) return run(source::Effect{node.right});
  if (const auto* places = node.left->as<source::Group>()) {
    const Value whole = bound(value(*node.right));
    for (std::size_t i = 0; i < places->elements.size(); ++i) {
      if (isName(*places->elements[i].value, "_")) continue;
      const Value place = value(*places->elements[i].value);
      update(UpdateOp::Assign, place, coerced(element(whole, i), place.shape));
    }
    return;
  }
  if (frame_.initializes && isName(*node.left, "self"))
    return assignFields(valueAs(*node.right, frame_.types.at("Self")));
  Value place;
  try {
    place = value(*node.left);
  } catch (const UnknownValue&) {
    return;  // It is never read.
  }
  if (node.op == "=") return update(UpdateOp::Assign, place, valueAs(*node.right, place.shape));
  const Value given = value(*node.right, &place.shape);
  if (const auto declared = declaredOperator(node.op, {place, given}))
    return emit(Evaluate{declared->code});
  const std::string op = node.op.substr(0, node.op.size() - 1);
  if (const auto declared = declaredOperator(op, {place, given}))
    return update(UpdateOp::Assign, place, *declared);
  if (op.size() > 1 || !isArithmeticSymbol(op[0]))
    throw CannotLift("the operator '" + node.op + "'");
  if (place.shape.type.is(TypeKind::String)) return;
  const Value result = arithmetic(op[0], place, given);
  const auto* operation = result.code.as<Binary>();
  if (operation == nullptr || place.shape.type.is(TypeKind::Int))
    return update(UpdateOp::Assign, place, result);
  update(operation->op == BinaryOp::Subtract   ? UpdateOp::Subtract
         : operation->op == BinaryOp::Multiply ? UpdateOp::Multiply
         : operation->op == BinaryOp::Divide   ? UpdateOp::Divide
                                               : UpdateOp::Add,
         place, {*operation->right, place.shape});
}

}  // namespace wrtcheck::lift
