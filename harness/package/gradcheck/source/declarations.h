#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/package/gradcheck/source/type_table.h"

namespace wrtcheck::gradcheck {

// One way in which a declaration is said to be differentiable.
struct Claim {
  // What is called. For a rule it has the rule's generic context; for a setter the new value is its
  // first parameter. There are several if the original is in a module that we have not read.
  std::vector<Function> calls;
  Attribute attribute;
  std::optional<std::size_t> rule{};  // The hand-written derivative, among the outline's functions.
};

// A function, initializer, subscript or property that has a derivative.
struct Declaration {
  std::string name;
  std::string fullName;  // `Wall.storedHeat(excess:)`
  std::size_t function;  // The original, or the rule if that is not among the sources.
  std::vector<Claim> claims{};
};

// In the order of the sources.
[[nodiscard]] std::vector<Declaration> findDeclarations(const Outline& outline,
                                                        const TypeTable& types);

}  // namespace wrtcheck::gradcheck
