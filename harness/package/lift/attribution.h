#pragma once

#include "harness/package/lift/lift.h"
#include "harness/subjects/known_bug.h"

namespace wrtcheck::lift {

// The known bug that makes a declaration's gradient wrong, as its lifted programs show: one of them
// fails on the real compiler, and that bug explains the failure. Null if there is no such proof.
[[nodiscard]] const harness::Finding* knownBugOf(const std::vector<program::Program>& lifted,
                                                 harness::KnownBugFinder& finder,
                                                 harness::Deadline deadline = harness::never);

}  // namespace wrtcheck::lift
