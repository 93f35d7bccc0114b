#pragma once

#include "model/program/feature.h"
#include "model/program/types.h"

namespace wrtcheck::program {

// The features of a program. Throws Invalid unless Swift has to accept it, limitations apart, and
// its derivative has to be the mathematical one.
[[nodiscard]] Features validate(const Program& program);

// The parts of that, each of which relies on those before it.
void checkNames(const Program& program);
void checkDeclarations(const Program& program);
void checkCode(const Program& program);
void checkProbe(const Program& program);
[[nodiscard]] Features takeCensus(const Program& program);

// Throws Invalid.
void checkType(const Context& context, const Type& type);
// Whether an operation that calls nothing fits the types of its operands.
[[nodiscard]] bool isWellTyped(const Context& context, const Expression& node);
// Of a function that is nested or not, apart from its body.
void checkSignature(const Context& context, const Function& function);

// Whether `@differentiable` can be put on it, for the parameters that are marked as `wrt`.
[[nodiscard]] bool canBeDifferentiable(const Context& context, const Function& function);
// The type of a reference to it, with `self` bound.
[[nodiscard]] Type referenceType(const Context& context, const Function& function);

}  // namespace wrtcheck::program
