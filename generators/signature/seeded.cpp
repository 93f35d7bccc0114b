#include "generators/signature/seeded.h"

#include "generators/signature/grammar/grammar.h"

namespace wrtcheck::generators {

ast::Case generate(std::uint64_t seed, std::uint64_t index, const Policy& policy) {
  SeededChoices choices(seed, index);
  return drawCase(choices, policy);
}

}  // namespace wrtcheck::generators
