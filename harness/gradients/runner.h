#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "harness/gradients/experiment.h"
#include "harness/targets/toolchain_target.h"

namespace wrtcheck::harness {

// Builds and runs many programs with one toolchain. They are compiled in units that are small
// enough to lose to a crash, and then all linked and run together. A crash, trap or hang costs only
// the guilty program. Thread-safe.
class Runner {
 public:
  struct Plan {
    // The positions of programs that may share a unit if their settings are equal, in order.
    std::vector<std::vector<std::size_t>> groups;
    Deadline deadline = never;
    bool run = true;
    // For a search: once this holds for a result, the programs that are left stay Pending.
    std::function<bool(const checks::Result&)> isEnough{};
  };

  explicit Runner(ToolchainTarget& target) : target_(target) {}

  [[nodiscard]] ToolchainTarget& target() const { return target_; }
  [[nodiscard]] std::vector<checks::Result> examine(
      const std::vector<const Experiment*>& experiments, const Plan& plan);

 private:
  class Session;

  // The object file of the program that calls the probes. It is compiled once.
  [[nodiscard]] std::string launcher();

  ToolchainTarget& target_;
  std::mutex mutex_;
  std::string launcher_;
};

}  // namespace wrtcheck::harness
