#pragma once

#include "model/spec/check.h"
#include "model/spec/space.h"

namespace wrtcheck::spec {

// What the rules make of the programs of a space.
struct Ruling {
  Signature signature;
  Terms wrt;
  Checks checks;
  Term legal;
};

// The rules of one dialect, as searches and proofs use them.
struct Rulebook {
  Theory theory;

  [[nodiscard]] Ruling judge(const Declaration& declaration, const Attribute& attribute) const;
  [[nodiscard]] Ruling judge(const FunctionType& type) const;
  [[nodiscard]] Ruling judge(const DeclarationSpace& space) const;
  [[nodiscard]] Ruling judge(const FunctionTypeSpace& space) const { return judge(space.type()); }
};

}  // namespace wrtcheck::spec
