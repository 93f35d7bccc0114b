#pragma once

#include <optional>
#include <vector>

#include "harness/gradients/runner.h"

namespace wrtcheck::harness {

// Shrinks a program for as long as it fails in the same way. Each step is valid, and has its own
// expected answer.
class ProgramReducer {
 public:
  // `others` are the features of other bugs with the same signature. It does not walk into those.
  ProgramReducer(Runner& runner, Experiment start, checks::Symptom symptom,
                 std::vector<program::Features> others, Deadline deadline);

  // Tries to step to a program that has none of the other bugs' features, and still fails.
  [[nodiscard]] bool escape();
  [[nodiscard]] bool hasCompiled() const { return hasCompiled_; }
  // False if it ran out of time.
  bool shrink();

  // The last step that holds up alone. Its variant has the features that are left.
  struct Result {
    Experiment experiment;
    Exhibit exhibit;
  };
  [[nodiscard]] std::optional<Result> confirm();
  // Whether that has had to take steps back. From then on, candidates do not share a compiler.
  [[nodiscard]] bool wasMisled() const { return wasMisled_; }

 private:
  enum class Search : std::uint8_t { Anywhere, AwayFromOthers };

  [[nodiscard]] bool isSame(const checks::Result& result) const;
  [[nodiscard]] bool mayEnter(const program::Features& features, Search search) const;
  bool step(Search search);

  Runner& runner_;
  checks::Symptom symptom_;
  std::vector<program::Features> others_;
  Deadline deadline_;
  std::vector<Experiment> steps_;
  std::set<std::uint64_t> failedEdits_;
  bool hasCompiled_ = false;
  bool wasMisled_ = false;
};

}  // namespace wrtcheck::harness
