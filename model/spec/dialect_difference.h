#pragma once

#include <cstdint>
#include <vector>

#include "model/signature/case.h"
#include "model/spec/model.h"

namespace wrtcheck::spec {

// The programs that Z3 searches. Where one has several parts, each is legal by itself in both
// languages: any other program differs as one of its parts does, or stays illegal.
enum class Scope : std::uint8_t {
  Attribute,
  FunctionType,
  TwoAttributes,
  Override,
  Witness,
  Derivative,
  TwoDerivatives,
};

struct DialectDifference {
  // The weightiest first.
  enum class Kind : std::uint8_t {
    BecomesIllegal,
    OtherWrtSet,
    OtherResults,
    BecomesLegal,
    OtherError,
    OtherAdvice
  };
  Kind kind;
  Scope scope;
  ast::Case program;  // The smallest one that shows it.
};

struct DialectComparison {
  unsigned parameters;  // Beside `self`.
  unsigned results;     // Elements of a tuple.
  // One for each scope, kind and pair of first errors. Z3 has shown that there is no other.
  std::vector<DialectDifference> differences{};
  // A program that breaks the rule which `to` omits, if none in any scope can.
  std::optional<ast::Case> beyondScopes{};
};

// The model has judged each program again, as it would a user's. Throws SolverGaveUp.
[[nodiscard]] DialectComparison compareDialects(const Language& from, const Language& to,
                                                unsigned parameters);

}  // namespace wrtcheck::spec
