#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "oracles/swift/entity.h"

namespace wrtcheck::swift {

// A `@differentiable` attribute on a declaration, as the type checker resolved it.
struct PrintedAttribute {
  Entity entity;
  std::vector<std::string> wrt;  // Internal names; empty for a parameter that has none.
  bool operator==(const PrintedAttribute&) const = default;
};

// Reads the stdout of `-print-ast`.
[[nodiscard]] std::vector<PrintedAttribute> readPrintedAttributes(std::string_view output);

}  // namespace wrtcheck::swift
