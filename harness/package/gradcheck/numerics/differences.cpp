#include "harness/package/gradcheck/numerics/differences.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace wrtcheck::gradcheck {
namespace {

// With a power of two, rounding errors repeat from step to step and look like convergence.
constexpr double stepRatio = 3.1416;
constexpr double coarsestStep = 0.4;
// A disagreement has to be so many times the error of the estimate.
constexpr double significance = 8;

double slopeOf(const Difference& each) { return (each.above - each.below) / (2 * each.step); }
double noiseOf(const Difference& each) { return each.rounding / each.step; }
// The slope on the right minus that on the left.
double bendOf(const Difference& each) { return (each.above + each.below) / each.step; }

// Richardson's extrapolation: the error of a central difference grows as the square of its step.
double extrapolated(const Difference& fine, const Difference& coarse) {
  const double ratio = coarse.step / fine.step;
  return slopeOf(fine) + (slopeOf(fine) - slopeOf(coarse)) / (ratio * ratio - 1);
}

struct Estimate {
  double value;
  double error;
  double kink;  // The jump in the slope that remains as the step goes to zero.
};

Estimate estimateAt(const std::vector<Difference>& all, std::size_t first) {
  const Difference& fine = all[first];
  const Difference& middle = all[first + 1];
  const double value = extrapolated(fine, middle);
  const double growth = (bendOf(middle) - bendOf(fine)) / (middle.step - fine.step);
  return {value,
          std::abs(value - extrapolated(middle, all[first + 2])) + std::abs(value - slopeOf(fine)) +
              noiseOf(fine),
          std::abs(bendOf(fine) - growth * fine.step)};
}

std::optional<Judgement> agreement(double claim, const std::vector<Difference>& all,
                                   const Precision& precision) {
  const double allowed = precision.tolerance * std::abs(claim);
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (const double slope :
         {slopeOf(all[i]), i + 1 < all.size() ? extrapolated(all[i], all[i + 1]) : NAN}) {
      if (noiseOf(all[i]) <= allowed && std::abs(slope - claim) <= allowed)
        return Judgement{Judgement::Kind::Agrees, slope, std::abs(slope - claim)};
    }
  }
  // The coarsest step is the one that would show the smallest slope.
  if (claim == 0 && !all.empty() && std::abs(slopeOf(all.back())) <= noiseOf(all.back()))
    return Judgement{Judgement::Kind::Agrees, 0, noiseOf(all.back())};
  return std::nullopt;
}

// Whether steps of some other size speak for the claim: the function has detail that coarse steps
// jump over, or fine steps are lost in rounding.
bool hasSupport(double claim, double gap, const std::vector<Difference>& all, std::size_t needed) {
  std::size_t run = 0;
  for (const Difference& each : all) {
    run = noiseOf(each) < gap / 4 && std::abs(slopeOf(each) - claim) < gap / 4 ? run + 1 : 0;
    if (run == needed) return true;
  }
  return false;
}

// Whether all changes are multiples of one amount. The function then moves in the steps of some
// large intermediate value, and is flat between them whatever its slope.
bool isQuantized(const std::vector<Difference>& all) {
  std::vector<double> changes;
  for (const Difference& each : all) {
    for (const double change : {each.above, each.below}) {
      if (change != 0) changes.push_back(std::abs(change));
    }
  }
  if (changes.empty()) return false;
  const double least = *std::min_element(changes.begin(), changes.end());
  const auto divides = [&](double quantum) {
    return std::all_of(changes.begin(), changes.end(), [&](double change) {
      return std::abs(std::remainder(change, quantum)) < 0.02 * quantum;
    });
  };
  return divides(least) || divides(least / 2) || divides(least / 3);
}

}  // namespace

std::vector<double> stepsFor(double size, const Precision& precision) {
  constexpr std::size_t mostSteps = 28;
  std::vector<double> steps{size * precision.finestStep};
  // A small input may be added to something large, which only a large step changes.
  while (steps.back() * stepRatio < coarsestStep * std::max(size, 1.0) && steps.size() < mostSteps)
    steps.push_back(steps.back() * stepRatio);
  return steps;
}

Judgement judge(double claim, const std::vector<Difference>& differences,
                const Precision& precision, const Negligible& negligible) {
  if (!std::isfinite(claim)) return {};
  // With several steps, a zero at the coarsest may be a bump that it jumps over.
  if (claim != 0 || differences.size() == 1) {
    if (const auto agrees = agreement(claim, differences, precision)) return *agrees;
  }
  for (std::size_t first = 0; first + 2 < differences.size(); ++first) {
    Estimate estimate = estimateAt(differences, first);
    const double gap = std::abs(estimate.value - claim);
    if (!(gap > significance * estimate.error) || gap <= estimate.kink) continue;
    const bool isFlat = std::abs(estimate.value) <= estimate.error;
    const double least =
        std::max({precision.tolerance * std::max(std::abs(estimate.value), std::abs(claim)),
                  precision.smallest, negligible.always, negligible.inTail,
                  isFlat ? negligible.whereFlat : 0});
    if (gap <= least) return {Judgement::Kind::Agrees, estimate.value, estimate.error};
    if (hasSupport(claim, gap, differences, isFlat ? 1 : 2) || (isFlat && isQuantized(differences)))
      break;
    while (++first + 2 < differences.size()) {
      const Estimate next = estimateAt(differences, first);
      if (next.error >= estimate.error || std::abs(next.value - estimate.value) > gap / 4) break;
      estimate = next;
    }
    return {Judgement::Kind::Differs, estimate.value, estimate.error};
  }
  // Two numbers that are both lost in rounding agree as well as they can.
  const bool isLost =
      differences.size() > 2 &&
      std::abs(claim) <= negligible.always + noiseOf(differences.back()) &&
      std::abs(slopeOf(differences.front())) <= significance * noiseOf(differences.front());
  return {isLost ? Judgement::Kind::Agrees : Judgement::Kind::Unclear};
}

}  // namespace wrtcheck::gradcheck
