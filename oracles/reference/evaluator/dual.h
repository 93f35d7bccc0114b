#pragma once

#include <cstddef>
#include <stdexcept>
#include <vector>

namespace wrtcheck::reference {

// The program has no one exact answer. The message says why, in a few words.
class Discarded : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A number with its partial derivatives. Every operation throws Discarded unless a Float holds its
// result exactly, and every sum and product on the way to the partials too, in whatever order a
// compiler forms them.
class Dual {
 public:
  Dual(double constant = 0);
  [[nodiscard]] static Dual input(double value, std::size_t index);

  [[nodiscard]] double value() const { return value_; }
  [[nodiscard]] double partial(std::size_t index) const;

  friend Dual operator+(const Dual& left, const Dual& right);
  friend Dual operator-(const Dual& left, const Dual& right);
  friend Dual operator*(const Dual& left, const Dual& right);
  friend Dual operator/(const Dual& left, const Dual& right);
  // Also throws at a tie that the smallest change would break, since there may be no derivative.
  friend bool operator<(const Dual& left, const Dual& right);

 private:
  // Adds the share of an operand, given the derivative of this number with respect to it.
  void chain(const Dual& operand, double derivative);

  double value_;
  std::vector<double> partials_;
  // A partial is a sum of products, one for each path from an input. These are the sum of the
  // magnitudes of them all, and a power of two of which each is a multiple.
  double magnitude_ = 0;
  double unit_ = 1;
};

}  // namespace wrtcheck::reference
