#include "oracles/reference/evaluator/elementary.h"

#include <cmath>
#include <numbers>

namespace wrtcheck::reference {
namespace {

using program::MathFunction;

// Where a function is used, and this far beyond, |f''| is at most `curvature` times 1 + |f'|.
constexpr double largestError = 1.0 / 1024;
constexpr double curvature = 9;

struct Point {
  double value;
  double derivative;
  bool isInside;
};

Point smoothAt(MathFunction function, double x) {
  using enum MathFunction;
  using std::numbers::ln10;
  using std::numbers::ln2;
  const bool moderate = std::abs(x) <= 8;
  const bool positive = x >= 0.125;
  const bool withinOne = std::abs(x) <= 0.875;
  const double bell = 2 * std::numbers::inv_sqrtpi * std::exp(-x * x);
  switch (function) {
    case Exp:
      return {std::exp(x), std::exp(x), moderate};
    case Exp2:
      return {std::exp2(x), std::exp2(x) * ln2, moderate};
    case Expm1:
      return {std::expm1(x), std::exp(x), moderate};
    case Log:
      return {std::log(x), 1 / x, positive};
    case Log2:
      return {std::log2(x), 1 / (x * ln2), positive};
    case Log10:
      return {std::log10(x), 1 / (x * ln10), positive};
    case Log1p:
      return {std::log1p(x), 1 / (1 + x), x >= -0.875};
    case Sqrt:
      return {std::sqrt(x), 0.5 / std::sqrt(x), positive};
    case Sin:
      return {std::sin(x), std::cos(x), true};
    case Cos:
      return {std::cos(x), -std::sin(x), true};
    case Tan:
      return {std::tan(x), 1 / (std::cos(x) * std::cos(x)), withinOne};
    case Asin:
      return {std::asin(x), 1 / std::sqrt(1 - x * x), withinOne};
    case Acos:
      return {std::acos(x), -1 / std::sqrt(1 - x * x), withinOne};
    case Atan:
      return {std::atan(x), 1 / (1 + x * x), true};
    case Sinh:
      return {std::sinh(x), std::cosh(x), moderate};
    case Cosh:
      return {std::cosh(x), std::sinh(x), moderate};
    case Tanh:
      return {std::tanh(x), 1 / (std::cosh(x) * std::cosh(x)), moderate};
    case Asinh:
      return {std::asinh(x), 1 / std::sqrt(x * x + 1), true};
    case Acosh:
      return {std::acosh(x), 1 / std::sqrt(x * x - 1), x >= 1.125};
    case Atanh:
      return {std::atanh(x), 1 / (1 - x * x), withinOne};
    case Erf:
      return {std::erf(x), bell, true};
    case Erfc:
      return {std::erfc(x), -bell, true};
    default:
      throw std::logic_error("it is no smooth function of one number");
  }
}

Dual smooth(MathFunction function, const Dual& x) {
  const auto [value, derivative, isInside] = smoothAt(function, x.value());
  if (!isInside || x.error() > largestError) throw Discarded("out of range");
  const double scale = 1 + std::abs(derivative);
  const double drift = curvature * scale * x.error();
  return x.through({value, (std::abs(derivative) + drift) * x.error() +
                               libraryRoundings * roundoff * std::abs(value)},
                   {derivative, drift + libraryRoundings * roundoff * scale});
}

Dual stepped(double (*step)(double), const Dual& x) {
  const double margin = x.error() + largestError;
  if (step(x.value() - margin) != step(x.value() + margin)) throw Discarded("at a tie");
  return {step(x.value()), Dual::Arithmetic::Rounded};
}

}  // namespace

Dual elementary(MathFunction function, const std::vector<Dual>& arguments) {
  using enum MathFunction;
  const Dual& x = arguments.at(0);
  const Dual& y = arguments.back();
  switch (function) {
    case Pow:
      return smooth(Exp, y * smooth(Log, x));
    case Floor:
      return stepped(std::floor, x);
    case Ceil:
      return stepped(std::ceil, x);
    case Round:
      return stepped(std::round, x);
    case Trunc:
      return stepped(std::trunc, x);
    case Fmod:
      return x - stepped(std::trunc, x / y) * y;
    case Remainder:
      return x - stepped(std::round, x / y) * y;
    case Fma:
      return x * arguments[1] + y;
    default:
      return smooth(function, x);
  }
}

}  // namespace wrtcheck::reference
