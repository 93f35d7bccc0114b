#pragma once

#include <array>
#include <cstdint>
#include <mutex>

#include "harness/findings/finding.h"
#include "oracles/swift/process.h"

namespace wrtcheck::harness {

// Moves the time of a campaign toward what still yields new findings. Thread-safe.
class TimeShare {
 public:
  void spend(SubjectKind subject, swift::Seconds time);
  void reward(SubjectKind subject);

  // How many of a block's cases to take. The subject with the best yield gets all.
  [[nodiscard]] std::uint64_t share(SubjectKind subject, std::uint64_t cases) const;

 private:
  // The older, the less they count.
  struct Record {
    double seconds = 0;
    double findings = 0;
  };

  mutable std::mutex mutex_;
  std::array<Record, 2> records_{};
};

}  // namespace wrtcheck::harness
