#pragma once

#include <optional>
#include <string>

#include "model/signature/attribute.h"

namespace wrtcheck::swift {

// A function or accessor, as far as every kind of compiler output names it.
struct Entity {
  std::string name;  // Without type or labels: `f`, `+`, `init`, `subscript`.
  std::optional<ast::AccessorKind> accessor{};
  bool operator==(const Entity&) const = default;
};

}  // namespace wrtcheck::swift
