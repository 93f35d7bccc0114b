#include <fmt/format.h>

#include <utility>

#include "model/program/print/printer.h"

namespace wrtcheck::program {

Lines Printer::body(const Function& function) {
  const Function* outer = std::exchange(innermost_, &function);
  std::vector<OpenLoop> loops = std::exchange(loops_, {});
  hidesInputs_ = function.registration == Function::Registration::Opaque;
  Lines lines = block(function.body);
  hidesInputs_ = false;
  loops_ = std::move(loops);
  innermost_ = outer;
  constexpr std::string_view keyword = "return ";
  // Alone, a closure would be taken for a block.
  if (lines.size() == 1 && lines[0].starts_with(keyword) && lines[0][keyword.size()] != '{') {
    lines[0].erase(0, keyword.size());
  }
  return lines;
}

Lines Printer::block(const Block& statements) {
  Lines lines;
  for (const Statement& each : statements) lines.push_back(statement(each));
  return lines;
}

std::string Printer::statement(const Statement& node) {
  return match(node, [&](const auto& each) { return line(each); });
}

std::string Printer::line(const Evaluate& node) {
  return (isVoid(node.value.type) ? "" : "_ = ") + expression(node.value, Hint::Untyped);
}

std::string Printer::line(const Binding& node) {
  const std::string text = expression(node.value);
  Lines names;
  for (const Variable& variable : node.variables) names.push_back(declare(variable.id));
  const bool async = node.keyword == Binding::Keyword::AsyncLet;
  if (async) awaited_.insert(node.variables[0].id);
  return fmt::format("{} {}{} = {}",
                     async                                   ? "async let"
                     : node.keyword == Binding::Keyword::Let ? "let"
                                                             : "var",
                     tupled(names), isSelfTyped(node.value) ? "" : ": " + type(node.value.type),
                     text);
}

std::string Printer::line(const Update& node) {
  const std::string target = base(node.target);
  const std::string value = expression(node.value);
  switch (node.op) {
    case UpdateOp::Assign:
      break;
    case UpdateOp::Add:
      return target + " += " + value;
    case UpdateOp::Subtract:
      return target + " -= " + value;
    case UpdateOp::Multiply:
      return target + " *= " + value;
    case UpdateOp::Divide:
      return target + " /= " + value;
    case UpdateOp::Append:
      return fmt::format("{}.append({})", target, value);
    case UpdateOp::Swap:
      return fmt::format("Swift.swap(&{}, &{})", target, value);
  }
  return target + " = " + value;
}

std::string Printer::condition(const Expression& node, const std::optional<Variable>& unwrapped) {
  // A closure at the start would be taken for the block.
  const std::string text =
      expression(node, Hint::Untyped, unwrapped ? Precedence::Prefix : Precedence::Lowest);
  return unwrapped ? fmt::format("let {} = {}", declare(unwrapped->id), text) : text;
}

std::string Printer::line(const If& node) {
  const std::string head = "if " + condition(node.condition, node.unwrapped);
  const std::string text = braced(head, block(node.then));
  return node.otherwise.empty() ? text : braced(text + " else", block(node.otherwise));
}

std::string Printer::line(const Guard& node) {
  const std::string head = "guard " + condition(node.condition, node.unwrapped) + " else";
  return braced(head, block(node.otherwise));
}

std::string Printer::line(const Switch& node) {
  const std::string subject = expression(node.subject, Hint::Untyped, Precedence::Sum);
  const bool outer = !loops_.empty() && std::exchange(loops_.back().inSwitch, true);
  Lines cases;
  for (std::size_t i = 0; i < node.arms.size(); ++i) {
    const Switch::Arm& arm = node.arms[i];
    std::string label = i + 1 == node.arms.size() ? "default" : fmt::format("case {}", i);
    if (arm.payload) {
      const Type& type = node.subject.type;
      const std::string name = type.is(TypeKind::Optional)
                                   ? "some"
                                   : nameOf(nominalOf(program_, type.nominal()).fields[i].id);
      label = fmt::format("case .{}(let {})", name, declare(arm.payload->id));
    }
    const Lines lines = block(arm.body);
    cases.push_back(label + ": " + (lines.empty() ? "break" : joined(lines, "; ")));
  }
  if (!loops_.empty()) loops_.back().inSwitch = outer;
  return braced("switch " + subject, cases);
}

std::string Printer::line(const Loop& node) {
  const std::string limit = base(node.over);
  const std::string condition = node.condition ? ", " + expression(*node.condition) : "";
  const std::string name = declare(node.variable.id);
  loops_.emplace_back();
  Lines lines = block(node.body);
  const std::string label = loops_.back().labelled ? fmt::format("loop{}: ", loops_.size()) : "";
  loops_.pop_back();
  if (node.form == LoopForm::For || node.form == LoopForm::ForEach) {
    const char* range = node.form == LoopForm::For ? "0..<" : "";
    return braced(fmt::format("{}for {} in {}{}", label, name, range, limit), lines);
  }
  // At the top, so that `continue` does not skip it.
  lines.insert(lines.begin(), name + " -= 1");
  return fmt::format("var {} = {}; ", name, limit) +
         (node.form == LoopForm::While
              ? braced(fmt::format("{}while {} > 0{}", label, name, condition), lines)
              : fmt::format("{} while {} > 0", braced(label + "repeat", lines), name));
}

std::string Printer::line(const Jump& node) {
  if (node.kind == JumpKind::Continue) return "continue";
  if (node.kind == JumpKind::Trap) return "fatalError()";
  if (node.kind == JumpKind::Throw) return "throw " + tagged("Failure") + ".it";
  if (!loops_.back().inSwitch) return "break";
  loops_.back().labelled = true;
  return fmt::format("break loop{}", loops_.size());
}

std::string Printer::line(const Return& node) {
  if (!node.value) return "return";
  const Expression& value = *node.value;
  if (innermost_->role != Role::Initializer || (isFailable(*innermost_) && value.is<Nil>()))
    return "return " + expression(value);
  const char* exit = &node == innermost_->body.back().as<Return>() ? "" : "; return";
  if (!isFailable(*innermost_)) return "self = " + expression(value) + exit;
  if (value.is(UnaryOp::Inject)) return "self = " + expression(*value.get<Unary>().operand) + exit;
  return fmt::format("guard let made = {} else {{ return nil }}; self = made{}",
                     expression(value, Hint::Untyped, Precedence::Prefix), exit);
}

std::string Printer::line(const Catch& node) {
  const std::string attempt = braced("do", block(node.body));
  return braced(attempt + " catch", block(node.handler));
}

std::string Printer::line(const Defer& node) { return braced("defer", block(node.body)); }

std::string Printer::line(const LocalFunction& node) {
  const Function& function = functionOf(program_, node.function);
  for (const Parameter& parameter : function.parameters) declare(parameter.id);
  return declaration(function);
}

}  // namespace wrtcheck::program
