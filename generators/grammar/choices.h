#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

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

}  // namespace wrtcheck::generators
