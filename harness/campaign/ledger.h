#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/findings/store.h"
#include "harness/targets/toolchain_target.h"

namespace wrtcheck::harness {

using Fingerprints = std::vector<std::string>;
using Hits = std::map<std::string, std::uint64_t>;  // By fingerprint.

// A confirmed symptom, ready to be filed.
struct Report {
  Exhibit exhibit;
  std::string firstSeenAs;  // Its fingerprint before it was reduced.
  std::map<std::string, bool> versions{};
  Fingerprints elsewhere{};  // Its fingerprints on the other toolchains.
};

// The findings of a run, and the known ones that they are held against. It decides which reports
// are one bug, and keeps the store up to date. Thread-safe.
class Ledger {
 public:
  // Starts with the findings in `store`, which may be null.
  Ledger(const Toolchains& toolchains, std::vector<Finding> known, const Store* store);

  // The one of the fingerprints that the target has been seen to show, if any.
  [[nodiscard]] std::optional<std::string> confirmed(const std::string& label,
                                                     const Fingerprints& fingerprints) const;
  // True for the first caller, who is then to file a report.
  [[nodiscard]] bool claim(const std::string& label, const std::string& fingerprint);
  // Has variants that a deadline or `--no-reduce` left large be taken up again on their next hit.
  void reopenUnreduced();

  // The finding, if the report starts one.
  std::optional<ReportedFinding> file(const Report& report);
  void count(const Hits& hits);

  // The variants of the known finding with one of the fingerprints.
  [[nodiscard]] std::vector<Variant> knownVariants(const Fingerprints& fingerprints) const;
  // The reduced variants of the `gradient` check, known or stored.
  [[nodiscard]] std::vector<Variant> programVariants() const;
  // The known crashes that were never tried on this version. Each is handed out once.
  [[nodiscard]] std::vector<Finding> takeUntried(const std::string& label);
  void addKnownFingerprint(const std::string& id, const std::string& fingerprint);

  // Whether a finding is on the known list, and expected of each toolchain that has shown it.
  [[nodiscard]] bool isKnown(const Finding& finding) const;
  [[nodiscard]] std::optional<ReportedFinding> findingOf(const std::string& fingerprint) const;
  // New ones first, then by id.
  [[nodiscard]] std::vector<ReportedFinding> findings() const;
  // How many are new, and how many there are.
  [[nodiscard]] std::pair<std::size_t, std::size_t> sizes() const;

 private:
  [[nodiscard]] const Finding* knownWith(const Fingerprints& fingerprints) const;
  [[nodiscard]] std::optional<std::string> idWith(const Fingerprints& fingerprints) const;
  [[nodiscard]] Finding& homeFor(const Report& report);
  [[nodiscard]] ReportedFinding reported(const Finding& finding) const;

  const Toolchains& toolchains_;
  const Store* store_;

  mutable std::recursive_mutex mutex_;
  std::vector<Finding> known_;
  std::map<std::string, Finding> findings_;
  std::map<std::string, std::string> ids_;                   // By fingerprint.
  std::set<std::pair<std::string, std::string>> confirmed_;  // Label and fingerprint.
  std::set<std::string> tried_;                              // Labels.
  Hits unfiled_;  // Counted while their report is still being made.
};

}  // namespace wrtcheck::harness
