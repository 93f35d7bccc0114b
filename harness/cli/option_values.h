#pragma once

#include <string>

#include "model/ast/rule.h"

namespace wrtcheck::harness {

// Throws InputError, naming the dialects that there are.
[[nodiscard]] ast::Dialect dialectOption(const std::string& text);

}  // namespace wrtcheck::harness
