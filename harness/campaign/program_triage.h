#pragma once

#include <deque>
#include <mutex>
#include <variant>

#include "harness/campaign/triage.h"
#include "harness/gradients/forecast.h"
#include "harness/gradients/program_reducer.h"

namespace wrtcheck::harness {

// Decides which bug a failed program shows on one toolchain. "Wrong gradient" says nothing of that,
// and an assertion may have several causes, so bugs are told apart by the features that reduction
// cannot take out. A program that has all those of a bug counts as a hit of it. Thread-safe.
class ProgramTriage {
 public:
  // The fingerprint to count it under, or why it does not count.
  using Verdict = std::variant<std::string, checks::Inconclusive>;

  ProgramTriage(ToolchainTarget& target, Triage& triage, Ledger& ledger, Reduction reduction);

  [[nodiscard]] Runner& runner() { return runner_; }
  [[nodiscard]] Forecast& forecast() { return forecast_; }

  [[nodiscard]] Verdict settle(const Experiment& experiment, const checks::Symptom& symptom,
                               const std::optional<Provenance>& provenance, Judges& judges,
                               Deadline deadline);

 private:
  struct Culprit {
    std::string signature;
    program::Features features;
    Verdict verdict;
    std::optional<Variant> untried{};  // A stored variant that has yet to show itself in this run.
    std::uint64_t hits = 0;
    bool isFromList = false;
  };
  struct Suspect {
    const Experiment& experiment;
    const checks::Symptom& symptom;
    const std::optional<Provenance>& provenance;
    Judges& judges;
  };

  [[nodiscard]] std::vector<Culprit*> culpritsOf(const std::string& signature);
  // Whether this toolchain has that bug. If not, the culprit is never considered again.
  [[nodiscard]] bool isPresent(Culprit& culprit, const Suspect& suspect);
  // The culprit whose features the program has, once it is known to be a bug of this toolchain.
  [[nodiscard]] Culprit* recognize(const Suspect& suspect);
  [[nodiscard]] bool isListed(const std::string& fingerprint) const;
  [[nodiscard]] std::vector<program::Features> programsOf(const std::string& fingerprint) const;
  [[nodiscard]] std::string fingerprintFor(const Suspect& suspect,
                                           const program::Features& features);
  [[nodiscard]] Verdict investigate(const Suspect& suspect, ProgramReducer& reducer,
                                    Deadline deadline);
  [[nodiscard]] Verdict file(const Suspect& suspect, ProgramReducer::Result result, bool reduced);

  Runner runner_;
  Forecast forecast_;
  Triage& triage_;
  Ledger& ledger_;
  Reduction reduction_;
  std::recursive_mutex mutex_;
  std::deque<Culprit> culprits_;
};

}  // namespace wrtcheck::harness
