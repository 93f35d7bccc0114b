#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/signature/verdict.h"
#include "oracles/reference/environment.h"

namespace wrtcheck::reference {

struct Input {
  ast::ParameterType type;
  std::string label{};
  std::string name{};
};

// What is differentiated, whether it is written as a function, an initializer, an accessor or a
// function type.
struct Function {
  std::vector<Input> parameters{};  // A setter's new value comes first.
  ast::Type result{};
  std::optional<ast::ParameterType> self{};  // Of an instance member; `inout` if it is mutating.
  std::optional<ast::AccessorKind> accessor{};
  // The generic parameters that `some` stands for; the types above use them in its place.
  std::vector<ast::GenericParameter> opaqueParameters{};

  // For `self` or a parameter.
  [[nodiscard]] const ast::ParameterType& input(ast::Slot slot) const;
  [[nodiscard]] ast::Type typeOf(ast::Slot slot) const;
  [[nodiscard]] bool isInout(ast::Slot slot) const;
  [[nodiscard]] bool isMutating() const;
  // `self`, then the parameters.
  [[nodiscard]] std::vector<ast::Slot> inputs() const;
  // One for each element of a tuple, and none for Void.
  [[nodiscard]] std::vector<ast::Slot> formalResults() const;
};

inline constexpr ast::Slot selfSlot{ast::Slot::Kind::Self};
[[nodiscard]] ast::Slot parameterSlot(std::size_t position);

// `place` is a function or an initializer, or storage with one of its accessors. The types are as
// written, canonical, or reduced. Each throws Undecidable for a variable without a written type.
[[nodiscard]] Function writtenFunction(const ast::Lookup& lookup, const ast::DeclRef& place,
                                       std::optional<ast::AccessorKind> accessor = {});
[[nodiscard]] Function canonicalFunction(const ast::Lookup& lookup, const ast::DeclRef& place,
                                         std::optional<ast::AccessorKind> accessor = {});
[[nodiscard]] Function reducedFunction(const Environment& environment, const ast::DeclRef& place,
                                       std::optional<ast::AccessorKind> accessor = {});

[[nodiscard]] Function functionOf(const ast::FunctionType& type);

}  // namespace wrtcheck::reference
