#include "generators/signature/seeded.h"

#include "generators/signature/grammar/grammar.h"

namespace wrtcheck::generators {

namespace {

// So many case numbers in a row go without the same features, which makes the others common. Half
// of these blocks have all features, since some rules take many at once.
constexpr std::uint64_t swarmBlock = 20;

std::vector<Feature> avoidedIn(std::uint64_t seed, std::uint64_t block) {
  SeededChoices choices(~seed, ~block);
  std::vector<Feature> avoided;
  if (weighted(choices, {1, 1}) == 0) return avoided;
  for (const Feature each : allFeatures()) {
    // Those keep about half of the cases illegal.
    if (each != Feature::SignatureMistakes && weighted(choices, {3, 2}) == 1)
      avoided.push_back(each);
  }
  return avoided;
}

}  // namespace

ast::Case generate(std::uint64_t seed, std::uint64_t index, const Policy& policy) {
  SeededChoices choices(seed, index);
  return drawCase(choices, policy, avoidedIn(seed, index / swarmBlock));
}

}  // namespace wrtcheck::generators
