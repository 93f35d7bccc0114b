#pragma once

#include "harness/targets/target.h"

namespace wrtcheck::harness {

// The smallest case that it can find with the same bug, confirmed alone. After the deadline or an
// interrupt it gives the best so far, whose variant is not marked as reduced.
[[nodiscard]] Exhibit reduce(Exhibit exhibit, Target& target, Judges& judges, Deadline deadline);

}  // namespace wrtcheck::harness
