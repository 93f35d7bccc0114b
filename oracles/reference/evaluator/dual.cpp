#include "oracles/reference/evaluator/dual.h"

#include <algorithm>
#include <cmath>

namespace wrtcheck::reference {
namespace {

constexpr double mostUnits = 1 << 23;
// Swift prints smaller numbers with an exponent.
constexpr double smallestUnit = 1.0 / (1 << 13);

// Between these, neither overflow nor underflow adds to the error of a rounding.
constexpr double largestRounded = 1 << 16;
constexpr double smallestRounded = 1.0 / (1 << 30);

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

Dual::Dual(double constant, Arithmetic arithmetic) : value_(constant), arithmetic_(arithmetic) {
  const double size = std::abs(constant);
  if (arithmetic == Arithmetic::Exact) {
    requireExact(size, unitOf(constant));
  } else if (size != 0 && !(size >= smallestRounded && size <= largestRounded)) {
    throw Discarded("inexact");
  }
}

Dual Dual::input(double value, std::size_t index, Arithmetic arithmetic) {
  Dual number(value, arithmetic);
  number.partials_.resize(index + 1);
  number.partials_[index] = number.magnitude_ = number.widened_ = 1;
  return number;
}

double Dual::partial(std::size_t index) const {
  return index < partials_.size() ? partials_[index] : 0;
}

Dual Dual::partial(std::size_t index, unsigned operations) const {
  Dual constant(partial(index), arithmetic_);
  // In any order of evaluation, an operation rounds the product of a path a few times at most.
  constexpr unsigned roundingsForOperation = 4;
  if (arithmetic_ == Arithmetic::Rounded)
    constant.error_ =
        widened_ * std::pow(1 + roundoff, roundingsForOperation * operations) - magnitude_;
  return constant;
}

Dual Dual::withoutDerivative() const {
  Dual constant(value_, arithmetic_);
  constant.error_ = error_;
  return constant;
}

Dual Dual::asInnerInput() const {
  if (inner_ || arithmetic_ == Arithmetic::Rounded) throw Discarded("of too high an order");
  Dual point = *this;
  point.inner_ = std::make_shared<const Dual>(1);
  return point;
}

Dual Dual::outer() const {
  Dual number = *this;
  number.inner_ = nullptr;
  return number;
}

Dual Dual::resultOf(Estimate exact, const Dual& left, const Dual& right) {
  Dual result(exact.value, std::max(left.arithmetic_, right.arithmetic_));
  if (exact.error > 0 || static_cast<float>(exact.value) != exact.value)
    result.error_ = exact.error + roundoff * (std::abs(exact.value) + exact.error);
  return result;
}

void Dual::chain(const Dual& operand, Estimate derivative) {
  if (operand.widened_ == 0 || (derivative.value == 0 && derivative.error == 0)) return;
  partials_.resize(std::max(partials_.size(), operand.partials_.size()));
  for (std::size_t i = 0; i < operand.partials_.size(); ++i) {
    partials_[i] += derivative.value * operand.partials_[i];
  }
  magnitude_ += std::abs(derivative.value) * operand.magnitude_;
  widened_ += (std::abs(derivative.value) + derivative.error) * operand.widened_;
  if (arithmetic_ == Arithmetic::Rounded) return;
  unit_ = std::min(unit_, unitOf(derivative.value) * operand.unit_);
  requireExact(magnitude_, unit_);
}

Dual Dual::through(Estimate result, Estimate derivative) const {
  if (inner_) throw Discarded("of too high an order");
  Dual made = resultOf(result, *this, *this);
  made.chain(*this, derivative);
  return made;
}

Dual Dual::reciprocal() const {
  const double size = std::abs(value_);
  if (!(error_ < size / 2)) throw Discarded("inexact");
  // Only a power of two has an exact one.
  const Dual inverse = resultOf({1 / value_, error_ / (size * (size - error_))}, *this, *this);
  const double error = inverse.error_;
  Dual made = inverse;
  made.chain(*this, {-inverse.value_ * inverse.value_, (2 / size + error) * error});
  if (inner_) made.inner_ = std::make_shared<const Dual>(*inner_ * made * made * -1);
  return made;
}

Dual operator+(const Dual& left, const Dual& right) {
  Dual sum = Dual::resultOf({left.value_ + right.value_, left.error_ + right.error_}, left, right);
  sum.chain(left, {1, 0});
  sum.chain(right, {1, 0});
  if (left.inner_ || right.inner_)
    sum.inner_ = std::make_shared<const Dual>(left.innerDerivative() + right.innerDerivative());
  return sum;
}

Dual operator-(const Dual& left, const Dual& right) { return left + right * -1; }

Dual operator*(const Dual& left, const Dual& right) {
  const double error =
      std::abs(left.value_) * right.error_ + (std::abs(right.value_) + right.error_) * left.error_;
  Dual product = Dual::resultOf({left.value_ * right.value_, error}, left, right);
  product.chain(left, {right.value_, right.error_});
  product.chain(right, {left.value_, left.error_});
  if (left.inner_ || right.inner_) {
    product.inner_ = std::make_shared<const Dual>(left.innerDerivative() * right.outer() +
                                                  left.outer() * right.innerDerivative());
  }
  return product;
}

Dual operator/(const Dual& left, const Dual& right) { return left * right.reciprocal(); }

bool operator<(const Dual& left, const Dual& right) {
  const double error = left.error_ + right.error_;
  if (std::abs(left.value_ - right.value_) > error) return left.value_ < right.value_;
  bool apart = error > 0 || left.innerDerivative().value_ != right.innerDerivative().value_;
  for (std::size_t i = 0; i < std::max(left.partials_.size(), right.partials_.size()); ++i) {
    apart |= left.partial(i) != right.partial(i);
  }
  if (apart) throw Discarded("at a tie");
  return false;
}

}  // namespace wrtcheck::reference
