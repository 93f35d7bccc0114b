#pragma once

#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "harness/batch/fragment.h"
#include "oracles/swift/stage.h"

namespace wrtcheck::harness {

// Decides which cases share a compiler. A large batch saves start-ups, but each crash wastes the
// work on the whole batch, so it learns how often cases of each shape crash. Thread-safe.
class Planner {
 public:
  using Group = std::vector<std::size_t>;  // Positions in the list that was planned.

  [[nodiscard]] std::vector<Group> plan(swift::Stage stage,
                                        const std::vector<const Fragment*>& fragments) const;
  void record(swift::Stage stage, const Fragment& fragment, bool crashed);
  // Whether it has a trait with which most cases have crashed.
  [[nodiscard]] bool isSpent(const Fragment& fragment) const;

 private:
  struct Record {
    double cases = 0;
    double crashes = 0;
  };
  struct History {
    Record overall;
    std::map<Trait, Record> traits;
  };

  [[nodiscard]] static double riskOf(const Fragment& fragment, const History& history);

  mutable std::mutex mutex_;
  mutable std::map<swift::Stage, History> histories_;
};

}  // namespace wrtcheck::harness
