#pragma once

#include <cstdint>
#include <optional>

#include "harness/findings/summary.h"

namespace wrtcheck::harness {

// Positions in a shard's sequence of cases.
struct Block {
  std::uint64_t first = 0;
  std::uint64_t end = 0;

  [[nodiscard]] std::uint64_t size() const { return end - first; }
};

[[nodiscard]] std::uint64_t caseNumber(Shard shard, std::uint64_t position);
// How many of the first `cases` case numbers are the shard's.
[[nodiscard]] std::uint64_t shareOf(Shard shard, std::uint64_t cases);

void insert(Ranges& ranges, Block block);

// Hands out, in order, the positions that are not done yet.
class Schedule {
 public:
  Schedule(Ranges done, std::uint64_t end) : taken_(std::move(done)), end_(end) {}

  // Empty when there are none left.
  [[nodiscard]] Block take(std::uint64_t most);
  [[nodiscard]] std::uint64_t remaining() const;

 private:
  Ranges taken_;
  std::uint64_t end_;
};

}  // namespace wrtcheck::harness
