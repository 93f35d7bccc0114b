#pragma once

#include "harness/batch/compiler.h"

namespace wrtcheck::harness {

// Has the compiler accept one program, reject one, and print one witness. Throws
// swift::ToolchainError with the cause if it cannot. Whether its answers follow the rules is left
// to the checks.
void preflight(Compiler& compiler);

}  // namespace wrtcheck::harness
