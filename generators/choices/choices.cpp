#include "generators/choices/choices.h"

#include <numeric>

namespace wrtcheck::generators {

std::size_t ProportionalChoices::choose(std::span<const Weight> weights) {
  const std::uint64_t total = std::accumulate(weights.begin(), weights.end(), std::uint64_t{0});
  std::uint64_t point = (next() * total) >> 32U;
  std::size_t position = 0;
  while (point >= weights[position]) point -= weights[position++];
  return position;
}

std::size_t weighted(Choices& choices, const std::vector<Weight>& weights) {
  std::vector<Weight> possible = weights;
  std::erase(possible, 0);
  if (possible.empty()) return 0;
  std::size_t skip = possible.size() == 1 ? 0 : choices.choose(possible);
  for (std::size_t position = 0;; ++position) {
    if (weights.at(position) != 0 && skip-- == 0) return position;
  }
}

}  // namespace wrtcheck::generators
