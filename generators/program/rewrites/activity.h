#pragma once

#include <deque>

#include "generators/program/rewrites/cursor.h"

namespace wrtcheck::generators::rewrites {

// Finds each way in which the compiler differentiates each function, and what is varied and useful
// in it.
void findActivity(std::deque<Cursor>& places);

}  // namespace wrtcheck::generators::rewrites
