#pragma once

#include "oracles/reference/environment.h"

namespace wrtcheck::mangling {

// Before debug info is written, functions are rewritten to take and return by address what does not
// fit the target's registers. Throws Undecidable if that may change the SIL type of `type`.
void requireSmallValues(const reference::Environment& environment, const ast::Type& type);

}  // namespace wrtcheck::mangling
