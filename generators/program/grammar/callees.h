#pragma once

#include "generators/program/grammar/signatures.h"

// New functions, with their witnesses, overrides and setters.
namespace wrtcheck::generators::programs {

// What a caller needs of a new function. Types are the caller's.
struct Demand {
  Use use = Use::Call;
  std::vector<Parameter> parameters{};
  Type result{};
};

// Gives a call of it without arguments.
Call addCallee(Draft& draft, const Demand& demand);

enum class Captures : std::uint8_t { Constants, Any };

// Draws the body of a closure or a local function, and adds it to the program.
void defineNested(Draft& draft, Function function, Captures captures);

}  // namespace wrtcheck::generators::programs
