#pragma once

#include <mutex>

#include "harness/engine/batch.h"
#include "harness/subjects/program/explorer.h"
#include "harness/subjects/program/program_case.h"

namespace wrtcheck::harness {

// Builds and runs many programs with one toolchain. They are compiled in units that are small
// enough to lose to a crash, and then all linked and run together. Thread-safe.
class Runner {
 public:
  struct Work {
    Programs programs;
    std::vector<Member> members;
    Deadline deadline = never;
    bool run = true;
    std::function<bool(std::size_t, const checks::Observation&)> isEnough{};
  };

  Runner(swift::Compiler& compiler, Explorer& explorer)
      : compiler_(compiler), explorer_(explorer) {}

  [[nodiscard]] std::vector<Observed> observe(const Work& work);
  [[nodiscard]] bool isSpent(const Member& member) const { return compiling_.isSpent(member); }

 private:
  class Session;

  // Its object file, which is compiled once.
  [[nodiscard]] std::string launcher();

  swift::Compiler& compiler_;
  Explorer& explorer_;
  Planner compiling_{{.startUp = 8, .largestBatch = 60, .casesPerStop = 60, .trustInHazards = 2}};
  Planner linking_{
      {.startUp = 1e9, .largestBatch = 2000, .casesPerStop = 1000, .trustInHazards = 0}};
  std::mutex mutex_;
  std::string launcher_;
};

}  // namespace wrtcheck::harness
