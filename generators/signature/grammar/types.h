#pragma once

#include "generators/signature/grammar/scope.h"

namespace wrtcheck::generators {

// Draws types within one scope, to which it adds the generic parameters that they need.
class Types {
 public:
  Types(Context& context, Scope& scope) : context_(context), scope_(scope) {}

  [[nodiscard]] ast::Type of(Standing standing);
  // A type that conforms to Differentiable at least as firmly as `wanted`.
  [[nodiscard]] ast::Type conforming(Certainty wanted = Certainty::Assumed);
  // A type that equals its own tangent.
  [[nodiscard]] ast::Type linear();
  [[nodiscard]] ast::Type plain();
  [[nodiscard]] ast::Type tuple();
  // Defined in function_types.cpp.
  [[nodiscard]] ast::FunctionType differentiableFunction();

  // The same grammar, for the types inside a type.
  [[nodiscard]] Types inner() const;

 private:
  [[nodiscard]] const TypePolicy& policy() const { return context_.policy.types; }
  [[nodiscard]] bool mayNest() const { return depth_ < policy().depth; }
  [[nodiscard]] ast::Type scalar();
  [[nodiscard]] ast::Type vector(ast::Type element);
  [[nodiscard]] ast::Type sugared(ast::Library container, ast::Type element);
  [[nodiscard]] ast::Type nominal(Certainty wanted);
  [[nodiscard]] ast::Type collection();
  [[nodiscard]] ast::Type existential();
  [[nodiscard]] ast::Type function();
  [[nodiscard]] ast::Type differentiated(bool isLinear);
  [[nodiscard]] ast::ParameterType functionParameter(const ast::FunctionType& function);
  [[nodiscard]] ast::Type functionResult(const ast::FunctionType& function);

  Context& context_;
  Scope& scope_;
  unsigned depth_ = 0;
};

[[nodiscard]] Recipe drawRecipe(Context& context, Nominal nominal);

}  // namespace wrtcheck::generators
