#include <fmt/format.h>

#include <utility>

#include "model/program/print/printer.h"

namespace wrtcheck::program {

Lines Printer::body(const Function& function) {
  const Function* outer = std::exchange(innermost_, &function);
  std::vector<Loop> loops = std::exchange(loops_, {});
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

std::string Printer::binding(const Statement& node) {
  const Expression& value = node.expressions[0];
  const std::string text = expression(value);
  Lines names;
  for (const Variable& variable : node.variables) names.push_back(declare(variable.id));
  return fmt::format("{} {}{} = {}", node.is(StatementKind::Let) ? "let" : "var", tupled(names),
                     isSelfTyped(value) ? "" : ": " + type(value.type), text);
}

std::string Printer::conditional(const Statement& node) {
  const bool binds = !node.variables.empty();
  // A closure at the start would be taken for the block.
  std::string condition = expression(node.expressions[0], Hint::Untyped,
                                     binds ? Precedence::Prefix : Precedence::Lowest);
  if (binds) condition = fmt::format("let {} = {}", declare(node.variables[0].id), condition);
  if (node.blocks.size() == 1) return braced("guard " + condition + " else", block(node.blocks[0]));
  const std::string text = braced("if " + condition, block(node.blocks[0]));
  return node.blocks[1].empty() ? text : braced(text + " else", block(node.blocks[1]));
}

std::string Printer::selection(const Statement& node) {
  const std::string subject = expression(node.expressions[0], Hint::Untyped, Precedence::Sum);
  const bool outer = !loops_.empty() && std::exchange(loops_.back().inSwitch, true);
  Lines cases;
  for (std::size_t i = 0; i < node.blocks.size(); ++i) {
    std::string label = i + 1 == node.blocks.size() ? "default" : fmt::format("case {}", i);
    if (i < node.variables.size()) {
      const Type& type = node.expressions[0].type;
      const std::string name =
          type.is(TypeKind::Optional) ? "some" : nameOf(nominalOf(program_, type.id).fields[i].id);
      label = fmt::format("case .{}(let {})", name, declare(node.variables[i].id));
    }
    const Lines lines = block(node.blocks[i]);
    cases.push_back(label + ": " + (lines.empty() ? "break" : joined(lines, "; ")));
  }
  if (!loops_.empty()) loops_.back().inSwitch = outer;
  return braced("switch " + subject, cases);
}

std::string Printer::loop(const Statement& node) {
  const std::string limit = base(node.expressions[0]);
  const std::string condition =
      node.expressions.size() > 1 ? ", " + expression(node.expressions[1]) : "";
  const std::string name = declare(node.variables[0].id);
  loops_.emplace_back();
  Lines lines = block(node.blocks[0]);
  const std::string label = loops_.back().labelled ? fmt::format("loop{}: ", loops_.size()) : "";
  loops_.pop_back();
  if (node.is(StatementKind::For) || node.is(StatementKind::ForEach)) {
    const char* range = node.is(StatementKind::For) ? "0..<" : "";
    return braced(fmt::format("{}for {} in {}{}", label, name, range, limit), lines);
  }
  // At the top, so that `continue` does not skip it.
  lines.insert(lines.begin(), name + " -= 1");
  return fmt::format("var {} = {}; ", name, limit) +
         (node.is(StatementKind::While)
              ? braced(fmt::format("{}while {} > 0{}", label, name, condition), lines)
              : fmt::format("{} while {} > 0", braced(label + "repeat", lines), name));
}

std::string Printer::exit(const Statement& node) {
  if (node.is(StatementKind::Continue)) return "continue";
  if (node.is(StatementKind::Trap)) return "fatalError()";
  if (node.is(StatementKind::Throw)) return "throw " + tagged("Failure") + ".it";
  if (node.is(StatementKind::Break)) {
    if (!loops_.back().inSwitch) return "break";
    loops_.back().labelled = true;
    return fmt::format("break loop{}", loops_.size());
  }
  if (node.expressions.empty()) return "return";
  const std::string value = expression(node.expressions[0]);
  if (innermost_->role != Role::Initializer) return "return " + value;
  return "self = " + value + (&node == &innermost_->body.back() ? "" : "; return");
}

std::string Printer::statement(const Statement& node) {
  using enum Statement::Kind;
  const auto update = [&](const char* pattern) {
    const std::string target = base(node.expressions[0]);
    return fmt::format(fmt::runtime(pattern), target, expression(node.expressions[1]));
  };
  switch (node.kind) {
    case Let:
    case Var:
      return binding(node);
    case Assign:
      return update("{} = {}");
    case AddAssign:
      return update("{} += {}");
    case SubtractAssign:
      return update("{} -= {}");
    case MultiplyAssign:
      return update("{} *= {}");
    case DivideAssign:
      return update("{} /= {}");
    case Append:
      return update("{}.append({})");
    case Swap:
      return update("Swift.swap(&{}, &{})");
    case Evaluate:
      return (isVoid(node.expressions[0].type) ? "" : "_ = ") +
             expression(node.expressions[0], Hint::Untyped);
    case If:
    case Guard:
    case IfLet:
    case GuardLet:
      return conditional(node);
    case SwitchOptional:
    case Switch:
    case Match:
      return selection(node);
    case For:
    case While:
    case Repeat:
    case ForEach:
      return loop(node);
    case Catch: {
      const std::string attempt = braced("do", block(node.blocks[0]));
      return braced(attempt + " catch", block(node.blocks[1]));
    }
    case Defer:
      return braced("defer", block(node.blocks[0]));
    case Local: {
      const Function& function = functionOf(program_, node.function);
      for (const Parameter& parameter : function.parameters) declare(parameter.id);
      return declaration(function);
    }
    default:
      return exit(node);
  }
}

}  // namespace wrtcheck::program
