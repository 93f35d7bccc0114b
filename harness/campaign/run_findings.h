#pragma once

#include <map>
#include <mutex>

#include "harness/engine/subject.h"
#include "harness/findings/store.h"

namespace wrtcheck::harness {

// The findings of a run. It decides which are one bug, and keeps the store up to date. Thread-safe.
class RunFindings {
 public:
  // Starts with those in `store`, which may be null. The known list must outlive it.
  RunFindings(const std::vector<Finding>& known, const Store* store);

  [[nodiscard]] const std::vector<Finding>& known() const { return known_; }
  [[nodiscard]] bool has(const std::string& id, const std::string& label) const;

  enum class Match : std::uint8_t {
    Reduced,  // The case has all that reduction has left of the finding.
    Symptom,  // For when there will be no reduction to tell them apart.
  };
  // The new finding of that target which the failure is another hit of.
  [[nodiscard]] std::optional<std::string> covering(const std::string& label,
                                                    const Failure& failure,
                                                    const FeatureNames& features,
                                                    Match match) const;
  // The one that `finding` would join.
  [[nodiscard]] std::optional<std::string> homeOf(const Finding& finding) const;

  struct Filed {
    ReportedFinding finding;
    bool isFirst;
  };
  Filed file(Finding finding);
  // Has the stored findings agree with these counts, by id.
  void setHits(const std::map<std::string, std::uint64_t>& hits);

  [[nodiscard]] ReportedFinding at(const std::string& id) const;
  // New ones first, then by id.
  [[nodiscard]] std::vector<ReportedFinding> all(const Tally& tally) const;
  // How many are new, and how many there are.
  [[nodiscard]] std::pair<std::size_t, std::size_t> sizes() const;

 private:
  const std::vector<Finding>& known_;
  const Store* store_;
  mutable std::recursive_mutex mutex_;
  std::map<std::string, Finding> findings_;
  std::set<std::string> titles_;  // Those that this run has made. Any other may be a user's.
};

}  // namespace wrtcheck::harness
