#pragma once

#include "generators/program/grammar/signatures.h"

// Closures, and references to functions.
namespace wrtcheck::generators::programs {

Expression drawFunctionValue(Draft& draft, const Type& type);
// To a new function.
Expression drawReference(Draft& draft, const Type& type, Use use);

}  // namespace wrtcheck::generators::programs
