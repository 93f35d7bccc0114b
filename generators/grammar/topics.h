#pragma once

#include <vector>

#include "generators/grammar/context.h"

// One production for each Topic. Each returns the declarations under test, and leaves those that
// they lean on in the context's Support.
namespace wrtcheck::generators {

[[nodiscard]] std::vector<ast::Decl> drawFunction(Context& context);
[[nodiscard]] std::vector<ast::Decl> drawMethod(Context& context);
[[nodiscard]] std::vector<ast::Decl> drawInitializer(Context& context);
[[nodiscard]] std::vector<ast::Decl> drawLocalFunction(Context& context);

}  // namespace wrtcheck::generators
