#pragma once

#include "generators/program/grammar/draft.h"

// Bodies, bindings, and the choice among all statements. They go to the block of the frame.
namespace wrtcheck::generators::programs {

// Of the function of the frame.
Block drawBody(Draft& draft);
// `depth` is how deeply blocks may be nested in it.
void addStatement(Draft& draft, unsigned depth);
// Takes apart or calls each unused variable that no path leads into.
void addUses(Draft& draft);

// Puts its variables into the scope. A Void value is only evaluated.
Statement declare(Draft& draft, Binding::Keyword keyword, const Expression& value);
// Adds a `var`, and gives what that declares: several variables if it takes a tuple apart.
std::vector<Variable> addVariable(Draft& draft, const Expression& value);

}  // namespace wrtcheck::generators::programs
