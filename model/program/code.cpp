#include "model/program/code.h"

#include <algorithm>
#include <utility>

#include "model/program/walk.h"

namespace wrtcheck::program {
namespace {

// What tells two nodes of one kind apart, beside their types and operands.
std::pair<double, std::uint64_t> attributesOf(const Expression& expression) {
  using Pair = std::pair<double, std::uint64_t>;
  const auto of = [](auto first, std::uint64_t second = 0) {
    return Pair{static_cast<double>(static_cast<std::uint64_t>(first)), second};
  };
  return match(
      expression,
      [](const Literal& node) {
        return Pair{node.number, 0};
      },
      [&](const VariableRef& node) { return of(node.variable); },
      [&](const Unary& node) { return of(node.op); },
      [&](const Binary& node) { return of(node.op); },
      [&](const Element& node) { return of(node.position); },
      [&](const Lane& node) { return of(node.position); },
      [&](const Member& node) { return of(node.field, static_cast<std::uint64_t>(node.access)); },
      [&](const Construct& node) { return of(node.nominal); },
      [&](const EnumCase& node) { return of(node.field); },
      [&](const Call& node) { return of(node.function, node.viaSuper ? 1 : 0); },
      [&](const Math& node) { return of(node.function); },
      [&](const Reference& node) { return of(node.function); },
      [&](const Closure& node) { return of(node.function); }, [](const auto&) { return Pair{}; });
}

}  // namespace

Box::Box(Expression value) : value_(std::make_unique<Expression>(std::move(value))) {}
Box::Box() : Box(Expression()) {}
Box::Box(const Box& other) : Box(*other) {}
Box::Box(Box&& other) noexcept = default;
Box& Box::operator=(const Box& other) {
  Box copy(other);
  return *this = std::move(copy);
}
Box& Box::operator=(Box&& other) noexcept = default;
Box::~Box() = default;

template <class Alternative>
Expression::Expression(Type valueType, Alternative value)
    : OneOf{std::move(value)}, type(std::move(valueType)) {}
template Expression::Expression(Type, TupleLiteral);
template Expression::Expression(Type, ArrayLiteral);
template Expression::Expression(Type, Literal);
template Expression::Expression(Type, VariableRef);
template Expression::Expression(Type, Omitted);
template Expression::Expression(Type, Nil);
template Expression::Expression(Type, Unary);
template Expression::Expression(Type, Binary);
template Expression::Expression(Type, Ternary);
template Expression::Expression(Type, Fused);
template Expression::Expression(Type, Reduce);
template Expression::Expression(Type, Element);
template Expression::Expression(Type, Lane);
template Expression::Expression(Type, Member);
template Expression::Expression(Type, Construct);
template Expression::Expression(Type, EnumCase);
template Expression::Expression(Type, Call);
template Expression::Expression(Type, Apply);
template Expression::Expression(Type, Reference);
template Expression::Expression(Type, Closure);
template Expression::Expression(Type, Math);

Expression::Expression() : OneOf{TupleLiteral{}} {}
Expression::Expression(const Expression& other) = default;
Expression::Expression(Expression&& other) noexcept = default;
Expression::~Expression() = default;

Expression& Expression::operator=(const Expression& other) {
  Expression copy(other);
  return *this = std::move(copy);
}

Expression& Expression::operator=(Expression&& other) noexcept {
  Expression taken(std::move(other));  // It may be a part of this one.
  node = std::move(taken.node);
  type = std::move(taken.type);
  return *this;
}

bool Expression::is(UnaryOp op) const { return is<Unary>() && get<Unary>().op == op; }

bool Expression::is(BinaryOp op) const { return is<Binary>() && get<Binary>().op == op; }

bool Expression::is(MemberAccess access) const {
  return is<Member>() && get<Member>().access == access;
}

bool Expression::is(VariableId variable) const {
  return is<VariableRef>() && get<VariableRef>().variable == variable;
}

bool Expression::operator==(const Expression& other) const {
  const auto same = [](const Expression* left, const Expression* right) { return *left == *right; };
  return node.index() == other.node.index() && type == other.type &&
         attributesOf(*this) == attributesOf(other) &&
         std::ranges::equal(typeArgumentsOf(*this), typeArgumentsOf(other)) &&
         std::ranges::equal(operandsOf(*this), operandsOf(other), same);
}

Statement::Statement() : OneOf{Evaluate{}} {}
Statement::Statement(Evaluate value) : OneOf{std::move(value)} {}
Statement::Statement(Binding value) : OneOf{std::move(value)} {}
Statement::Statement(Update value) : OneOf{std::move(value)} {}
Statement::Statement(If value) : OneOf{std::move(value)} {}
Statement::Statement(Guard value) : OneOf{std::move(value)} {}
Statement::Statement(Switch value) : OneOf{std::move(value)} {}
Statement::Statement(Loop value) : OneOf{std::move(value)} {}
Statement::Statement(Jump value) : OneOf{value} {}
Statement::Statement(Return value) : OneOf{std::move(value)} {}
Statement::Statement(Catch value) : OneOf{std::move(value)} {}
Statement::Statement(Defer value) : OneOf{std::move(value)} {}
Statement::Statement(LocalFunction value) : OneOf{value} {}
Statement::Statement(const Statement& other) = default;
Statement::Statement(Statement&& other) noexcept = default;
Statement::~Statement() = default;

Statement& Statement::operator=(const Statement& other) {
  Statement copy(other);
  return *this = std::move(copy);
}

Statement& Statement::operator=(Statement&& other) noexcept {
  Statement taken(std::move(other));  // It may be a part of this one.
  node = std::move(taken.node);
  return *this;
}

bool Statement::is(Binding::Keyword keyword) const {
  return is<Binding>() && get<Binding>().keyword == keyword;
}

bool Statement::is(UpdateOp op) const { return is<Update>() && get<Update>().op == op; }

bool Statement::is(LoopForm form) const { return is<Loop>() && get<Loop>().form == form; }

bool Statement::is(JumpKind kind) const { return is<Jump>() && get<Jump>().kind == kind; }

}  // namespace wrtcheck::program
