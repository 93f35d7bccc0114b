#include "harness/package/gradcheck/numerics/differences.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "harness/package/gradcheck/numerics/sampler.h"

namespace wrtcheck::gradcheck {
namespace {

using Real = std::function<double(double)>;
using enum Judgement::Kind;

Judgement::Kind judgeAt(const Real& function, double x, double claim, const Precision& precision) {
  std::vector<Difference> differences;
  for (const double wanted : stepsFor(std::abs(x), precision)) {
    const bool isSingle = precision.epsilon > doublePrecision.epsilon;
    const double step = isSingle ? static_cast<float>(x + wanted) - x : wanted;
    const Difference each{step, function(x + step) - function(x), function(x - step) - function(x),
                          precision.epsilon * std::abs(function(x))};
    if (std::isfinite(each.above + each.below)) differences.push_back(each);
  }
  return judge(claim, differences, precision, {}).kind;
}

struct Example {
  const char* name;
  Real function;
  Real derivative;
  const Precision& precision;
};

float fourthPower(float x) { return x * x * x * x; }

const std::vector<Example> examples{
    {"tiny", [](double x) { return 1e-14 * x * x; }, [](double x) { return 2e-14 * x; },
     doublePrecision},
    {"beside a large constant", [](double x) { return 1e7 + std::log(x); },
     [](double x) { return 1 / x; }, doublePrecision},
    {"fast", [](double x) { return x + std::sin(500 * x); },
     [](double x) { return 1 + 500 * std::cos(500 * x); }, doublePrecision},
    {"kinked", [](double x) { return std::abs(x - 1) + x / 4; },
     [](double x) { return x > 1 ? 1.25 : -0.75; }, doublePrecision},
    {"single", [](double x) { return std::exp(static_cast<float>(x) / 8); },
     [](double x) { return std::exp(x / 8) / 8; }, singlePrecision},
    {"cancelling",
     [](double x) { return fourthPower(static_cast<float>(x) + 273) - fourthPower(273); },
     [](double x) { return 4 * std::pow(x + 273, 3); }, singlePrecision},
};

TEST(Differences, NeverRefuteARightDerivativeAndMostlyRefuteOneThatIsOffByTwoPercent) {
  constexpr int samples = 300;
  for (const Example& example : examples) {
    Random random(1);
    int caught = 0;
    for (int i = 0; i < samples; ++i) {
      const double x = static_cast<float>(random.logBetween(0.02, 30));
      const double right = example.derivative(x);
      EXPECT_NE(judgeAt(example.function, x, right, example.precision), Differs)
          << example.name << " at " << x;
      caught += judgeAt(example.function, x, right * 1.02, example.precision) == Differs ? 1 : 0;
    }
    EXPECT_GT(caught, samples * 2 / 3) << example.name;
  }
}

TEST(Differences, TakeNoSideAtAKinkOrAJump) {
  const Real kinked = [](double x) { return std::max(x - 2, 0.0); };
  EXPECT_EQ(judgeAt(kinked, 2, 0, doublePrecision), Unclear);
  EXPECT_EQ(judgeAt(kinked, 2, 1, doublePrecision), Unclear);
  EXPECT_EQ(judgeAt(kinked, 1.9, 1, doublePrecision), Differs);
  EXPECT_NE(judgeAt([](double x) { return x + std::floor(x); }, 2, 1, doublePrecision), Differs);
}

TEST(Differences, DoNotTakeTheStepsOfALargeIntermediateForAPlateau) {
  const Real coarse = [](double x) { return (static_cast<float>(x) + 1e6F - 1e6F) * 0.37F; };
  Random random(1);
  for (int i = 0; i < 100; ++i)
    EXPECT_NE(judgeAt(coarse, static_cast<float>(random.between(0.1, 1)), 0.37, singlePrecision),
              Differs);
}

TEST(Differences, SeeANarrowDeadBand) {
  const Real dead = [](double x) { return std::abs(x - 5) < 1e-4 ? 0 : x - 5; };
  EXPECT_NE(judgeAt(dead, 5, 0, doublePrecision), Differs);
}

TEST(Differences, RefuteAMissingPartialButNotNaN) {
  const Real square = [](double x) { return x * x; };
  EXPECT_EQ(judgeAt(square, 3, 0, doublePrecision), Differs);
  EXPECT_EQ(judgeAt(square, 3, NAN, doublePrecision), Unclear);
}

}  // namespace
}  // namespace wrtcheck::gradcheck
