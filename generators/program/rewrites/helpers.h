#pragma once

#include <functional>

#include "generators/program/rewrites/editor.h"

namespace wrtcheck::generators::rewrites {

// Gets a variable for each parameter.
using HelperBody = std::function<Block(const std::vector<Expression>& parameters)>;

struct Argument {
  Expression value;
  Passing passing = Passing::Value;
};

// Adds a free function that code at `at` can call and differentiate, and gives a call of it. Its
// types are written as they are at `at`: it becomes generic in what they mention.
[[nodiscard]] Expression callHelper(Editor& editor, const Cursor& at,
                                    const std::vector<Argument>& arguments, const Type& result,
                                    const HelperBody& body,
                                    Function::Effect effect = Function::Effect::None);

// `identity(value)`
[[nodiscard]] Expression throughIdentity(Editor& editor, const Cursor& at, const Expression& value);

// Replaces an operation by a call of a new function that takes its operands.
void forwardCall(Editor& editor, const Cursor& at);

// The body of a function that gives `value`, which may be Void.
[[nodiscard]] Block returning(Expression value);

}  // namespace wrtcheck::generators::rewrites
