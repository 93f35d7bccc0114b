#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "model/ast/case.h"

namespace wrtcheck::syntax {

struct Source {
  std::string name;
  std::string text;
};

// Its message is `file:line:column: cause`.
class ParseError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Parses the files of one module and resolves their names. Throws ParseError.
[[nodiscard]] ast::Case parse(const std::vector<Source>& sources);
// The same for one file with the default name.
[[nodiscard]] ast::Case parse(std::string_view text);

}  // namespace wrtcheck::syntax
