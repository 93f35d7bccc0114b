#pragma once

#include <vector>

#include "generators/edit.h"
#include "model/signature/case.h"

namespace wrtcheck::generators {

// Each place has exactly one of these facts, which says what it is: `declaration`, `attribute`,
// `parameter`, `function-type`, `conversion`, `witness` or `overriding`.
[[nodiscard]] std::vector<Place> placesOf(const ast::Case& program);

// Each is applied at a position in placesOf().
[[nodiscard]] const std::vector<Rewrite<ast::Case>>& signatureRewrites();

}  // namespace wrtcheck::generators
