#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace wrtcheck::generators {

using Weight = std::uint32_t;

// Where the grammar's decisions come from: a seed, an enumerator, a fuzzer's bytes or RapidCheck.
class Choices {
 public:
  virtual ~Choices() = default;

  // The position of one of `weights`. There are at least two, none is zero, and the first stands
  // for the simplest option.
  [[nodiscard]] virtual std::size_t choose(std::span<const Weight> weights) = 0;
};

// A source that chooses in proportion to the weights, given evenly spread numbers.
class ProportionalChoices : public Choices {
 public:
  [[nodiscard]] std::size_t choose(std::span<const Weight> weights) final;

 private:
  [[nodiscard]] virtual std::uint32_t next() = 0;
};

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

// A fuzzer's input. Each choice reads two bytes, and takes the simplest option once they run out.
class ByteChoices final : public ProportionalChoices {
 public:
  explicit ByteChoices(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

 private:
  std::uint32_t next() override {
    const std::uint32_t high = nextByte();
    return high << 24U | nextByte() << 16U;
  }

  std::uint32_t nextByte() {
    if (rest_.empty()) return 0;
    const std::uint8_t byte = rest_.front();
    rest_ = rest_.subspan(1);
    return byte;
  }

  std::span<const std::uint8_t> rest_;
};

// A position in `weights`, of which some may be zero; 0 if all are.
[[nodiscard]] std::size_t weighted(Choices& choices, const std::vector<Weight>& weights);

}  // namespace wrtcheck::generators
