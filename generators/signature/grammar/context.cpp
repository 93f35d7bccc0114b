#include "generators/signature/grammar/context.h"

#include <algorithm>

namespace wrtcheck::generators {

bool Context::chance(const Odds& odds) {
  const Weight yes = std::min(odds.weight, Odds::certain);
  return allows(odds.feature) && weighted({Odds::certain - yes, yes}) == 1;
}

std::size_t Context::weighted(const std::vector<Weight>& weights) {
  return generators::weighted(choices_, weights);
}

}  // namespace wrtcheck::generators
