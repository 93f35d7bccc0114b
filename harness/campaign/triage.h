#pragma once

#include <condition_variable>
#include <functional>

#include "harness/campaign/run_findings.h"
#include "harness/engine/attribute.h"
#include "harness/engine/isolate.h"

namespace wrtcheck::harness {

enum class Reduce : std::uint8_t {
  Always,
  ToAttribute,  // Only where that may show the failure to be known.
};

// A failure as a batch has shown it.
struct Sighted {
  const Target& target;
  Failure failure;
  Neighbours neighbours{};
  std::optional<Provenance> provenance{};
};

// Takes a failure through attribute, isolate and reduce to a finding. Thread-safe.
class Triage {
 public:
  using Announce = std::function<void(const ReportedFinding&)>;
  // The id of the finding that it is a hit of, or why it is none.
  using Verdict = std::variant<std::string, checks::Inconclusive>;

  // The targets must outlive it.
  Triage(const std::vector<const Target*>& targets, RunFindings& findings, Reduce reduce,
         Announce announce = {});

  [[nodiscard]] Attributor& attributorOf(const Target& target);
  [[nodiscard]] Verdict settle(const Sighted& sighted, Deadline deadline);

 private:
  class Investigation;
  class Turn;

  [[nodiscard]] std::string fileKnown(const Known& known, const Sighted& sighted);
  [[nodiscard]] std::string file(Finding finding);
  // The toolchains besides this one.
  [[nodiscard]] std::vector<Attributor*> othersThan(const Target& target);

  std::deque<Attributor> attributors_;
  RunFindings& findings_;
  Reduce reduce_;
  Announce announce_;

  std::mutex mutex_;
  std::condition_variable turnEnded_;
  std::set<std::string> underWay_;  // Signatures that a worker is looking into.
};

}  // namespace wrtcheck::harness
