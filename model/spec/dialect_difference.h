#pragma once

#include <cstdint>
#include <vector>

#include "model/signature/case.h"
#include "model/signature/rule.h"

namespace wrtcheck::spec {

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
  ast::Case program;  // The smallest one that shows it.
};

// One difference for each kind and each pair of first errors, on declarations and on function types
// with up to `parameters` parameters. Z3 has shown that there is no other.
[[nodiscard]] std::vector<DialectDifference> compareDialects(ast::Dialect from, ast::Dialect to,
                                                             unsigned parameters);

}  // namespace wrtcheck::spec
