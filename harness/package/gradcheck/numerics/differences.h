#pragma once

#include <cstdint>
#include <vector>

// Decides from central differences whether a number is the derivative of a function of one
// variable.
namespace wrtcheck::gradcheck {

struct Precision {
  double epsilon;
  double tolerance;  // A smaller relative error is no finding.
  double firstStep;  // These two are relative to the size of the input.
  double finestStep;
  // What rounding can make of a partial derivative that is zero, relative to the largest beside it.
  double cancellation;
  // How much of its usual slope a function can lose to a cut-off or to underflow.
  double underflow;
  double smallest;
};
inline constexpr Precision doublePrecision{2.3e-16, 1e-3, 1e-4, 1e-8, 1e-11, 1e-5, 1e-280};
inline constexpr Precision singlePrecision{1.2e-7, 3e-3, 1e-2, 1e-5, 1e-5, 1e-3, 1e-30};

struct Difference {
  double step;
  double above;     // f(x + step) - f(x)
  double below;     // f(x - step) - f(x)
  double rounding;  // The least that either may be off.
};

struct Judgement {
  enum class Kind : std::uint8_t {
    Agrees,
    Unclear,  // There is a kink nearby, or rounding hides the answer.
    Differs,
  };
  Kind kind = Kind::Unclear;
  double estimate = 0;
  double error = 0;
};

// Errors of a claim that are too small to be faults.
struct Negligible {
  double always = 0;
  double whereFlat = 0;
  double inTail = 0;  // Where the slope is far below its usual size, approximations are loose.
};

// Steps from the finest to the coarsest, for an input of that size.
[[nodiscard]] std::vector<double> stepsFor(double size, const Precision& precision);

// `differences` are in the order of their steps. One is enough for agreement, which is no accident;
// disagreement takes three in a row that converge.
[[nodiscard]] Judgement judge(double claim, const std::vector<Difference>& differences,
                              const Precision& precision, const Negligible& negligible);

}  // namespace wrtcheck::gradcheck
