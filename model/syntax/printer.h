#pragma once

#include <string>

#include "model/ast/case.h"

namespace wrtcheck::syntax {

[[nodiscard]] std::string print(const ast::Type& type);
// Ends in a newline, as the two below do.
[[nodiscard]] std::string print(const ast::Decl& decl);
[[nodiscard]] std::string print(const ast::SourceFile& file);
// The files one after another, each under a comment with its name if there are several.
[[nodiscard]] std::string print(const ast::Case& program);

}  // namespace wrtcheck::syntax
