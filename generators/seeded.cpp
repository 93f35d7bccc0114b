#include "generators/seeded.h"

#include "generators/grammar/grammar.h"

namespace wrtcheck::generators {
namespace {

// SplitMix64 (Steele, Lea and Flood, 2014). The standard distributions differ between libraries.
class SeededChoices final : public ProportionalChoices {
 public:
  SeededChoices(std::uint64_t seed, std::uint64_t index) : state_(mix(mix(seed + step) ^ index)) {}

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
  }

  std::uint32_t next() override {
    state_ += step;
    return static_cast<std::uint32_t>(mix(state_) >> 32U);
  }

  std::uint64_t state_;
};

}  // namespace

ast::Case generate(std::uint64_t seed, std::uint64_t index, const Policy& policy) {
  SeededChoices choices(seed, index);
  return drawCase(choices, policy);
}

}  // namespace wrtcheck::generators
