#pragma once

#include <string_view>
#include <vector>

#include "model/spec/rulebook.h"

namespace wrtcheck::spec {

struct Claim {
  Term premise;
  Term conclusion;
};

template <class Domain>
struct Theorem {
  std::string_view name;
  std::string_view statement;
  Claim (*claim)(const Rulebook& book, const Domain& space);
  std::vector<ast::Dialect> falseIn;
};

[[nodiscard]] std::vector<Theorem<DeclarationSpace>> declarationTheorems();
[[nodiscard]] std::vector<Theorem<FunctionTypeSpace>> functionTypeTheorems();

// The step of an induction over types: whatever is formed from types that meet the invariant meets
// it too. The other theorems assume no more than that of a type.
[[nodiscard]] Claim typeInvariantStep(const Theory& theory, unsigned width);

}  // namespace wrtcheck::spec
