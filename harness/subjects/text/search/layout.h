#pragma once

#include "harness/subjects/text/search/outline.h"

namespace wrtcheck::reduction {

// The same tokens and comments, indented afresh, without empty lines, and with a short body on the
// line of its declaration.
[[nodiscard]] Draft tidied(const Outline& outline);

}  // namespace wrtcheck::reduction
