#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "oracles/reference/evaluator/elementary.h"

namespace wrtcheck::reference {
namespace {

using program::MathFunction;

constexpr auto rounded = Dual::Arithmetic::Rounded;

struct InFloats {
  float (*function)(float);
  float (*derivative)(float);
};

// As a library would work them out.
const std::map<MathFunction, InFloats>& floatVersions() {
  using enum MathFunction;
  static const std::map<MathFunction, InFloats> all{
      {Exp, {expf, expf}},
      {Exp2, {exp2f, [](float x) { return exp2f(x) * logf(2); }}},
      {Expm1, {expm1f, expf}},
      {Log, {logf, [](float x) { return 1 / x; }}},
      {Log2, {log2f, [](float x) { return 1 / (logf(2) * x); }}},
      {Log10, {log10f, [](float x) { return log10f(expf(1)) / x; }}},
      {Log1p, {log1pf, [](float x) { return 1 / (x + 1); }}},
      {Sqrt, {sqrtf, [](float x) { return 1 / (2 * sqrtf(x)); }}},
      {Sin, {sinf, cosf}},
      {Cos, {cosf, [](float x) { return -sinf(x); }}},
      {Tan, {tanf, [](float x) { return 1 + tanf(x) * tanf(x); }}},
      {Asin, {asinf, [](float x) { return 1 / sqrtf(1 - x * x); }}},
      {Acos, {acosf, [](float x) { return -1 / sqrtf(1 - x * x); }}},
      {Atan, {atanf, [](float x) { return 1 / (1 + x * x); }}},
      {Sinh, {sinhf, coshf}},
      {Cosh, {coshf, sinhf}},
      {Tanh, {tanhf, [](float x) { return 1 - tanhf(x) * tanhf(x); }}},
      {Asinh, {asinhf, [](float x) { return 1 / sqrtf(1 + x * x); }}},
      {Acosh, {acoshf, [](float x) { return 1 / sqrtf(x * x - 1); }}},
      {Atanh, {atanhf, [](float x) { return 1 / (1 - x * x); }}},
      {Erf, {erff, [](float x) { return 2 / sqrtf(acosf(-1)) * expf(-x * x); }}},
      {Erfc, {erfcf, [](float x) { return -2 / sqrtf(acosf(-1)) * expf(-x * x); }}}};
  return all;
}

// The argument is as far off as its own bound allows, which tries the bound on the curvature too.
TEST(Elementary, BoundsWhatFloatsMakeOfEachSmoothFunction) {
  for (const auto& [function, inFloats] : floatVersions()) {
    int tried = 0;
    for (int step = -640; step <= 640; ++step) {
      for (const float shift : {0.0F, 1.0F / 2048, -1.0F / 2048}) {
        const double x = step / 64.0;
        const Dual argument = Dual::input(x, 0, rounded).through({x, std::abs(shift)}, {1, 0});
        const float seen = static_cast<float>(x) + shift;
        try {
          const Dual result = elementary(function, {argument});
          const Dual slope = result.partial(0, 1);
          EXPECT_NEAR(inFloats.function(seen), result.value(), result.error())
              << signatureOf(function).name << " at " << x;
          EXPECT_NEAR(inFloats.derivative(seen), slope.value(), slope.error())
              << signatureOf(function).name << " at " << x;
          if (shift == 0) {
            EXPECT_LT(slope.error(), 1e-5 * (1 + std::abs(slope.value())));
          }
          ++tried;
        } catch (const Discarded&) {
          continue;
        }
      }
    }
    EXPECT_GT(tried, 300) << signatureOf(function).name;
  }
}

TEST(Elementary, HasBothPartialsOfAPower) {
  const Dual power =
      elementary(MathFunction::Pow, {Dual::input(2, 0, rounded), Dual::input(3, 1, rounded)});
  EXPECT_NEAR(power.value(), 8, 1e-12);
  EXPECT_NEAR(power.partial(0), 12, 1e-12);
  EXPECT_NEAR(power.partial(1), 8 * std::log(2), 1e-12);
}

TEST(Elementary, HasNoAnswerAtAJumpOrWhereAnErrorCouldTipABranch) {
  const Dual two = Dual::input(2, 0, rounded);
  EXPECT_THROW(static_cast<void>(elementary(MathFunction::Floor, {two})), Discarded);
  EXPECT_EQ(elementary(MathFunction::Fmod, {Dual(7), two}).partial(0), -3);
  const Dual root = elementary(MathFunction::Sqrt, {Dual(2, rounded)});
  EXPECT_THROW(static_cast<void>(root * root < Dual(2)), Discarded);
  EXPECT_TRUE(root < Dual(1.5));
}

TEST(Elementary, HasNoAnswerInsideAnInnerDerivative) {
  EXPECT_THROW(static_cast<void>(elementary(MathFunction::Sin, {Dual(2).asInnerInput()})),
               Discarded);
}

TEST(Dual, HasTheDerivativeOfAnInnerDerivative) {
  const Dual x = Dual::input(3, 0).asInnerInput();
  const Dual slope = (x * x * x / 4).innerDerivative();
  EXPECT_EQ(slope.value(), 6.75);
  EXPECT_EQ(slope.partial(0), 4.5);
}

}  // namespace
}  // namespace wrtcheck::reference
