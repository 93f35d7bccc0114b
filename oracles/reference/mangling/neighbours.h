#pragma once

#include <string>
#include <vector>

#include "model/ast/type.h"

namespace wrtcheck::mangling {

struct Neighbour {
  ast::Type type;
  // The modifier in Swift, before and after. Either may be empty.
  std::string from;
  std::string to;
};

// The types that differ from canonical `type` in one modifier of one function type in it. Not all
// of them are legal Swift.
[[nodiscard]] std::vector<Neighbour> neighboursOf(const ast::Type& type);

}  // namespace wrtcheck::mangling
