#pragma once

#include "generators/signature/grammar/options.h"
#include "model/signature/type.h"

namespace wrtcheck::generators {

// `type` inside an optional, an array, a tuple or an ordinary function type.
[[nodiscard]] ast::Type wrapped(const ast::Type& type, TypeWrapper wrapper);
// `type` with `@escaping`, if it is a function type that can have it.
[[nodiscard]] ast::Type escaping(const ast::Type& type);

}  // namespace wrtcheck::generators
