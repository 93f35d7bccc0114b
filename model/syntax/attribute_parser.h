#pragma once

#include <vector>

#include "model/signature/decl.h"
#include "model/syntax/cursor.h"

// What stands before the keyword of a declaration or an accessor.
namespace wrtcheck::syntax {

[[nodiscard]] std::vector<ast::Attribute> parseAttributes(Cursor& cursor);
[[nodiscard]] ast::Modifiers parseModifiers(Cursor& cursor);

}  // namespace wrtcheck::syntax
