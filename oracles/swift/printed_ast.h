#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/swift/entity.h"

// Readers of Swift as the compiler prints it: with `-print-ast`, or in a .swiftinterface. They go
// by lines and indentation, so they also read what does not parse.
namespace wrtcheck::swift {

struct PrintedDeclaration {
  enum class Kind : std::uint8_t { Type, Function, Storage, Accessor, Other };
  Kind kind;
  std::string owner;  // The last part of the name of the type or extension around it.
  Entity entity;
  std::vector<std::string> attributes;  // Each with its `@` and its arguments.
  std::string signature;                // Its line from the keyword on; an accessor's storage's.
  std::uint32_t line = 0;
};

[[nodiscard]] std::vector<PrintedDeclaration> readDeclarations(std::string_view output);

// The entries of the attribute's `wrt:` clause; an empty one for a parameter that has no name.
[[nodiscard]] std::vector<std::string> wrtNames(std::string_view attribute);

// A `@differentiable` attribute on a declaration, as the type checker resolved it.
struct PrintedAttribute {
  Entity entity;
  std::vector<std::string> wrt;  // Internal names; empty for a parameter that has none.
  bool operator==(const PrintedAttribute&) const = default;
};

[[nodiscard]] std::vector<PrintedAttribute> readPrintedAttributes(std::string_view output);

struct PrintedFunctionType {
  std::string kind;                // Such as `reverse`.
  std::vector<bool> noDerivative;  // For each parameter.
  bool operator==(const PrintedFunctionType&) const = default;
};

// The differentiable function types in a signature, outer ones first.
[[nodiscard]] std::vector<PrintedFunctionType> readFunctionTypes(std::string_view signature);

}  // namespace wrtcheck::swift
