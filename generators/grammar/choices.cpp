#include "generators/grammar/choices.h"

#include <numeric>

namespace wrtcheck::generators {

std::size_t ProportionalChoices::choose(std::span<const Weight> weights) {
  const std::uint64_t total = std::accumulate(weights.begin(), weights.end(), std::uint64_t{0});
  std::uint64_t point = (next() * total) >> 32U;
  std::size_t position = 0;
  while (point >= weights[position]) point -= weights[position++];
  return position;
}

}  // namespace wrtcheck::generators
