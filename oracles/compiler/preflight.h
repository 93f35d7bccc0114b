#pragma once

#include "oracles/checks/check.h"
#include "oracles/compiler/compiler.h"

namespace wrtcheck::swift {

// Has the compiler accept one program, reject one, and print one witness. Throws
// ToolchainError with the cause if it cannot. Whether its answers follow the rules is left
// to the checks.
void preflight(Compiler& compiler);

// The same for the further tools that a check runs, such as the linker.
void preflight(Compiler& compiler, checks::Check check);

}  // namespace wrtcheck::swift
