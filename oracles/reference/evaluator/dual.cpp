#include "oracles/reference/evaluator/dual.h"

#include <algorithm>
#include <cmath>

namespace wrtcheck::reference {
namespace {

constexpr double mostUnits = 1 << 23;
// Swift prints smaller numbers with an exponent.
constexpr double smallestUnit = 1.0 / (1 << 13);

// The largest power of two, up to 1, of which `number` is a multiple.
double unitOf(double number) {
  double unit = 1;
  while (unit >= smallestUnit && std::fmod(number, unit) != 0) unit /= 2;
  return unit;
}

void requireExact(double magnitude, double unit) {
  if (unit < smallestUnit || !(magnitude / unit <= mostUnits)) throw Discarded("inexact");
}

}  // namespace

Dual::Dual(double constant) : value_(constant) {
  requireExact(std::abs(constant), unitOf(constant));
}

Dual Dual::input(double value, std::size_t index) {
  Dual number(value);
  number.partials_.resize(index + 1);
  number.partials_[index] = number.magnitude_ = 1;
  return number;
}

double Dual::partial(std::size_t index) const {
  return index < partials_.size() ? partials_[index] : 0;
}

void Dual::chain(const Dual& operand, double derivative) {
  if (operand.magnitude_ == 0 || derivative == 0) return;
  partials_.resize(std::max(partials_.size(), operand.partials_.size()));
  for (std::size_t i = 0; i < operand.partials_.size(); ++i) {
    partials_[i] += derivative * operand.partials_[i];
  }
  magnitude_ += std::abs(derivative) * operand.magnitude_;
  unit_ = std::min(unit_, unitOf(derivative) * operand.unit_);
  requireExact(magnitude_, unit_);
}

Dual operator+(const Dual& left, const Dual& right) {
  Dual sum(left.value_ + right.value_);
  sum.chain(left, 1);
  sum.chain(right, 1);
  return sum;
}

Dual operator-(const Dual& left, const Dual& right) { return left + right * -1; }

Dual operator*(const Dual& left, const Dual& right) {
  Dual product(left.value_ * right.value_);
  product.chain(left, right.value_);
  product.chain(right, left.value_);
  return product;
}

Dual operator/(const Dual& left, const Dual& right) {
  // Only a power of two has an exact inverse.
  const double inverse = Dual(1 / right.value_).value_;
  Dual quotient(left.value_ * inverse);
  quotient.chain(left, inverse);
  quotient.chain(right, -quotient.value_ * inverse);
  return quotient;
}

bool operator<(const Dual& left, const Dual& right) {
  const std::size_t inputs = std::max(left.partials_.size(), right.partials_.size());
  for (std::size_t i = 0; i < inputs && left.value_ == right.value_; ++i) {
    if (left.partial(i) != right.partial(i)) throw Discarded("at a tie");
  }
  return left.value_ < right.value_;
}

}  // namespace wrtcheck::reference
