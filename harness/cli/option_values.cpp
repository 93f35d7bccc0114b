#include "harness/cli/option_values.h"

#include "harness/io/files.h"

namespace wrtcheck::harness {

ast::Dialect dialectOption(const std::string& text) {
  if (const auto dialect = ast::dialectNamed(text)) return *dialect;
  std::string known;
  for (const ast::Dialect dialect : ast::allDialects())
    known += (known.empty() ? "" : ", ") + std::string(name(dialect));
  throw InputError("no dialect is named '" + text + "'; there are " + known);
}

}  // namespace wrtcheck::harness
