#pragma once

#include "model/spec/model.h"
#include "model/spec/term.h"

namespace wrtcheck::spec {

// What every rule is written against: the logic, and the dialect and the quirks as its terms.
struct Theory {
  Logic& logic;
  Language language;

  [[nodiscard]] Term is(ast::Dialect dialect) const {
    return logic.truth(language.dialect == dialect);
  }
  [[nodiscard]] Term has(Quirk quirk) const { return logic.truth(language.quirks.contains(quirk)); }
};

}  // namespace wrtcheck::spec
