#pragma once

#include <vector>

#include "model/signature/type.h"

namespace wrtcheck::generators {

// The types one step simpler than `type` at its outermost node, the simplest first: Float, Int, one
// of its parts, or itself without one element or modifier.
[[nodiscard]] std::vector<ast::Type> simplerAtTop(const ast::Type& type);
// The same at any one node.
[[nodiscard]] std::vector<ast::Type> simplerAnywhere(const ast::Type& type);
// `type` without each of its modifiers in turn.
[[nodiscard]] std::vector<ast::ParameterType> plainerParameters(const ast::ParameterType& type);
[[nodiscard]] std::vector<ast::Effects> fewerEffects(const ast::Effects& effects);

}  // namespace wrtcheck::generators
