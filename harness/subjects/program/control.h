#pragma once

#include "harness/subjects/program/program_case.h"

namespace wrtcheck::harness {

class Judges;

// Makes sure that a failure is the compiler's. The same code is built without derivatives: it has
// to compile, and its finite differences must not side with the compiler. The model has to allow
// its attributes. Where the fault turns out to be ours, the failure becomes an internal one.
void runControl(const ProgramCase& program, Reproducer& reproducer, swift::Compiler& compiler,
                Judges& judges);

}  // namespace wrtcheck::harness
