#pragma once

#include <functional>
#include <optional>
#include <string>

#include "harness/campaign/ledger.h"

namespace wrtcheck::harness {

enum class Reduction : std::uint8_t { On, Off };

// A symptom as a batch has shown it.
struct Suspicion {
  Target& target;
  std::shared_ptr<const Specimen> specimen;
  Symptom symptom;
  std::optional<Provenance> provenance{};
};

// Takes a symptom that is not on file yet through confirmation, reduction and the other toolchains
// into the ledger. Thread-safe.
class Triage {
 public:
  using Announce = std::function<void(const ReportedFinding&)>;

  Triage(const Toolchains& toolchains, Ledger& ledger, Reduction reduction, Announce announce = {});

  // The fingerprint to count it under, or none if the case does not show a symptom by itself.
  [[nodiscard]] std::optional<std::string> settle(const Suspicion& suspicion, Judges& judges,
                                                  Deadline deadline);
  // The same for one that has been confirmed.
  [[nodiscard]] std::string settle(Target& target, const Exhibit& exhibit, Judges& judges,
                                   Deadline deadline);

  // Files the exhibit as `refine` gives it back, or as it is if that throws. `firstSeenAs` is the
  // fingerprint that its hits are counted under.
  void file(Target& target, const Exhibit& exhibit, const std::string& firstSeenAs, Judges& judges,
            const std::function<Exhibit()>& refine = {});

 private:
  void learnKnownCrashes(Target& target, Judges& judges);
  [[nodiscard]] Exhibit smallestForm(const Exhibit& exhibit, Target& target, Judges& judges,
                                     Deadline deadline);
  void tryElsewhere(Report& report, Judges& judges);

  const Toolchains& toolchains_;
  Ledger& ledger_;
  Reduction reduction_;
  Announce announce_;
  std::mutex learning_;
};

}  // namespace wrtcheck::harness
