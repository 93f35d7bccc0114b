#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/program/print/printer.h"
#include "model/program/walk.h"

namespace wrtcheck::program {

std::string Printer::expression(const Expression& node, Hint hint, Precedence least) {
  Printed printed = spell(node);
  // In an override, `self` has another type than the tree gives it.
  const bool isHeir = node.is<VariableRef>() && printed.text == "self" &&
                      node.type != outermost_->host && least != Precedence::Postfix;
  if (isHeir || (hint == Hint::Untyped && !isSelfTyped(node))) {
    if (node.is<Literal>()) return fmt::format("Float({})", printed.text);
    if (printed.precedence == Precedence::Lowest) printed.text = "(" + printed.text + ")";
    printed = {fmt::format("{} as {}", printed.text, type(node.type)), Precedence::Lowest};
  }
  return printed.precedence < least ? "(" + printed.text + ")" : printed.text;
}

std::string Printer::base(const Expression& node) {
  const std::string text = expression(node, Hint::Untyped, Precedence::Postfix);
  return node.is<Literal>() && node.type.is(TypeKind::Double) ? "Double(" + text + ")" : text;
}

bool Printer::isSelfTyped(const Expression& node) const {
  const auto typed = [&](const Expression* operand) { return isSelfTyped(*operand); };
  if (node.is<Literal>()) return !node.type.is(TypeKind::Float);
  if (node.is<Closure>()) return node.type.is(TypeKind::Function);
  if (node.is(BinaryOp::Add) || node.is(BinaryOp::Subtract) || node.is(BinaryOp::Multiply) ||
      node.is(BinaryOp::Divide) || node.is(UnaryOp::Negate)) {
    return std::ranges::any_of(operandsOf(node), typed);
  }
  if (node.is<Ternary>() || node.is<TupleLiteral>() || node.is<ArrayLiteral>()) {
    return std::ranges::all_of(operandsOf(node), typed);
  }
  return !node.is<Nil>() && !node.is(UnaryOp::Inject) && !node.is<Reference>();
}

Lines Printer::operands(const Expression& node) {
  Lines texts;
  for (const Expression* operand : operandsOf(node)) texts.push_back(expression(*operand));
  return texts;
}

Printer::Printed Printer::spell(const Expression& node) {
  return match(node, [&](const auto& each) { return spell(each, node); });
}

Printer::Printed Printer::spell(const Literal& node, const Expression& whole) {
  if (whole.type.is(TypeKind::Bool)) return {node.number != 0 ? "true" : "false"};
  if (whole.type.is(TypeKind::String)) return {"\"text\""};
  const double number = node.number + (shift_.first == &whole ? shift_.second : 0);
  const bool pointed = whole.type.is(TypeKind::Double) && number == std::floor(number);
  return {fmt::format("{}{}", number, pointed ? ".0" : ""),
          number < 0 ? Precedence::Prefix : Precedence::Postfix};
}

Printer::Printed Printer::spell(const VariableRef& node, const Expression& /*whole*/) {
  const std::string& name = nameOf(node.variable);
  if (awaited_.contains(node.variable)) return {"(await " + name + ")"};
  const auto isHidden = [&](const Parameter& parameter) {
    return parameter.id == node.variable && parameter.wrt && parameter.passing == Passing::Value;
  };
  const bool hidden = hidesInputs_ && std::ranges::any_of(innermost_->parameters, isHidden);
  return {hidden ? "withoutDerivative(at: " + name + ")" : name};
}

Printer::Printed Printer::spell(const Omitted& /*node*/, const Expression& /*whole*/) { return {}; }

Printer::Printed Printer::spell(const Nil& /*node*/, const Expression& /*whole*/) {
  return {"nil"};
}

Printer::Printed Printer::spell(const TupleLiteral& /*node*/, const Expression& whole) {
  return {"(" + joined(operands(whole)) + ")"};
}

Printer::Printed Printer::spell(const ArrayLiteral& node, const Expression& /*whole*/) {
  Lines elements;
  // Swift may take `[6 * 2]` for integers, whatever the context says.
  for (const Expression& each : node.elements)
    elements.push_back(expression(each, each.is<Binary>() ? Hint::Untyped : Hint::Typed));
  return {"[" + joined(elements) + "]"};
}

Printer::Printed Printer::spell(const Unary& node, const Expression& whole) {
  using enum UnaryOp;
  const Expression& operand = *node.operand;
  const auto untyped = [&] { return expression(operand, Hint::Untyped); };
  switch (node.op) {
    case Negate:
      return {"-" + expression(operand, Hint::Typed, Precedence::Postfix), Precedence::Prefix};
    case Convert:
      return {fmt::format("{}({})", type(whole.type), untyped())};
    case Parity:
      return {base(operand) + " % 2", Precedence::Product};
    case IsNil:
      return {base(operand) + " == nil", Precedence::Lowest};
    case WithoutDerivative:
      return {(differentiates() ? "withoutDerivative(at: " : tagged("Tape") + ".hold(") +
              untyped() + ")"};
    case Copy:
      return {"(copy " + expression(operand) + ")"};
    case Repeating:
      return {fmt::format("{}(repeating: {}, count: 2)", type(whole.type), expression(operand))};
    case Count:
      return {"withoutDerivative(at: " + base(operand) + ".count)"};
    case Inject:
      break;
    case Some:
      // In a ternary a bare `.some` may be looked up in the other branch's type, and in an
      // extension a bare `Optional` is `Self`.
      return {longhand(whole.type) + ".some(" + expression(operand) + ")"};
    case OptionalInit:
      return {longhand(whole.type) + ".init(" + untyped() + ")"};
    case Unwrap:
      return {base(operand) + "!"};
    case Splat:
      return {"SIMD2<Float>(repeating: " + expression(operand) + ")"};
    case Sum:
      return {base(operand) + ".sum()"};
    case Erase:
      return {base(operand) + " as " + type(whole.type), Precedence::Lowest};
    case Is: {
      const auto subclass = operand.type.is(TypeKind::Nominal)
                                ? subclassOf(program_, operand.type.nominal())
                                : std::nullopt;
      return {fmt::format("({} is {})", base(operand), subclass ? nameOf(*subclass) : "Float")};
    }
    case Cast:
      return {"(" + base(operand) + " as! Float)"};
    case Try:
      return {"try " + expression(operand), Precedence::Lowest};
    case ForcedTry:
      return {"try! " + expression(operand), Precedence::Lowest};
    case OptionalTry:
      return {"try? " + expression(operand), Precedence::Lowest};
  }
  return spell(operand);
}

Printer::Printed Printer::infix(const Binary& node, const char* symbol, Precedence precedence) {
  const Precedence tighter = precedence == Precedence::Lowest ? Precedence::Sum
                             : precedence == Precedence::Sum  ? Precedence::Product
                                                              : Precedence::Prefix;
  const bool chains = precedence != Precedence::Lowest;
  const bool joins = node.op == BinaryOp::Concatenate;
  // A comparison gives its operands no type, and an array literal could be any collection.
  const bool open =
      (!chains && !isSelfTyped(*node.right)) || joins || node.op == BinaryOp::Coalesce;
  const std::string left =
      expression(*node.left, open ? Hint::Untyped : Hint::Typed, chains ? precedence : tighter);
  const std::string right = expression(*node.right, joins ? Hint::Untyped : Hint::Typed, tighter);
  return {fmt::format("{} {} {}", left, symbol, right), precedence};
}

Printer::Printed Printer::arrayMethod(const Expression& whole, const char* name) {
  const std::vector<const Expression*> parts = operandsOf(whole);
  const std::string array = base(*parts[0]);
  Lines arguments;
  for (const Expression* operand : std::span(parts).subspan(1)) {
    arguments.push_back(expression(*operand, operand->is<Closure>() ? Hint::Typed : Hint::Untyped));
  }
  return {fmt::format("{}.{}({})", array, name, joined(arguments))};
}

Printer::Printed Printer::spell(const Binary& node, const Expression& whole) {
  using enum BinaryOp;
  switch (node.op) {
    case Add:
    case Concatenate:
      return infix(node, "+", Precedence::Sum);
    case Subtract:
      return infix(node, "-", Precedence::Sum);
    case Multiply:
      return infix(node, "*", Precedence::Product);
    case Divide:
      return infix(node, "/", Precedence::Product);
    case Less:
      return infix(node, "<", Precedence::Lowest);
    case And:
      return infix(node, "&&", Precedence::Lowest);
    case Coalesce:
      return infix(node, "??", Precedence::Lowest);
    case Minimum:
    case Maximum:
      return {fmt::format("{}.{}({})", type(whole.type), node.op == Minimum ? "minimum" : "maximum",
                          joined(operands(whole)))};
    case Map:
    case PlainMap:
      return arrayMethod(whole, node.op == Map && differentiates() ? "differentiableMap" : "map");
    case Lanes:
      return {"SIMD2<Float>(" + joined(operands(whole)) + ")"};
    case Gradient: {
      const std::string function = expression(*node.left);
      return {fmt::format("{}(at: {}, of: {})",
                          differentiates() ? "gradient" : tagged("Tape") + ".slope",
                          expression(*node.right, Hint::Untyped), function)};
    }
    case Index:
      break;
  }
  const std::string array = base(*node.left);
  return {fmt::format("{}[{}]", array, expression(*node.right))};
}

Printer::Printed Printer::spell(const Ternary& /*node*/, const Expression& whole) {
  const auto injects = [](const Expression* element) { return element->is(UnaryOp::Inject); };
  Lines parts;
  for (const Expression* each : operandsOf(whole)) {
    // A function becomes `@differentiable` only where it is named, and a branch that is a
    // tuple does not pass the context's optionals on to its elements.
    const bool needsType =
        isFunction(each->type) ||
        (each->is<TupleLiteral>() && std::ranges::any_of(operandsOf(*each), injects));
    parts.push_back(expression(*each, needsType ? Hint::Untyped : Hint::Typed, Precedence::Sum));
  }
  return {fmt::format("{} ? {} : {}", parts[0], parts[1], parts[2]), Precedence::Lowest};
}

Printer::Printed Printer::spell(const Fused& node, const Expression& /*whole*/) {
  const std::string addend = base(*node.addend);
  const Lines factors{expression(*node.left), expression(*node.right)};
  return {fmt::format("{}.addingProduct({})", addend, joined(factors))};
}

Printer::Printed Printer::spell(const Math& node, const Expression& /*whole*/) {
  Lines arguments;
  for (const Expression& each : node.arguments)
    arguments.push_back(expression(each, Hint::Untyped));
  // A member of the host may have the same name.
  const bool inMember = outermost_ != nullptr && !isVoid(outermost_->host);
  return {fmt::format("{}{}({})", inMember ? "Glibc." : "", signatureOf(node.function).name,
                      joined(arguments))};
}

Printer::Printed Printer::spell(const Reduce& /*node*/, const Expression& whole) {
  return arrayMethod(whole, differentiates() ? "differentiableReduce" : "reduce");
}

Printer::Printed Printer::spell(const Element& node, const Expression& /*whole*/) {
  return {fmt::format("{}.{}", base(*node.base), node.position)};
}

Printer::Printed Printer::spell(const Lane& node, const Expression& /*whole*/) {
  return {fmt::format("{}[{}]", base(*node.base), node.position)};
}

Printer::Printed Printer::spell(const Member& node, const Expression& /*whole*/) {
  const std::string owner = base(*node.base);
  const std::string& name = nameOf(node.field);
  if (node.access == MemberAccess::Chain) return {owner + "?." + name, Precedence::Prefix};
  return {node.access == MemberAccess::KeyPath ? owner + "[keyPath: \\." + name + "]"
                                               : owner + "." + name};
}

Printer::Printed Printer::spell(const Construct& node, const Expression& whole) {
  const Nominal& nominal = nominalOf(program_, whole.type.nominal());
  Lines arguments = operands(whole);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    arguments[i].insert(0, nameOf(nominal.fields[i].id) + ": ");
  }
  if (node.nominal == nominal.id)
    return {fmt::format("{}({})", type(whole.type), joined(arguments))};
  return {fmt::format("{}({}) as {}", nameOf(node.nominal), joined(arguments), type(whole.type)),
          Precedence::Lowest};
}

Printer::Printed Printer::spell(const EnumCase& node, const Expression& whole) {
  return {
      fmt::format("{}.{}({})", type(whole.type), nameOf(node.field), expression(*node.payload))};
}

Printer::Printed Printer::spell(const Call& node, const Expression& /*whole*/) {
  const Function& callee = functionOf(program_, node.function);
  const std::string& name = nameOf(node.function);
  const bool isOperator = callee.role == Role::Operator;
  std::string receiver;
  Lines arguments;
  for (std::size_t i = 0; i < node.arguments.size(); ++i) {
    const Expression& operand = node.arguments[i];
    const Parameter& parameter = callee.parameters[i];
    const Hint hint =
        isConcrete(parameter.type) || isFunction(parameter.type) ? Hint::Typed : Hint::Untyped;
    if (i == 0 && hasSelf(callee)) {
      receiver = node.viaSuper ? "super" : base(operand);
    } else if (parameter.passing == Passing::Variadic) {
      for (const Expression& each : operand.get<ArrayLiteral>().elements)
        arguments.push_back(expression(each, hint));
    } else if (!operand.is<Omitted>()) {
      const bool marked = parameter.passing == Passing::Inout && !isOperator;
      arguments.push_back(
          (marked ? "&" : "") +
          expression(operand, hint, isOperator ? Precedence::Prefix : Precedence::Lowest));
    }
  }
  if (callee.role == Role::Static || callee.role == Role::Initializer) {
    receiver = longhand(substitute(program_, callee.host, callee.generics, node.typeArguments));
  }
  const std::string list = joined(arguments);
  const auto awaiting = [&](const Printed& call) {
    return callee.async ? Printed{"(await " + call.text + ")"} : call;
  };
  switch (callee.role) {
    case Role::Operator:
      return awaiting({joined(arguments, " " + name + " "), Precedence::Lowest});
    case Role::Property:
      return {receiver + "." + name};
    case Role::Subscript:
      return {fmt::format("{}[{}: {}]", receiver, name, list)};
    case Role::Callable:
      if (node.viaSuper) receiver += ".callAsFunction";
      [[fallthrough]];
    case Role::Initializer:
      return awaiting({fmt::format("{}({}: {})", receiver, name, list)});
    default:
      return awaiting(
          {fmt::format("{}{}{}({})", receiver, receiver.empty() ? "" : ".", name, list)});
  }
}

Printer::Printed Printer::spell(const Reference& node, const Expression& /*whole*/) {
  const Function& function = functionOf(program_, node.function);
  const std::string& name = nameOf(node.function);
  if (function.role == Role::Operator) return {"(" + name + ")"};
  if (node.receiver) return {base(**node.receiver) + "." + name};
  if (function.role != Role::Static) return {name};
  return {longhand(substitute(program_, function.host, function.generics, node.typeArguments)) +
          "." + name};
}

Printer::Printed Printer::spell(const Apply& node, const Expression& /*whole*/) {
  const std::string callee = base(*node.callee);
  Lines arguments;
  for (std::size_t i = 0; i < node.arguments.size(); ++i) {
    const bool inout = node.callee->type.parameters()[i].is(TypeKind::Inout);
    arguments.push_back((inout ? "&" : "") + expression(node.arguments[i]));
  }
  return {fmt::format("{}({})", callee, joined(arguments))};
}

Printer::Printed Printer::spell(const Closure& node, const Expression& /*whole*/) {
  const Function& function = functionOf(program_, node.function);
  Lines parameters;
  for (const Parameter& parameter : function.parameters) {
    parameters.push_back(fmt::format("{}: {}{}", declare(parameter.id),
                                     parameter.passing == Passing::Inout ? "inout " : "",
                                     type(parameter.type)));
  }
  std::string text = braced("", body(function)).substr(2);
  if (text == "}") text = " }";
  return {fmt::format("{{ ({}) -> {} in{}", joined(parameters), type(function.result), text),
          Precedence::Prefix};
}

}  // namespace wrtcheck::program
