#pragma once

#include <memory>

#include "harness/package/gradcheck/gradcheck.h"
#include "harness/subjects/known_bug.h"

namespace wrtcheck::gradcheck {

// Holds the miscompilations of one toolchain against the known list, by lifting them.
class Attributor {
 public:
  // The list has to outlive it.
  Attributor(const std::vector<harness::Finding>& known, const swift::StopFlag& stop)
      : known_(known), stop_(stop) {}

  [[nodiscard]] Attribution attribute(const Miscompilation& found);

 private:
  const std::vector<harness::Finding>& known_;
  const swift::StopFlag& stop_;
  std::unique_ptr<harness::KnownBugFinder> finder_;  // It runs the compiler, so it is made late.
};

}  // namespace wrtcheck::gradcheck
