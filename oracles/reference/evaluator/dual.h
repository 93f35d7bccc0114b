#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <vector>

namespace wrtcheck::reference {

// The program has no one exact answer. The message says why, in a few words.
class Discarded : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A number with its partial derivatives.
class Dual {
 public:
  enum class Arithmetic : std::uint8_t {
    // Every operation throws Discarded unless a Float holds its result exactly, and every sum and
    // product on the way to the partials too, in whatever order a compiler forms them.
    Exact,
    // Every operation adds to a bound on what a Float's rounding can do. It spreads to results.
    Rounded,
  };

  // NOLINTNEXTLINE(google-explicit-constructor): a constant is a number.
  Dual(double constant = 0, Arithmetic arithmetic = Arithmetic::Exact);
  [[nodiscard]] static Dual input(double value, std::size_t index,
                                  Arithmetic arithmetic = Arithmetic::Exact);

  [[nodiscard]] double value() const { return value_; }
  // How far from that a program's own value can be.
  [[nodiscard]] double error() const { return error_; }
  [[nodiscard]] double partial(std::size_t index) const;
  // The same as a constant with its error, for a program that has taken so many operations.
  [[nodiscard]] Dual partial(std::size_t index, unsigned operations) const;
  [[nodiscard]] Dual withoutDerivative() const;

  // For a derivative inside the program: the point, and then the derivative of what came of it.
  [[nodiscard]] Dual asInnerInput() const;
  [[nodiscard]] Dual innerDerivative() const { return inner_ ? *inner_ : Dual(); }

  struct Estimate {
    double value;
    double error;
  };
  // A function of this number, given its value and derivative.
  [[nodiscard]] Dual through(Estimate result, Estimate derivative) const;

  friend Dual operator+(const Dual& left, const Dual& right);
  friend Dual operator-(const Dual& left, const Dual& right);
  friend Dual operator*(const Dual& left, const Dual& right);
  friend Dual operator/(const Dual& left, const Dual& right);
  // Also throws at a tie that the smallest change would break, since there may be no derivative.
  friend bool operator<(const Dual& left, const Dual& right);

 private:
  // `exact.error` is what it inherits from its operands.
  [[nodiscard]] static Dual resultOf(Estimate exact, const Dual& left, const Dual& right);
  // Adds the share of an operand, given the derivative of this number with respect to it.
  void chain(const Dual& operand, Estimate derivative);
  [[nodiscard]] Dual outer() const;
  [[nodiscard]] Dual reciprocal() const;

  double value_;
  Arithmetic arithmetic_;
  double error_ = 0;
  std::vector<double> partials_;
  // A partial is a sum of products, one for each path from an input. These are the sum of the
  // magnitudes of them all, the same with each factor as large as its error allows, and a power of
  // two of which each is a multiple.
  double magnitude_ = 0;
  double widened_ = 0;
  double unit_ = 1;
  std::shared_ptr<const Dual> inner_;
};

// The most by which one rounding to a Float changes a number, relative to it.
inline constexpr double roundoff = 1.0 / (1 << 24);

}  // namespace wrtcheck::reference
