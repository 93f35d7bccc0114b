#pragma once

#include <optional>

#include "generators/choices/choices.h"
#include "model/program/feature.h"
#include "model/program/tree.h"

namespace wrtcheck::generators {

// What a mutant may be made of, besides its parent.
struct Material {
  const program::Program& donor;  // Valid. The bodies of its functions can be spliced in.
  program::Features features;     // For what the grammar adds.
  program::Settings settings;     // In place of the parent's.
};

// Cuts a valid program at an expression, and passes the value of that through new code on its way.
// None if what comes of it is invalid or too large, or has a limitation that nothing has asked for.
[[nodiscard]] std::optional<program::Program> mutate(Choices& choices,
                                                     const program::Program& parent,
                                                     const Material& material);

[[nodiscard]] std::size_t countExpressions(const program::Program& program);

}  // namespace wrtcheck::generators
