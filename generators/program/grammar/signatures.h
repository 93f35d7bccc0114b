#pragma once

#include "generators/program/grammar/draft.h"

// All of a new function but its body and its generic parameters.
namespace wrtcheck::generators::programs {

// What a new function is for.
enum class Use : std::uint8_t {
  Call,
  Value,
  Root,   // The probe differentiates it.
  Place,  // It is assigned to.
};

// With its host and placement.
void drawRole(Draft& draft, Function& function, Use use);
// Effects, ownership, attributes and a default argument, which no caller has asked for.
void drawModifiers(Draft& draft, Function& function, Use use);

// Whether only its attribute says that a generic parameter is Differentiable.
[[nodiscard]] bool hasAttributeBound(const Function& function);

}  // namespace wrtcheck::generators::programs
