#pragma once

#include <functional>
#include <map>

#include "harness/engine/planner.h"

// Puts many cases through a compiler in few processes. A crash or hang costs only the guilty one.
namespace wrtcheck::harness {

// What one process has shown of the cases that shared it.
struct Attempt {
  std::map<std::size_t, checks::Observation> observed{};  // Those that it says all about.
  // The rest is for when it says that of none.
  checks::Observation failure{};
  std::optional<std::size_t> suspect{};
};

// One stage of a subject's work.
struct Job {
  std::vector<Member> members;
  // Of a group of one, it has to observe that one.
  std::function<Attempt(const Group&)> attempt;
  // Whether a case that ends so keeps the compiler from finishing the others.
  std::function<bool(const checks::Observation&)> stopsBatch;
  // For a search: the cases are tried in order, and this says when to leave the rest.
  std::function<bool(std::size_t, const checks::Observation&)> isEnough{};
};

struct Observed {
  std::optional<checks::Observation> observation{};  // None if it was left out.
  std::shared_ptr<const Group> batch{};
};

// One for each member. If a batch fails and both its halves pass, its first case gets the failure.
[[nodiscard]] std::vector<Observed> runInBatches(const Job& job, Planner& planner,
                                                 Deadline deadline);

}  // namespace wrtcheck::harness
