#pragma once

#include "harness/engine/attribute.h"
#include "harness/subjects/targets.h"
#include "model/program/tree.h"

namespace wrtcheck::harness {

// Names the known bug that a program runs into on one toolchain, by the experiments of a campaign.
class KnownBugFinder {
 public:
  // Throws swift::ToolchainError.
  KnownBugFinder(const swift::Toolchain& toolchain, std::vector<Finding> known,
                 const ToolchainOptions& options);

  // Null if it does not fail, or if no known bug is shown to be why. Throws program::Invalid.
  [[nodiscard]] const Finding* find(program::Program tree, Deadline deadline = never);

 private:
  std::vector<Finding> known_;
  Judges judges_;
  Target target_;
  Attributor attributor_;
};

}  // namespace wrtcheck::harness
