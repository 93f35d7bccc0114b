#pragma once

#include <cstdint>
#include <type_traits>
#include <variant>
#include <vector>

#include "generators/program/edits/changes.h"

namespace wrtcheck::generators::rewrites {

using namespace edits;

struct Cursor;

// What a place is to its parent.
enum class Slot : std::uint8_t {
  Declaration,
  Operand,  // Of a unary operation, or the payload of a case.
  Left,
  Right,
  Condition,  // Also the subject of a switch.
  Branch,     // Of a ternary.
  Base,       // Of a member, an element, a lane, a subscript, a map or a reduction.
  Index,
  Element,  // Of a literal.
  Receiver,
  Argument,
  Callee,  // A function value that is applied, mapped or probed.
  Target,
  Value,  // What is bound, assigned, returned, discarded or looped over.
  Default,
  Input,
  Body,  // From here on, a statement.
  Then,
  Else,
  Case,
  Handler,
};

// Flow-insensitive, as in the compiler. A value is varied if it depends on an input of the
// derivative, and useful if a result depends on it. Outside differentiated code it is neither.
struct Activity {
  bool varied = false;
  bool useful = false;

  [[nodiscard]] bool active() const { return varied && useful; }
};

// A parameter or a local variable.
struct Declared {
  Variable variable;
  Cursor* place = nullptr;      // The parameter, or the statement.
  std::vector<Cursor*> uses{};  // Reads and writes, in the order of the text.
  std::vector<Activity> activities{};
  Activity activity{};
};

// A place, with what is around it. A closure or a local function is a child of the expression or
// statement that it is written in.
struct Cursor {
  std::variant<Expression*, Statement*, Parameter*, Generic*, Function*, Field*, Nominal*,
               Conformance*, Probe*>
      node;
  const Program* program = nullptr;
  std::size_t index = 0;  // Among all places.
  std::size_t end = 0;    // The index after the last place that is in it.

  Cursor* parent = nullptr;
  Slot slot = Slot::Declaration;
  std::size_t position = 0;  // Among the operands, the parameters or the fields, or in its block.
  Block* block = nullptr;    // That of a statement.
  std::vector<Cursor*> children{};
  Cursor* function = nullptr;   // The innermost one that it is in, if any.
  Cursor* outermost = nullptr;  // The declared function that it is in, or is. Null in the probe.
  const std::vector<Generic>* generics = nullptr;  // Those in scope.

  bool written = false;               // It is assigned to or passed `inout`, or a part of it is.
  Declared* variable = nullptr;       // What a variable refers to.
  std::vector<Declared*> declares{};  // Of a statement or a parameter.
  Cursor* callee = nullptr;           // What a call, a reference or a closure names.
  std::vector<Cursor*> uses{};        // Of a function: the expressions that name it.
  std::vector<Declared*> captures{};  // Of a nested function.

  // One for each way in which its function is differentiated, in the same order for all its places
  // and variables. A statement has that of what it binds or stores.
  std::vector<Activity> activities{};
  Activity activity{};  // Their union.
  // Of a function, a call or a function value: each holds in at least one of those ways.
  bool differentiated = false;
  bool hasConstantArgument = false;  // The derivative that is declared has more parameters.
  bool hasUnusedResult = false;

  // `Node` is a type of `node`, or a kind of expression or statement such as Call or Loop. Null if
  // the place is something else.
  template <class Node>
  [[nodiscard]] Node* as() const {
    if constexpr (isOneOf<Node>(static_cast<Expression::Node*>(nullptr))) {
      return as<Expression>() != nullptr ? as<Expression>()->as<Node>() : nullptr;
    } else if constexpr (isOneOf<Node>(static_cast<Statement::Node*>(nullptr))) {
      return as<Statement>() != nullptr ? as<Statement>()->as<Node>() : nullptr;
    } else {
      Node* const* found = std::get_if<Node*>(&node);
      return found != nullptr ? *found : nullptr;
    }
  }
  template <class Node>
  [[nodiscard]] bool is() const {
    return as<Node>() != nullptr;
  }
  // Throws Invalid if it is something else.
  template <class Node>
  [[nodiscard]] Node& get() const {
    Node* found = as<Node>();
    if (found == nullptr) throw Invalid("the place is of another kind");
    return *found;
  }
  // Takes a UnaryOp, a BinaryOp, a MemberAccess, an UpdateOp, a LoopForm, a JumpKind or a Keyword.
  template <class Op>
  [[nodiscard]] bool is(Op op) const {
    if constexpr (requires(const Expression& expression) { expression.is(op); }) {
      return is<Expression>() && as<Expression>()->is(op);
    } else {
      return is<Statement>() && as<Statement>()->is(op);
    }
  }
  // The nearest `Node` that it is or is in, within its function. Null if there is none.
  template <class Node>
  [[nodiscard]] const Cursor* enclosing() const {
    if (is<Node>()) return this;
    return parent == nullptr || is<Function>() ? nullptr : parent->enclosing<Node>();
  }

  [[nodiscard]] bool holds(const Cursor& other) const {
    return index <= other.index && other.index < end;
  }
  // The children that are expressions.
  [[nodiscard]] std::vector<Cursor*> operands() const;
  // The variable that a place such as `x.p[0]` is a part of. Null for other expressions.
  [[nodiscard]] Declared* root() const;
  [[nodiscard]] Context context() const { return {*program, *generics}; }
  // Whether it is outside the library, where there is one.
  [[nodiscard]] bool isInClient() const;
  // Whether other modules get its code.
  [[nodiscard]] bool isInlinable() const;

 private:
  template <class Node, class... Nodes>
  static constexpr bool isOneOf(std::variant<Nodes...>* /*unused*/) {
    return (std::is_same_v<Node, Nodes> || ...);
  }
};

// Visits a place and all that is in it, nested functions included.
template <class Visit>
void walkPlaces(const Cursor& at, const Visit& visit) {
  visit(at);
  for (const Cursor* child : at.children) walkPlaces(*child, visit);
}

// Those that are used in it and declared outside, in the order of their first uses.
[[nodiscard]] std::vector<Declared*> freeVariables(const Cursor& at);
// Those that can be named at an expression or statement, the nearest first.
[[nodiscard]] std::vector<Declared*> variablesInScope(const Cursor& at);

}  // namespace wrtcheck::generators::rewrites
