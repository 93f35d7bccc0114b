#pragma once

#include <string>
#include <vector>

#include "model/syntax/parser.h"

namespace wrtcheck::syntax {

struct ModuleSources {
  std::string name;
  const std::vector<Source>* sources;
  ParseOptions options;
};

// Parses the last module along with those that it imports, of which it keeps the functions that
// the last one can see. Throws ParseError.
[[nodiscard]] ast::Case parseModules(const std::vector<ModuleSources>& modules);

}  // namespace wrtcheck::syntax
