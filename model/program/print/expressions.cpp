#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/program/print/printer.h"

namespace wrtcheck::program {

std::string Printer::expression(const Expression& node, Hint hint, Precedence least) {
  Printed printed = spell(node);
  // In an override, `self` has another type than the tree gives it.
  const bool isHeir = node.is(ExpressionKind::Variable) && printed.text == "self" &&
                      node.type != outermost_->host && least != Precedence::Postfix;
  if (isHeir || (hint == Hint::Untyped && !isSelfTyped(node))) {
    if (node.is(ExpressionKind::Literal)) return fmt::format("Float({})", printed.text);
    if (printed.precedence == Precedence::Lowest) printed.text = "(" + printed.text + ")";
    printed = {fmt::format("{} as {}", printed.text, type(node.type)), Precedence::Lowest};
  }
  return printed.precedence < least ? "(" + printed.text + ")" : printed.text;
}

std::string Printer::base(const Expression& node) {
  const std::string text = expression(node, Hint::Untyped, Precedence::Postfix);
  return node.is(ExpressionKind::Literal) && node.type.is(TypeKind::Double) ? "Double(" + text + ")"
                                                                            : text;
}

bool Printer::isSelfTyped(const Expression& node) const {
  using enum Expression::Kind;
  const auto typed = [&](const Expression& operand) { return isSelfTyped(operand); };
  switch (node.kind) {
    case Literal:
      return !node.type.is(TypeKind::Float);
    case Add:
    case Subtract:
    case Multiply:
    case Divide:
    case Negate:
      return std::ranges::any_of(node.operands, typed);
    case Ternary:
    case Tuple:
    case Array:
      return std::ranges::all_of(node.operands, typed);
    case Closure:
      return node.type.is(TypeKind::Function);
    case Nil:
    case Inject:
    case Reference:
      return false;
    default:
      return true;
  }
}

Lines Printer::operands(const Expression& node) {
  Lines texts;
  for (const Expression& operand : node.operands) texts.push_back(expression(operand));
  return texts;
}

Printer::Printed Printer::literal(const Expression& node) {
  if (node.type.is(TypeKind::Bool)) return {node.number != 0 ? "true" : "false"};
  if (node.type.is(TypeKind::String)) return {"\"text\""};
  const double number = node.number + (shift_.first == &node ? shift_.second : 0);
  const bool pointed = node.type.is(TypeKind::Double) && number == std::floor(number);
  return {fmt::format("{}{}", number, pointed ? ".0" : ""),
          number < 0 ? Precedence::Prefix : Precedence::Postfix};
}

Printer::Printed Printer::binary(const Expression& node, const char* symbol,
                                 Precedence precedence) {
  const auto tighter = static_cast<Precedence>(static_cast<int>(precedence) + 1);
  const bool chains = precedence != Precedence::Lowest;
  // A comparison gives its operands no type, and an array literal could be any collection.
  const bool open = (!chains && !isSelfTyped(node.operands[1])) || node.type.is(TypeKind::Array) ||
                    node.is(ExpressionKind::Coalesce);
  const std::string left = expression(node.operands[0], open ? Hint::Untyped : Hint::Typed,
                                      chains ? precedence : tighter);
  const Hint right = node.is(ExpressionKind::Concatenate) ? Hint::Untyped : Hint::Typed;
  return {fmt::format("{} {} {}", left, symbol, expression(node.operands[1], right, tighter)),
          precedence};
}

Printer::Printed Printer::construction(const Expression& node) {
  const Nominal& nominal = nominalOf(program_, node.type.id);
  Lines arguments = operands(node);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    arguments[i].insert(0, nameOf(nominal.fields[i].id) + ": ");
  }
  if (node.id == nominal.id) return {fmt::format("{}({})", type(node.type), joined(arguments))};
  return {fmt::format("{}({}) as {}", nameOf(node.id), joined(arguments), type(node.type)),
          Precedence::Lowest};
}

Printer::Printed Printer::call(const Expression& node) {
  const Function& callee = functionOf(program_, node.id);
  const std::string& name = nameOf(node.id);
  const bool infix = callee.role == Role::Operator;
  std::string receiver;
  Lines arguments;
  for (std::size_t i = 0; i < node.operands.size(); ++i) {
    const Expression& operand = node.operands[i];
    const Parameter& parameter = callee.parameters[i];
    const Hint hint =
        isConcrete(parameter.type) || isFunction(parameter.type) ? Hint::Typed : Hint::Untyped;
    if (i == 0 && hasSelf(callee)) {
      receiver = node.is(ExpressionKind::SuperCall) ? "super" : base(operand);
    } else if (parameter.passing == Passing::Variadic) {
      for (const Expression& each : operand.operands) arguments.push_back(expression(each, hint));
    } else if (!operand.is(ExpressionKind::Omitted)) {
      const bool marked = parameter.passing == Passing::Inout && !infix;
      arguments.push_back(
          (marked ? "&" : "") +
          expression(operand, hint, infix ? Precedence::Prefix : Precedence::Lowest));
    }
  }
  if (callee.role == Role::Static || callee.role == Role::Initializer) {
    receiver = longhand(substitute(program_, callee.host, callee.generics, node.typeArguments));
  }
  const std::string list = joined(arguments);
  switch (callee.role) {
    case Role::Operator:
      return {joined(arguments, " " + name + " "), Precedence::Lowest};
    case Role::Property:
      return {receiver + "." + name};
    case Role::Subscript:
      return {fmt::format("{}[{}: {}]", receiver, name, list)};
    case Role::Callable:
      if (node.is(ExpressionKind::SuperCall)) receiver += ".callAsFunction";
      [[fallthrough]];
    case Role::Initializer:
      return {fmt::format("{}({}: {})", receiver, name, list)};
    default:
      return {fmt::format("{}{}{}({})", receiver, receiver.empty() ? "" : ".", name, list)};
  }
}

Printer::Printed Printer::reference(const Expression& node) {
  const Function& function = functionOf(program_, node.id);
  const std::string& name = nameOf(node.id);
  if (function.role == Role::Operator) return {"(" + name + ")"};
  if (function.role == Role::Method) return {base(node.operands[0]) + "." + name};
  if (function.role != Role::Static) return {name};
  return {longhand(substitute(program_, function.host, function.generics, node.typeArguments)) +
          "." + name};
}

Printer::Printed Printer::application(const Expression& node) {
  const std::string callee = base(node.operands[0]);
  Lines arguments;
  for (std::size_t i = 1; i < node.operands.size(); ++i) {
    const bool inout = node.operands[0].type.parts[i - 1].is(TypeKind::Inout);
    arguments.push_back((inout ? "&" : "") + expression(node.operands[i]));
  }
  return {fmt::format("{}({})", callee, joined(arguments))};
}

std::string Printer::closure(const Function& function) {
  Lines parameters;
  for (const Parameter& parameter : function.parameters) {
    parameters.push_back(fmt::format("{}: {}{}", declare(parameter.id),
                                     parameter.passing == Passing::Inout ? "inout " : "",
                                     type(parameter.type)));
  }
  std::string text = braced("", body(function)).substr(2);
  if (text == "}") text = " }";
  return fmt::format("{{ ({}) -> {} in{}", joined(parameters), type(function.result), text);
}

Printer::Printed Printer::spell(const Expression& node) {
  using enum Expression::Kind;
  const auto first = [&](Hint hint = Hint::Typed) { return expression(node.operands[0], hint); };
  const auto member = [&](const std::string& suffix) {
    return Printed{base(node.operands[0]) + suffix};
  };
  const auto tried = [&](const char* keyword) {
    return Printed{fmt::format("{} {}", keyword, first()), Precedence::Lowest};
  };
  switch (node.kind) {
    case Literal:
      return literal(node);
    case Variable: {
      const std::string& name = nameOf(node.id);
      for (const Parameter& parameter : innermost_->parameters) {
        if (parameter.id != node.id) continue;
        if (hidesInputs_ && parameter.wrt && parameter.passing == Passing::Value) {
          return {"withoutDerivative(at: " + name + ")"};
        }
        if (parameter.passing == Passing::Borrowing || parameter.passing == Passing::Consuming) {
          return {"(copy " + name + ")"};
        }
      }
      return {name};
    }
    case Add:
    case Concatenate:
      return binary(node, "+", Precedence::Sum);
    case Subtract:
      return binary(node, "-", Precedence::Sum);
    case Multiply:
      return binary(node, "*", Precedence::Product);
    case Divide:
      return binary(node, "/", Precedence::Product);
    case Less:
      return binary(node, "<", Precedence::Lowest);
    case And:
      return binary(node, "&&", Precedence::Lowest);
    case Coalesce:
      return binary(node, "??", Precedence::Lowest);
    case Negate:
      return {"-" + expression(node.operands[0], Hint::Typed, Precedence::Postfix),
              Precedence::Prefix};
    case Minimum:
    case Maximum:
      return {fmt::format("{}.{}({})", type(node.type), node.is(Minimum) ? "minimum" : "maximum",
                          joined(operands(node)))};
    case Fused: {
      const std::string addend = base(node.operands[0]);
      const Lines factors{expression(node.operands[1]), expression(node.operands[2])};
      return {fmt::format("{}.addingProduct({})", addend, joined(factors))};
    }
    case Convert:
      return {fmt::format("{}({})", type(node.type), first(Hint::Untyped))};
    case Parity:
      return {base(node.operands[0]) + " % 2", Precedence::Product};
    case IsNil:
      return {base(node.operands[0]) + " == nil", Precedence::Lowest};
    case Ternary: {
      Lines parts;
      for (const Expression& each : node.operands) {
        // A function becomes `@differentiable` only where it is named, and a branch that is a
        // tuple does not pass the context's optionals on to its elements.
        const bool needsType =
            isFunction(each.type) ||
            (each.is(Tuple) && std::ranges::count(each.operands, Inject, &Expression::kind) > 0);
        parts.push_back(expression(each, needsType ? Hint::Untyped : Hint::Typed, Precedence::Sum));
      }
      return {fmt::format("{} ? {} : {}", parts[0], parts[1], parts[2]), Precedence::Lowest};
    }
    case Constant:
      return {(differentiates() ? "withoutDerivative(at: " : tagged("Tape") + ".hold(") +
              first(Hint::Untyped) + ")"};
    case Count:
      return {"withoutDerivative(at: " + base(node.operands[0]) + ".count)"};
    case Tuple:
      return {"(" + joined(operands(node)) + ")"};
    case Array:
      return {"[" + joined(operands(node)) + "]"};
    case Element:
      return member(fmt::format(".{}", node.id));
    case Construct:
      return construction(node);
    case Field:
      return member("." + nameOf(node.id));
    case KeyPath:
      return member("[keyPath: \\." + nameOf(node.id) + "]");
    case Chain:
      return {base(node.operands[0]) + "?." + nameOf(node.id), Precedence::Prefix};
    case Case:
      return {fmt::format("{}.{}({})", type(node.type), nameOf(node.id), first())};
    case Repeating:
      return {fmt::format("{}(repeating: {}, count: 2)", type(node.type), first())};
    case Index: {
      const std::string array = base(node.operands[0]);
      return {fmt::format("{}[{}]", array, expression(node.operands[1]))};
    }
    case Map:
    case PlainMap:
    case Reduce: {
      const std::string array = base(node.operands[0]);
      Lines arguments;
      for (std::size_t i = 1; i < node.operands.size(); ++i) {
        const Expression& operand = node.operands[i];
        arguments.push_back(expression(operand, operand.is(Closure) ? Hint::Typed : Hint::Untyped));
      }
      const bool plain = node.is(PlainMap) || !differentiates();
      const char* name = node.is(Reduce) ? (plain ? "reduce" : "differentiableReduce")
                                         : (plain ? "map" : "differentiableMap");
      return {fmt::format("{}.{}({})", array, name, joined(arguments))};
    }
    case Nil:
      return {"nil"};
    case Inject:
      return spell(node.operands[0]);
    case Some:
      // In a ternary a bare `.some` may be looked up in the other branch's type, and in an
      // extension a bare `Optional` is `Self`.
      return {longhand(node.type) + ".some(" + first() + ")"};
    case OptionalInit:
      return {longhand(node.type) + ".init(" + first(Hint::Untyped) + ")"};
    case Unwrap:
      return member("!");
    case Splat:
      return {"SIMD2<Float>(repeating: " + first() + ")"};
    case Lanes:
      return {"SIMD2<Float>(" + joined(operands(node)) + ")"};
    case Lane:
      return member(fmt::format("[{}]", node.id));
    case Sum:
      return member(".sum()");
    case Call:
    case SuperCall:
      return call(node);
    case Apply:
      return application(node);
    case Reference:
      return reference(node);
    case Closure:
      return {closure(functionOf(program_, node.id)), Precedence::Prefix};
    case Erase:
      return {base(node.operands[0]) + " as " + type(node.type), Precedence::Lowest};
    case Try:
      return tried("try");
    case ForcedTry:
      return tried("try!");
    case OptionalTry:
      return tried("try?");
    case Omitted:
      break;
  }
  return {};
}

}  // namespace wrtcheck::program
