#pragma once

#include <optional>
#include <string>
#include <vector>

#include "oracles/checks/check.h"

// For the check `serialization`: what a module has to tell its clients about differentiation.
namespace wrtcheck::checks {

// One attribute or differentiable function type of one declaration.
struct Mark {
  enum class Sort : std::uint8_t {
    Differentiable,
    Derivative,
    Transpose,
    NoDerivative,
    FunctionType
  };

  Sort sort;
  std::string owner;  // As in swift::PrintedDeclaration.
  swift::Entity entity;
  std::string kind{};  // The differentiability kind; for a registration, `set` if it is a setter's.
  std::vector<std::string> wrt{};
  std::vector<bool> noDerivative{};  // For each parameter of a function type.
  bool operator==(const Mark&) const = default;
};

struct ExpectedMark {
  Mark mark;
  std::string_view bearer;  // What sort of declaration has it, such as "a stored property".
  std::vector<std::string> parameters{};  // The names that a number in `wrt:` stands for.
};

// Of all that a legal case declares outside bodies.
[[nodiscard]] std::vector<ExpectedMark> expectedMarks(const Trial& trial);
// Of the probe for a type.
[[nodiscard]] ExpectedMark probeMark(const std::string& probe, const ast::FunctionType& type);

[[nodiscard]] std::vector<Mark> marksIn(const std::vector<swift::PrintedDeclaration>& declarations);

// `@differentiable(reverse, wrt: (self, x)) on S.f`
[[nodiscard]] std::string describe(const Mark& mark);

}  // namespace wrtcheck::checks
