#pragma once

#include "generators/program/rewrites/editor.h"

namespace wrtcheck::generators::rewrites {

// Whether an expression stands for a value that a variable could hold: it is no place that is
// written, no list of variadic arguments, no default, and no call that needs its `try`.
[[nodiscard]] bool isValue(const Cursor& at);

// Moves an expression into a new variable before its statement, and leaves that variable in its
// place. Operands to its left go first where the order matters. Throws Invalid if it would be run
// where it was not before, unless that cannot be noticed. Bind several from left to right.
Variable bindBefore(Editor& editor, const Cursor& at,
                    Binding::Keyword keyword = Binding::Keyword::Let);
// All that bindBefore() does before it moves the expression itself.
void prepareToBind(Editor& editor, const Cursor& at);

}  // namespace wrtcheck::generators::rewrites
