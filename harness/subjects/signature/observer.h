#pragma once

#include <map>
#include <mutex>

#include "harness/engine/batch.h"
#include "harness/subjects/signature/input.h"

namespace wrtcheck::harness {

// Takes signatures through the stages of one compiler. Thread-safe.
class Observer {
 public:
  struct Request {
    const Input* input;
    std::vector<Trait> hazards{};
  };

  explicit Observer(swift::Compiler& compiler) : compiler_(compiler) {}

  [[nodiscard]] swift::Compiler& compiler() const { return compiler_; }

  // In a fresh process, with nothing renamed.
  [[nodiscard]] checks::Observation observeAlone(swift::Stage stage, const Input& input);
  [[nodiscard]] std::vector<Observed> observe(swift::Stage stage,
                                              const std::vector<Request>& requests,
                                              const Bounds& bounds = {});

  [[nodiscard]] bool isSpent(swift::Stage stage, const Request& request) const;

 private:
  [[nodiscard]] Planner& plannerOf(swift::Stage stage) const;

  swift::Compiler& compiler_;
  mutable std::mutex plannersMutex_;
  mutable std::map<swift::Stage, Planner> planners_;
};

}  // namespace wrtcheck::harness
