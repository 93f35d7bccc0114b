#pragma once

#include "generators/program/grammar/draft.h"

// The top-level code, from which all else is drawn.
namespace wrtcheck::generators::programs {

Probe drawProbe(Draft& draft);

}  // namespace wrtcheck::generators::programs
