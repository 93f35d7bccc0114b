#pragma once

#include "model/program/tree.h"

// Short ways to make the nodes that are made most.
namespace wrtcheck::program {

[[nodiscard]] Expression literalOf(Type type, double number);
[[nodiscard]] Expression refTo(const Variable& variable);
[[nodiscard]] Expression refTo(const Parameter& parameter);
[[nodiscard]] Expression unaryOf(UnaryOp op, Type type, Expression operand);
[[nodiscard]] Expression binaryOf(BinaryOp op, Type type, Expression left, Expression right);
[[nodiscard]] Expression tupleLiteralOf(std::vector<Expression> elements);
[[nodiscard]] Statement letOf(Variable variable, Expression value);
[[nodiscard]] Statement varOf(Variable variable, Expression value);

[[nodiscard]] bool isTry(const Expression& expression);  // Of any of the three kinds.

// Puts `copy` around each read of a borrowing or consuming parameter that lacks it, and takes it
// from around every other variable.
void normalizeCopies(Function& function);
void normalizeCopies(Program& program);

// Gives numbers that a program does not use yet, for any kind of thing.
class FreshIds {
 public:
  FreshIds() = default;
  explicit FreshIds(const Program& program);

  template <class Id>
  [[nodiscard]] Id next() {
    return Id{++last_};
  }

 private:
  std::uint32_t last_ = 0;
};

}  // namespace wrtcheck::program
