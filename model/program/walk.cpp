#include "model/program/walk.h"

namespace wrtcheck::program {
namespace {

using Operands = std::vector<Expression*>;

Operands withEach(Operands first, std::vector<Expression>& rest) {
  for (Expression& each : rest) first.push_back(&each);
  return first;
}

template <class Part>
std::vector<Part*> ifPresent(std::optional<Part>& part) {
  return part ? std::vector{&*part} : std::vector<Part*>{};
}

// The const traversals are the mutable ones, which change nothing, with const results.
template <class Whole>
Whole& unlocked(const Whole& whole) {
  return const_cast<Whole&>(whole);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

template <class Part>
std::vector<const Part*> locked(const std::vector<Part*>& parts) {
  return {parts.begin(), parts.end()};
}

}  // namespace

std::vector<Expression*> operandsOf(Expression& expression) {
  return match(
      expression, [](TupleLiteral& node) { return withEach({}, node.elements); },
      [](ArrayLiteral& node) { return withEach({}, node.elements); },
      [](Unary& node) { return Operands{&*node.operand}; },
      [](Binary& node) {
        return Operands{&*node.left, &*node.right};
      },
      [](Ternary& node) {
        return Operands{&*node.condition, &*node.whenTrue, &*node.whenFalse};
      },
      [](Fused& node) {
        return Operands{&*node.addend, &*node.left, &*node.right};
      },
      [](Reduce& node) {
        return Operands{&*node.array, &*node.initial, &*node.combine};
      },
      [](Element& node) { return Operands{&*node.base}; },
      [](Lane& node) { return Operands{&*node.base}; },
      [](Member& node) { return Operands{&*node.base}; },
      [](Construct& node) { return withEach({}, node.arguments); },
      [](EnumCase& node) { return Operands{&*node.payload}; },
      [](Math& node) { return withEach({}, node.arguments); },
      [](Call& node) { return withEach({}, node.arguments); },
      [](Apply& node) { return withEach({&*node.callee}, node.arguments); },
      [](Reference& node) { return node.receiver ? Operands{&**node.receiver} : Operands{}; },
      [](auto&) { return Operands{}; });
}

std::vector<Expression*> expressionsOf(Statement& statement) {
  return match(
      statement, [](Evaluate& node) { return Operands{&node.value}; },
      [](Binding& node) { return Operands{&node.value}; },
      [](Update& node) {
        return Operands{&node.target, &node.value};
      },
      [](If& node) { return Operands{&node.condition}; },
      [](Guard& node) { return Operands{&node.condition}; },
      [](Switch& node) { return Operands{&node.subject}; },
      [](Loop& node) {
        return node.condition ? Operands{&node.over, &*node.condition} : Operands{&node.over};
      },
      [](Return& node) { return ifPresent(node.value); }, [](auto&) { return Operands{}; });
}

std::vector<Block*> blocksOf(Statement& statement) {
  using Blocks = std::vector<Block*>;
  return match(
      statement,
      [](If& node) {
        return Blocks{&node.then, &node.otherwise};
      },
      [](Guard& node) { return Blocks{&node.otherwise}; },
      [](Switch& node) {
        Blocks blocks;
        for (Switch::Arm& arm : node.arms) blocks.push_back(&arm.body);
        return blocks;
      },
      [](Loop& node) { return Blocks{&node.body}; },
      [](Catch& node) {
        return Blocks{&node.body, &node.handler};
      },
      [](Defer& node) { return Blocks{&node.body}; }, [](auto&) { return Blocks{}; });
}

std::vector<Variable*> variablesOf(Statement& statement) {
  using Variables = std::vector<Variable*>;
  return match(
      statement,
      [](Binding& node) {
        Variables variables;
        for (Variable& variable : node.variables) variables.push_back(&variable);
        return variables;
      },
      [](If& node) { return ifPresent(node.unwrapped); },
      [](Guard& node) { return ifPresent(node.unwrapped); },
      [](Switch& node) {
        Variables variables;
        for (Switch::Arm& arm : node.arms) {
          if (arm.payload) variables.push_back(&*arm.payload);
        }
        return variables;
      },
      [](Loop& node) { return Variables{&node.variable}; }, [](auto&) { return Variables{}; });
}

std::span<Type> typeArgumentsOf(Expression& expression) {
  if (auto* call = expression.as<Call>()) return call->typeArguments;
  if (auto* reference = expression.as<Reference>()) return reference->typeArguments;
  return {};
}

std::optional<FunctionId> functionNamedBy(const Expression& expression) {
  if (const auto* call = expression.as<Call>()) return call->function;
  if (const auto* reference = expression.as<Reference>()) return reference->function;
  if (const auto* closure = expression.as<Closure>()) return closure->function;
  return std::nullopt;
}

Expression* ownerOf(Expression& place) {
  const bool isPart = place.is(MemberAccess::Direct) || place.is<Element>() || place.is<Lane>() ||
                      place.is(BinaryOp::Index) || place.is(UnaryOp::Unwrap) || place.is<Call>();
  const Operands operands = isPart ? operandsOf(place) : Operands{};
  return operands.empty() ? nullptr : operands[0];
}

std::vector<const Expression*> operandsOf(const Expression& expression) {
  return locked(operandsOf(unlocked(expression)));
}

std::vector<const Expression*> expressionsOf(const Statement& statement) {
  return locked(expressionsOf(unlocked(statement)));
}

std::vector<const Block*> blocksOf(const Statement& statement) {
  return locked(blocksOf(unlocked(statement)));
}

std::vector<const Variable*> variablesOf(const Statement& statement) {
  return locked(variablesOf(unlocked(statement)));
}

std::span<const Type> typeArgumentsOf(const Expression& expression) {
  return typeArgumentsOf(unlocked(expression));
}

const Expression* ownerOf(const Expression& place) { return ownerOf(unlocked(place)); }

}  // namespace wrtcheck::program
