#pragma once

#include <functional>

#include "harness/engine/subject.h"

namespace wrtcheck::harness {

// The steps from a failing case toward a smaller one. A search offers candidates, and only one that
// shows the same failure becomes a step.
class Reduction {
 public:
  Reduction(Subject& subject, Failure start);

  [[nodiscard]] const CasePtr& current() const { return steps_.back(); }
  [[nodiscard]] bool isSame(const checks::Result& result) const;
  // Several threads may call it at once.
  [[nodiscard]] bool stillFails(const CasePtr& candidate) const;
  void accept(CasePtr candidate);

  // A step may have been taken on a batch's word, or by luck. Goes back until one fails alone in
  // each of `runs` runs, and gives none if not even the start does.
  [[nodiscard]] std::optional<Reproducer> confirm(int runs = 1);
  [[nodiscard]] bool hasGoneBack() const { return hasGoneBack_; }

 private:
  Subject& subject_;
  Failure start_;
  Cases steps_;
  bool hasGoneBack_ = false;
};

// Keeps a search out of cases that would fail for another reason.
using Admit = std::function<bool(const CasePtr&)>;

// The search over a case's own shrinks. After the deadline or an interrupt it gives the best so
// far, whose variant is not marked as reduced.
[[nodiscard]] Reproducer reduce(Subject& subject, Reproducer start, const Admit& admit,
                                Deadline deadline);

}  // namespace wrtcheck::harness
