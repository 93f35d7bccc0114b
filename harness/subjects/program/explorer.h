#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "harness/subjects/program/program_case.h"

namespace wrtcheck::harness {

// Finds the programs that are the first to reach a block of the compiler. The probe sees only whole
// batches, so those with new blocks are halved until one program is left. Thread-safe.
class Explorer {
 public:
  explicit Explorer(swift::Compiler& compiler) : compiler_(compiler) {}

  // Until then it finds nothing. The compiler has to have a probe.
  void start(const swift::Blocks& familiar);

  // Once it has started, those that no batch of programs has reached and survived.
  [[nodiscard]] swift::Blocks blocksToWatch() const;

  // Of a batch that has compiled in `time`.
  void note(Programs programs, const swift::Blocks& blocks, swift::Seconds time);

  // Halves batches for a share of the time that they have taken. The latest come first, since their
  // blocks are the rarest.
  [[nodiscard]] Programs takeDiscoveries(Deadline deadline);

 private:
  struct Lead {
    Programs programs;
    swift::Blocks blocks;
  };

  [[nodiscard]] std::optional<Lead> nextLead();
  // Empty if they do not compile.
  [[nodiscard]] swift::Blocks reachedBy(const Programs& programs, const swift::Blocks& watched);

  swift::Compiler& compiler_;
  mutable std::mutex mutex_;
  std::optional<swift::Blocks> familiar_;
  std::vector<Lead> leads_;
  swift::Seconds budget_{0};
};

}  // namespace wrtcheck::harness
