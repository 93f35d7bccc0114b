#pragma once

#include <string_view>
#include <vector>

#include "model/signature/type.h"

namespace wrtcheck::mangling {

struct Neighbour {
  ast::Type type;
  std::string_view aspect;  // The family of the modifier, such as "ownership".
  // The modifier before and after. Either may be empty.
  std::string_view from;
  std::string_view to;
};

// The types that differ from canonical `type` in one modifier of one function type in it. Not all
// of them are legal Swift.
[[nodiscard]] std::vector<Neighbour> neighboursOf(const ast::Type& type);

// `type` with no modifier of this family left in it.
[[nodiscard]] ast::Type withoutAspect(ast::Type type, std::string_view aspect);

}  // namespace wrtcheck::mangling
