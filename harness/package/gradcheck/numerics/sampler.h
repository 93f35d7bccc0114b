#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "harness/package/gradcheck/numerics/value.h"
#include "harness/package/gradcheck/source/hints.h"

namespace wrtcheck::gradcheck {

// The same numbers for a seed on every platform.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t count) { return engine_() % count; }
  double between(double low, double high);
  double logBetween(double low, double high);
  bool chance(double probability) { return between(0, 1) < probability; }
  double sign() { return chance(0.5) ? 1 : -1; }
  template <class Collection>
  auto oneOf(const Collection& all) {
    return *std::next(all.begin(), static_cast<std::ptrdiff_t>(below(all.size())));
  }

 private:
  std::mt19937_64 engine_;
};

// Guesses inputs. Each guess has one style, such as "all between 0 and 1" or "all arrays of one
// length", because preconditions tend to ask the same of several inputs.
class Sampler {
 public:
  enum class Breadth : std::uint8_t {
    Tame,      // Small positive numbers.
    Ordinary,  // Also negative ones, and those on each side of the constants in the code.
    Wild,      // Also extreme sizes and unequal lengths, for when little else is accepted.
  };

  // All `shapes` can be made.
  Sampler(std::vector<const Shape*> shapes, std::vector<std::string> names, Hints hints,
          Random& random);

  [[nodiscard]] Values draw(Breadth breadth);
  // With one or two parts drawn again, so that it is likely to be accepted if `inputs` are.
  [[nodiscard]] Values vary(Values inputs);
  [[nodiscard]] Value draw(const Shape& shape, const std::string& name, int depth = 0);

 private:
  enum class Reals : std::uint8_t {
    Fraction,
    Positive,
    Signed,
    Spread,
    SignedSpread,
    Guided,
    Wide
  };
  enum class Counts : std::uint8_t {
    Length,  // Each integer is the length of the arrays.
    Index,   // Each is below it.
    Free,
    Dimensions,   // The integers beside an array give its length.
    Independent,  // Each array has its own.
  };

  void chooseStyle(Breadth breadth);
  Values drawFields(const std::vector<Shape::Part>& parts, const std::string& name, int depth);
  Value drawContainer(const Shape& shape, const std::string& name, int depth);
  double drawReal(const std::string& name, Reals style);
  void keepInvariants(Value& value);
  double drawNear(const std::set<double>& bounds);
  double drawInteger(const std::string& name);

  std::vector<Shape::Part> inputs_;
  Hints hints_;
  Random& random_;
  Reals reals_ = Reals::Positive;
  Counts counts_ = Counts::Length;
  std::size_t length_ = 2;
  bool sorts_ = false;
  bool isWild_ = false;
};

// A number that its type can hold.
[[nodiscard]] double roundedFor(const Shape& shape, double number);

}  // namespace wrtcheck::gradcheck
