#include "harness/campaign/schedule.h"

#include <algorithm>

namespace wrtcheck::harness {

std::uint64_t caseNumber(Shard shard, std::uint64_t position) {
  return position * shard.count + shard.index;
}

std::uint64_t shareOf(Shard shard, std::uint64_t cases) {
  return cases / shard.count + (shard.index < cases % shard.count ? 1 : 0);
}

void insert(Ranges& ranges, Block block) {
  std::erase_if(ranges, [&](const auto& range) {
    if (range.second < block.first || range.first > block.end) return false;
    block = {std::min(block.first, range.first), std::max(block.end, range.second)};
    return true;
  });
  if (block.size() > 0) ranges[block.first] = block.end;
}

Block Schedule::take(std::uint64_t most) {
  auto next = taken_.begin();
  std::uint64_t first = 0;
  for (; next != taken_.end() && next->first <= first; ++next) first = next->second;
  const std::uint64_t limit = next == taken_.end() ? end_ : std::min(end_, next->first);
  if (first >= limit) return {};
  const Block block{first, first + std::min(most, limit - first)};
  insert(taken_, block);
  return block;
}

std::uint64_t Schedule::remaining() const {
  std::uint64_t count = end_;
  for (const auto& [first, end] : taken_) count -= std::min(end, end_) - std::min(first, end_);
  return count;
}

}  // namespace wrtcheck::harness
