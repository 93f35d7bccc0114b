#pragma once

#include "model/program/build.h"

namespace wrtcheck::generators {

// Gives all that the program declares new numbers, so that it can join the one that `ids` are of.
void renumber(program::Program& program, program::FreshIds& ids);

}  // namespace wrtcheck::generators
