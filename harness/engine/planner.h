#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "harness/engine/subject.h"

namespace wrtcheck::harness {

// What the planner knows of a case.
struct Member {
  // Only equal ones can share a compiler. None if it needs one to itself.
  std::optional<std::size_t> compartment{};
  std::vector<Trait> traits{};
  std::vector<Trait> hazards{};  // Traits that are expected to stop the compiler.
  std::size_t affinity = 0;      // Equal ones are cheaper together.
};

// Decides which cases share a compiler. A large batch saves start-ups, but each case that stops the
// compiler wastes the work on the whole batch, so it learns how often each trait does. Thread-safe.
class Planner {
 public:
  struct Costs {
    double startUp;  // Of a compiler, counted in cases.
    std::size_t largestBatch;
    double casesPerStop;    // Until it has learnt better.
    double trustInHazards;  // How many stops it imagines to have seen of each.
  };

  explicit Planner(Costs costs) : costs_(costs) {}

  // `group` is of one compartment.
  [[nodiscard]] std::vector<Group> plan(const std::vector<Member>& members,
                                        const Group& group) const;
  void record(const Member& member, bool stopped);
  // Whether it has a trait with which most cases have stopped the compiler.
  [[nodiscard]] bool isSpent(const Member& member) const;

 private:
  struct Record {
    double cases = 0;
    double stops = 0;
  };

  [[nodiscard]] Record recordOf(Trait trait) const;
  [[nodiscard]] double riskOf(const Member& member) const;

  Costs costs_;
  mutable std::mutex mutex_;
  Record overall_;  // Of the cases that no hazard has stopped.
  std::map<Trait, Record> records_;
};

}  // namespace wrtcheck::harness
