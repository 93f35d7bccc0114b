#include "generators/grammar/context.h"

#include <algorithm>

namespace wrtcheck::generators {

bool Context::chance(const Odds& odds) {
  const Weight yes = std::min(odds.weight, Odds::certain);
  return allows(odds.feature) && weighted({Odds::certain - yes, yes}) == 1;
}

std::size_t Context::weighted(const std::vector<Weight>& weights) {
  std::vector<Weight> possible = weights;
  std::erase(possible, 0);
  if (possible.empty()) return 0;
  std::size_t skip = possible.size() == 1 ? 0 : choices_.choose(possible);
  for (std::size_t position = 0;; ++position) {
    if (weights.at(position) != 0 && skip-- == 0) return position;
  }
}

}  // namespace wrtcheck::generators
