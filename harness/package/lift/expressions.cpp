#include <algorithm>

#include "harness/package/lift/lifter.h"

namespace wrtcheck::lift {
namespace {

Hint unwrappedHint(Hint hint) {
  return hint != nullptr && hint->type.is(TypeKind::Optional) ? hint->parts.data() : hint;
}

// What comes before the last member, call, subscript or postfix operator.
const Term* baseOf(const Term& term) {
  return match(
      term, [](const source::Dot& node) { return node.base.get(); },
      [](const source::Invocation& node) { return node.callee.get(); },
      [](const source::Indexing& node) { return node.base.get(); },
      [](const source::Postfix& node) { return node.operand.get(); },
      [](const auto&) -> const Term* { return nullptr; });
}

// Of a term that is untyped: whether it is a Double unless something else is asked for.
bool hasFraction(const Term& term) {
  return match(
      term, [](const source::Number& node) { return !node.integral; },
      [](const source::Prefix& node) { return hasFraction(*node.operand); },
      [](const source::Infix& node) { return hasFraction(*node.left) || hasFraction(*node.right); },
      [](const source::Choice& node) {
        return hasFraction(*node.whenTrue) || hasFraction(*node.whenFalse);
      },
      [](const source::Dot& node) { return node.name == "pi" || node.name == "infinity"; },
      [](const auto&) { return false; });
}

}  // namespace

bool isName(const Term& term, std::string_view name) {
  return term.is<source::Name>() && term.get<source::Name>().name == name;
}

bool isUntyped(const Term& term) {
  const auto allUntyped = [](const source::Arguments& parts) {
    return std::ranges::all_of(parts,
                               [](const source::Argument& part) { return isUntyped(*part.value); });
  };
  return match(
      term, [](const source::Number&) { return true; }, [](const source::Lambda&) { return true; },
      [](const source::Name& node) { return node.name == "nil"; },
      [](const source::Dot& node) { return !node.base; },
      [](const source::Prefix& node) { return node.op != "!" && isUntyped(*node.operand); },
      [](const source::Infix& node) {
        return node.op.find_first_of("+-*/") == 0 && isUntyped(*node.left) &&
               isUntyped(*node.right);
      },
      [](const source::Choice& node) {
        return isUntyped(*node.whenTrue) && isUntyped(*node.whenFalse);
      },
      [&](const source::List& node) { return allUntyped(node.elements); },
      [&](const source::Group& node) { return allUntyped(node.elements); },
      [&](const source::Invocation& node) {
        const auto* name = node.callee->as<source::Name>();
        const bool isGeneric = name != nullptr && (name->name == "sqrt" || name->name == "exp" ||
                                                   name->name == "log" || name->name == "pow");
        return isUntyped(*node.callee) || (isGeneric && allUntyped(node.arguments));
      },
      [](const auto&) { return false; });
}

// Overloads are tried one by one and `else` blocks are repeated, so work can multiply.
void Lifter::spend() {
  constexpr std::size_t mostSteps = 20'000;
  if (++steps_ > mostSteps || depth_ > syntax::maxNesting) throw CannotLift("so much code");
}

Value Lifter::value(const Term& term, Hint hint) {
  const Changed deeper(depth_, depth_ + 1);
  spend();
  try {
    if (auto chained = optionalChain(term, hint)) return *chained;
    Value found = match(term, [&](const auto& node) { return this->lower(node, hint); });
    if (found.shape.mayVary) throw CannotLift(found.shape.unknown);
    if (!found.shape.unknown.empty()) throw UnknownValue(found.shape.unknown);
    return found;
  } catch (const UnknownValue&) {
    if (hint == nullptr || !isScalar(hint->type)) throw;
    return standIn(term, *hint);
  }
}

// For a number that comes from what is unknown: a constant, or a function of the call's arguments.
Value Lifter::standIn(const Term& term, const Shape& scalar) {
  std::vector<Value> inputs;
  const auto* call = term.as<source::Invocation>();
  for (const source::Argument& each : call != nullptr ? call->arguments : source::Arguments{}) {
    if (!isUntyped(*each.value)) inputs.push_back(value(*each.value, &scalar));
  }
  return {polynomial(scalar, inputs), scalar};
}

// The tree chains only to one stored property. Any other chain becomes an `if let`.
std::optional<Value> Lifter::optionalChain(const Term& term, Hint hint) {
  const source::Postfix* mark = nullptr;
  for (const Term* part = &term; (part = baseOf(*part)) != nullptr;) {
    const auto* postfix = part->as<source::Postfix>();
    if (postfix != nullptr && postfix->op == "?" && !frame_.unwrapped.contains(postfix))
      mark = postfix;
  }
  if (mark == nullptr) return std::nullopt;
  const Value optional = value(*mark->operand);
  if (!optional.shape.type.is(TypeKind::Optional)) throw CannotLift("this use of '?'");
  const Shape& wrapped = optional.shape.parts[0];
  const auto* dot = term.as<source::Dot>();
  for (const StoredField& field : fieldsOf(wrapped)) {
    if (dot == nullptr || dot->base->as<source::Postfix>() != mark || field.declared == nullptr ||
        field.declared->name != dot->name || field.shape.type.is(TypeKind::Optional) ||
        !field.shape.unknown.empty())
      continue;
    return Value{
        {optionalOf(field.shape.type), Member{optional.code, field.id, MemberAccess::Chain}},
        optionalShape(field.shape)};
  }
  const Variable inner{ids_.next<VariableId>(), wrapped.type};
  const Changed marked(frame_.unwrapped, frame_.unwrapped);
  frame_.unwrapped[mark] = {refTo(inner), wrapped};
  Variable result{ids_.next<VariableId>()};
  Shape shape;
  const Block then = nested([&] {
    const Value rest = value(term, unwrappedHint(hint));
    if (isVoid(rest.shape.type)) throw CannotLift("a change through an optional chain");
    shape = optionalShape(*unwrappedHint(&rest.shape));
    result.type = shape.type;
    update(UpdateOp::Assign, {refTo(result), shape}, coerced(rest, shape));
  });
  emit(varOf(result, {shape.type, Nil{}}));
  emit(If{optional.code, then, {}, inner});
  return Value{refTo(result), shape};
}

Value Lifter::lower(const source::Foreign& node, Hint /*hint*/) { throw UnknownValue(node.what); }

// What has no derivative need not be understood: any value of its type keeps the flow of data.
Value Lifter::valueAs(const Term& term, const Shape& wanted) {
  if (!wanted.unknown.empty()) return valueOf(wanted, Fill::Zero);
  const std::size_t before = block_->size();
  std::optional<Value> found;
  try {
    found = value(term, &wanted);
  } catch (const CannotLift&) {
    if (!hasLiterals(wanted.type) || isScalar(wanted.type)) throw;
    block_->resize(before);
    return valueOf(wanted, Fill::Sample);
  }
  return coerced(*found, wanted);
}

// Two operands, of which one may have to take its type from the other.
std::pair<Value, Value> Lifter::alike(const Term& left, const Term& right, Hint hint) {
  if (isUntyped(left) && (!isUntyped(right) || isName(left, "nil"))) {
    const Value second = value(right, hint);
    return {value(left, &second.shape), second};
  }
  const Shape fraction{TypeKind::Double};
  const bool open = hint == nullptr || hint->type.is(TypeKind::Int);
  Value first;
  try {
    first = value(left, open && isUntyped(left) && hasFraction(right) ? &fraction : hint);
  } catch (const UnknownValue&) {
    const Value second = value(right, hint);
    return {value(left, &second.shape), second};
  }
  return {first, value(right, &first.shape)};
}

Value Lifter::lower(const source::Text& /*node*/, Hint /*hint*/) {
  return {literalOf(TypeKind::String, 0), {TypeKind::String}};
}

// A global is written out wherever it is used.
Value Lifter::constant(const source::Stored& declared) {
  const Changed inside(frame_, Frame{.owner = declared.owner, .types = frame_.types});
  if (!declared.initial) throw CannotLift("the variable '" + declared.name + "'");
  return declared.type ? valueAs(*declared.initial, resolve(*declared.type))
                       : value(*declared.initial);
}

Value Lifter::lower(const source::Name& node, Hint hint) {
  const std::string& name = node.name;
  if (name == "true" || name == "false")
    return {literalOf(TypeKind::Bool, name == "true" ? 1 : 0), {TypeKind::Bool}};
  if (name == "nil") {
    if (hint == nullptr) throw CannotLift("a 'nil' of no known type");
    return valueOf(optionalShape(*unwrappedHint(hint)), Fill::Zero);
  }
  for (const std::string& key : {name, "self." + name}) {
    if (const auto found = frame_.names.find(key); found != frame_.names.end())
      return found->second;
  }
  if (name == "self" && frame_.initializes) return initialized();
  for (const auto& [routine, id] : frame_.locals) {
    if (routine->name == name) return reference({routine, {}, frame_.types}, nullptr, hint);
  }
  const auto self = frame_.types.find("Self");
  if (self != frame_.types.end()) {
    const Shape host = self->second;
    if (frame_.initializes || frame_.names.contains("self")) {
      const Value receiver = lower(source::Name{"self"}, nullptr);
      if (auto found = member(receiver, name, hint)) return *found;
      if (host.declaration == nullptr &&
          (name == "count" || name == "x" || name == "y" || name == "z"))
        return libraryMember(receiver, name);
    }
    if (auto found = staticMember(host, name, hint)) return *found;
  }
  if (const source::Stored* global = visible(package_.constants, name)) return constant(*global);
  const std::vector<Target> functions = targets(name, nullptr, false);
  if (functions.empty()) throw UnknownValue("'" + name + "', which is not in the sources");
  return functions[0].routine->kind == Routine::Kind::Property
             ? invoke(functions[0], {})
             : reference(functions[0], nullptr, hint);
}

Value Lifter::lower(const source::Prefix& node, Hint hint) {
  const std::string& op = node.op;
  if (op.starts_with("try")) {
    const Changed tried(frame_.attempt, op == "try"    ? UnaryOp::Try
                                        : op == "try!" ? UnaryOp::ForcedTry
                                                       : UnaryOp::OptionalTry);
    return value(*node.operand, hint);
  }
  if (op == "!") return negation(valueAs(*node.operand, {TypeKind::Bool}));
  Value operand = value(*node.operand, hint);
  if (auto declared = declaredOperator(op, {operand})) return *declared;
  const Type type = operand.shape.type;
  if (op == "&" || op == "+" || (op == "copy" && operand.code.is(UnaryOp::Copy))) return operand;
  if (op == "copy") return {unaryOf(UnaryOp::Copy, type, operand.code), operand.shape};
  if (op != "-") throw CannotLift("the operator '" + op + "'");
  if (auto* literal = operand.code.as<Literal>()) {
    literal->number = 0 - literal->number;
    return operand;
  }
  if (isArithmetic(type)) return {unaryOf(UnaryOp::Negate, type, operand.code), operand.shape};
  return arithmetic('-', valueOf(operand.shape, Fill::Zero), operand);
}

Value Lifter::lower(const source::Postfix& node, Hint /*hint*/) {
  if (const auto known = frame_.unwrapped.find(&node); known != frame_.unwrapped.end())
    return known->second;
  const Value operand = value(*node.operand);
  if (node.op != "!" || !operand.shape.type.is(TypeKind::Optional)) {
    throw CannotLift("this use of '" + node.op + "'");
  }
  return {unaryOf(UnaryOp::Unwrap, operand.shape.type.inner(), operand.code),
          operand.shape.parts[0]};
}

Value Lifter::lower(const source::Choice& node, Hint hint) {
  const Value condition = valueAs(*node.condition, {TypeKind::Bool});
  const auto [yes, no] = alike(*node.whenTrue, *node.whenFalse, hint);
  const Shape shape = yes.shape.type.is(TypeKind::Optional) ? yes.shape : no.shape;
  return {{shape.type, Ternary{condition.code, coerced(yes, shape).code, coerced(no, shape).code}},
          shape};
}

Value Lifter::lower(const source::Group& node, Hint hint) {
  hint = unwrappedHint(hint);
  const bool typed = hint != nullptr && hint->type.is(TypeKind::Tuple) &&
                     hint->parts.size() == node.elements.size();
  std::vector<Expression> elements;
  Shapes shapes;
  for (const source::Argument& each : node.elements) {
    const Value part =
        typed ? valueAs(*each.value, hint->parts[shapes.size()]) : value(*each.value);
    elements.push_back(part.code);
    shapes.push_back(part.shape);
    if (!typed) shapes.back().label = each.label;
  }
  return {tupleLiteralOf(std::move(elements)), tupleShape(std::move(shapes))};
}

Value Lifter::lower(const source::List& node, Hint hint) {
  hint = unwrappedHint(hint);
  std::optional<Shape> shape;
  if (hint != nullptr && hint->type.is(TypeKind::Vector)) return valueOf(*hint, Fill::Sample);
  if (hint != nullptr && hint->type.is(TypeKind::Array)) shape = hint->parts[0];
  std::vector<Expression> elements(node.elements.size());
  for (const bool untyped : {false, true}) {
    for (std::size_t i = 0; i < elements.size(); ++i) {
      const Term& term = *node.elements[i].value;
      if (untyped && !shape && std::ranges::any_of(node.elements, [](const source::Argument& each) {
            return hasFraction(*each.value);
          })) {
        shape = {TypeKind::Double};
      }
      if (isUntyped(term) != untyped) continue;
      const Value each = shape ? valueAs(term, *shape) : value(term);
      shape = each.shape;
      elements[i] = each.code;
    }
  }
  if (!shape) throw CannotLift("an empty array of no known type");
  if (elements.empty()) return valueOf(arrayShape(*shape), Fill::Zero);
  return {{arrayOf(shape->type), ArrayLiteral{std::move(elements)}}, arrayShape(*shape)};
}

Value Lifter::lower(const source::Cast& node, Hint /*hint*/) {
  return valueAs(*node.operand, resolve(node.type));
}

// It becomes a statement that assigns to a variable.
Value Lifter::lower(const source::Branching& node, Hint hint) {
  const auto result = ids_.next<VariableId>();
  std::optional<Shape> shape;
  if (hint != nullptr) shape = *hint;
  const Sink assignment = [&](const Term& term) {
    const Value given = shape ? valueAs(term, *shape) : value(term);
    shape = given.shape;
    update(UpdateOp::Assign, {refTo(Variable{result, shape->type}), *shape}, given);
  };
  const Block code = nested([&] { line(*node.line, &assignment); });
  if (!shape) throw CannotLift("an 'if' or 'switch' without a value");
  const Variable variable{result, shape->type};
  emit(varOf(variable, valueOf(*shape, Fill::Zero).code));
  for (const Statement& each : code) emit(each);
  return {refTo(variable), *shape};
}

}  // namespace wrtcheck::lift
