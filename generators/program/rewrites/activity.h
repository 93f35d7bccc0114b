#pragma once

#include <deque>

#include "generators/program/rewrites/cursor.h"

namespace wrtcheck::generators::rewrites {

// Fills in which functions are differentiated, and what is varied and useful. A function that is
// differentiated in several ways has the union of them.
void findActivity(std::deque<Cursor>& places);

}  // namespace wrtcheck::generators::rewrites
