#pragma once

#include <map>
#include <memory>
#include <variant>
#include <vector>

#include "model/program/types.h"
#include "oracles/reference/evaluator/dual.h"

namespace wrtcheck::reference {

struct Value;
// Variables, and local functions with what they have captured.
using Environment =
    std::map<std::variant<program::VariableId, program::FunctionId>, std::shared_ptr<Value>>;

// Of any type. Boxes are left out: a value that is erased stays as it is.
struct Value {
  program::Type type{};        // What members are dispatched on.
  Dual number{};               // Of a scalar, Int or Bool.
  std::vector<Value> parts{};  // Elements, fields, lanes, a payload or a bound receiver.
  program::FieldId enumCase{};
  program::FunctionId function{};
  std::shared_ptr<const Environment> captures{};

  // An object is copied like a struct, which goes unnoticed until one copy is changed and another
  // is read. Swift's derivatives do not follow aliases, so such a program has no right answer.
  std::shared_ptr<unsigned> changes{};  // To any copy.
  unsigned changesSeen = 0;
};

// The result of an operation that calls nothing, and needs all its operands.
[[nodiscard]] Value operate(const program::Program& program, const program::Expression& node,
                            std::vector<Value> operands);
// `op` is one of the four basic operations on scalars or vectors. Arrays are concatenated.
[[nodiscard]] Value combine(program::BinaryOp op, Value left, const Value& right);
// The part that `node` selects. `index` is for arrays.
[[nodiscard]] Value& partOf(const program::Program& program, const program::Expression& node,
                            Value& whole, double index = 0);

}  // namespace wrtcheck::reference
