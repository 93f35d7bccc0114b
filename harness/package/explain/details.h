#pragma once

#include <string>
#include <vector>

#include "model/signature/verdict.h"

namespace wrtcheck::harness {

// Which parameters and types break the rules that `illegal` names, a sentence for each. The
// reference works them out, since the model's types are terms; where it cannot, there are none.
[[nodiscard]] std::vector<std::string> detailsOf(const ast::Lookup& lookup, const ast::Site& site,
                                                 const ast::Illegal& illegal, ast::Dialect dialect);

}  // namespace wrtcheck::harness
