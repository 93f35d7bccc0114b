#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "model/program/math_function.h"
#include "model/program/type.h"

// Expressions and statements. They are values: a copy is deep, and a node may be assigned one of
// its own parts.
namespace wrtcheck::program {

struct Expression;
struct Statement;
using Block = std::vector<Statement>;

// One operand, held by value.
class Box {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): it stands for its expression.
  Box(Expression value);
  Box();  // Holds `()`.
  Box(const Box& other);
  Box(Box&& other) noexcept;
  Box& operator=(const Box& other);
  Box& operator=(Box&& other) noexcept;
  ~Box();

  Expression& operator*() { return *value_; }
  const Expression& operator*() const { return *value_; }
  Expression* operator->() { return value_.get(); }
  const Expression* operator->() const { return value_.get(); }

 private:
  std::unique_ptr<Expression> value_;
};

enum class UnaryOp : std::uint8_t {
  Negate,
  Convert,  // To the expression's type, a scalar.
  Parity,   // i % 2
  IsNil,
  WithoutDerivative,
  Copy,       // Of a variable. A borrowing or consuming parameter is read in no other way.
  Repeating,  // An array of two.
  Count,      // Without a derivative.
  Inject,     // The implicit conversion to an Optional.
  Some,
  OptionalInit,
  Unwrap,
  Splat,
  Sum,
  Erase,  // To an existential or Any, or from a `@differentiable` function to a plain one.
  Try,    // The operand of these three is a Call.
  ForcedTry,
  OptionalTry,
  Is,    // Of a generic value, whether it is a Float; of an object, whether it is of a subclass.
  Cast,  // A generic value `as! Float`.
};

enum class BinaryOp : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Minimum,
  Maximum,
  Less,
  And,
  Concatenate,
  Index,
  Map,  // An array and a function.
  PlainMap,
  Coalesce,
  Lanes,     // A vector of two constants.
  Gradient,  // A function of one scalar, and the point.
};

enum class MemberAccess : std::uint8_t {
  Direct,
  KeyPath,
  Chain,  // optional?.field
};

// Lists of nodes have no `{}`, which clang 14 refuses while their element type is incomplete.
struct TupleLiteral {
  std::vector<Expression> elements;
};
struct ArrayLiteral {
  std::vector<Expression> elements;
};
// A scalar, an Int, a Bool (0 or 1), or the one String.
struct Literal {
  double number = 0;
};
struct VariableRef {
  VariableId variable{};
};
// An argument that is left to its default.
struct Omitted {};
struct Nil {};
struct Unary {
  UnaryOp op{};
  Box operand{};
};
struct Binary {
  BinaryOp op{};
  Box left{};
  Box right{};
};
struct Ternary {
  Box condition{};
  Box whenTrue{};
  Box whenFalse{};
};
// addend.addingProduct(left, right)
struct Fused {
  Box addend{};
  Box left{};
  Box right{};
};
struct Math {
  MathFunction function{};
  std::vector<Expression> arguments;
};
struct Reduce {
  Box array{};
  Box initial{};
  Box combine{};
};
// Of a tuple.
struct Element {
  Box base{};
  std::size_t position = 0;
};
// Of a vector.
struct Lane {
  Box base{};
  std::size_t position = 0;
};
// A stored property.
struct Member {
  Box base{};
  FieldId field{};
  MemberAccess access = MemberAccess::Direct;
};
// The memberwise initializer of `nominal`, which may be a subclass of the expression's type.
struct Construct {
  NominalId nominal{};
  std::vector<Expression> arguments;
};
struct EnumCase {
  FieldId field{};
  Box payload{};
};
struct Call {
  FunctionId function{};
  std::vector<Expression> arguments;  // One for each parameter, so a receiver is the first.
  std::vector<Type> typeArguments{};  // One for each generic parameter.
  bool viaSuper = false;
};
// Calls a function value.
struct Apply {
  Box callee{};
  std::vector<Expression> arguments;
};
// A function as a value.
struct Reference {
  FunctionId function{};
  std::optional<Box> receiver{};  // What a method is bound to.
  std::vector<Type> typeArguments{};
};
struct Closure {
  FunctionId function{};
};

// What expressions and statements have in common: `node` is one of several structs.
template <class... Alternatives>
struct OneOf {
  using Node = std::variant<Alternatives...>;
  Node node;

  template <class Wanted>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<Wanted>(node);
  }
  // Null if it is something else.
  template <class Wanted>
  [[nodiscard]] const Wanted* as() const {
    return std::get_if<Wanted>(&node);
  }
  template <class Wanted>
  [[nodiscard]] Wanted* as() {
    return std::get_if<Wanted>(&node);
  }
  // For a node that is known to be one.
  template <class Wanted>
  [[nodiscard]] const Wanted& get() const {
    return std::get<Wanted>(node);
  }
  template <class Wanted>
  [[nodiscard]] Wanted& get() {
    return std::get<Wanted>(node);
  }
};

// Its special members are out of line, since those of a large variant are slow to compile.
struct Expression : OneOf<TupleLiteral, ArrayLiteral, Literal, VariableRef, Omitted, Nil, Unary,
                          Binary, Ternary, Fused, Reduce, Element, Lane, Member, Construct,
                          EnumCase, Call, Apply, Reference, Closure, Math> {
  Type type;

  Expression();  // `()`
  template <class Alternative>
  Expression(Type valueType, Alternative value);
  Expression(const Expression& other);
  Expression(Expression&& other) noexcept;
  Expression& operator=(const Expression& other);
  Expression& operator=(Expression&& other) noexcept;
  ~Expression();

  using OneOf::is;
  [[nodiscard]] bool is(UnaryOp op) const;
  [[nodiscard]] bool is(BinaryOp op) const;
  [[nodiscard]] bool is(MemberAccess access) const;
  [[nodiscard]] bool is(VariableId variable) const;
  bool operator==(const Expression& other) const;
};

struct Variable {
  VariableId id{};
  Type type{};
};

enum class UpdateOp : std::uint8_t { Assign, Add, Subtract, Multiply, Divide, Append, Swap };

enum class LoopForm : std::uint8_t {
  For,    // Counts up from 0 to before `over`.
  While,  // These two count down from `over` to 0.
  Repeat,
  ForEach,
};

enum class JumpKind : std::uint8_t {
  Break,  // Out of a loop, never out of a switch alone.
  Continue,
  Throw,
  Trap,  // fatalError(), which is never reached.
};

struct Evaluate {
  Expression value{};
};
struct Binding {
  enum class Keyword : std::uint8_t { Let, Var, AsyncLet };
  Keyword keyword = Keyword::Let;
  std::vector<Variable> variables{};  // Several take a tuple apart.
  Expression value{};
};
struct Update {
  UpdateOp op{};
  Expression target{};
  Expression value{};  // For a swap, the other place.
};
struct If {
  Expression condition{};  // A Bool, or the optional that is unwrapped.
  Block then;
  Block otherwise;
  std::optional<Variable> unwrapped{};
};
struct Guard {
  Expression condition{};
  Block otherwise;
  std::optional<Variable> unwrapped{};
};
// On an Int, the arms are 0, 1, ... and the default. On an optional they are `.some` and the
// default. On an enum there is one for each case.
struct Switch {
  struct Arm {
    Block body;
    std::optional<Variable> payload{};
  };
  Expression subject{};
  std::vector<Arm> arms{};
};
struct Loop {
  LoopForm form{};
  Variable variable{};
  Expression over{};  // A count, or the array of a ForEach.
  Block body;
  std::optional<Expression> condition{};  // A While goes on only while it holds.
};
struct Jump {
  JumpKind kind{};
};
struct Return {
  std::optional<Expression> value{};
};
struct Catch {
  Block body;
  Block handler;
};
struct Defer {
  Block body;
};
struct LocalFunction {
  FunctionId function{};
};

struct Statement : OneOf<Evaluate, Binding, Update, If, Guard, Switch, Loop, Jump, Return, Catch,
                         Defer, LocalFunction> {
  Statement();
  // NOLINTBEGIN(google-explicit-constructor): each of these is a statement.
  Statement(Evaluate value);
  Statement(Binding value);
  Statement(Update value);
  Statement(If value);
  Statement(Guard value);
  Statement(Switch value);
  Statement(Loop value);
  Statement(Jump value);
  Statement(Return value);
  Statement(Catch value);
  Statement(Defer value);
  Statement(LocalFunction value);
  // NOLINTEND(google-explicit-constructor)
  Statement(const Statement& other);
  Statement(Statement&& other) noexcept;
  Statement& operator=(const Statement& other);
  Statement& operator=(Statement&& other) noexcept;
  ~Statement();

  using OneOf::is;
  [[nodiscard]] bool is(Binding::Keyword keyword) const;
  [[nodiscard]] bool is(UpdateOp op) const;
  [[nodiscard]] bool is(LoopForm form) const;
  [[nodiscard]] bool is(JumpKind kind) const;
};

// Calls the one of `cases` that takes what the expression or statement is.
template <class Whole, class... Cases>
decltype(auto) match(Whole& whole, Cases... cases) {
  struct Overloads : Cases... {
    using Cases::operator()...;
  };
  return std::visit(Overloads{cases...}, whole.node);
}

}  // namespace wrtcheck::program
