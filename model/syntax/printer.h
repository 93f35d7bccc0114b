#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/signature/case.h"

namespace wrtcheck::syntax {

[[nodiscard]] std::string print(const ast::Type& type);
// `inout @noDerivative Float`
[[nodiscard]] std::string print(const ast::ParameterType& type);
// `@differentiable(reverse, wrt: x)`
[[nodiscard]] std::string print(const ast::Attribute& attribute);
// `T: P, U == Float`, without the `where`.
[[nodiscard]] std::string print(const std::vector<ast::Requirement>& requirements);
// `x` or `(self, 0)`, without the `wrt:`.
[[nodiscard]] std::string print(const std::vector<ast::WrtEntry>& wrt);
[[nodiscard]] std::string print(const ast::OriginalName& name);
// `name` in backticks if it needs them; `_` if it is empty.
[[nodiscard]] std::string printName(std::string_view name);

// Ends in a newline, as the two below do.
[[nodiscard]] std::string print(const ast::Decl& decl);
[[nodiscard]] std::string print(const ast::SourceFile& file);
// The files one after another, each under a comment with its name if there are several.
[[nodiscard]] std::string print(const ast::Case& program);

}  // namespace wrtcheck::syntax
