#pragma once

#include "generators/program/grammar/draft.h"

// A function starts with the types of its first call, and some of those are then abstracted.
namespace wrtcheck::generators::programs {

// Gives the generic arguments of that call.
std::vector<Type> generalize(Draft& draft, Function& function);
// May constrain its TangentVector, in a way that the argument satisfies.
void pinTangent(Draft& draft, Generic& generic, const Type& argument);

}  // namespace wrtcheck::generators::programs
