#include "harness/package/gradcheck/numerics/tangent_faults.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace wrtcheck::gradcheck {
namespace {

std::optional<std::string> findWrongSum(Meter& meter, const Trial& trial) {
  Vector numbers(trial.directions.size());
  std::iota(numbers.begin(), numbers.end(), 3);
  const Values sums =
      meter.session().doubled(tangentsWith(trial.zeroInputs, trial.directions, numbers));
  if (sums.empty()) return std::nullopt;
  const Vector twice = numbersAt(trial.directions, sums);
  for (std::size_t i = 0; i < twice.size(); ++i) {
    if (twice[i] == 2 * numbers[i]) continue;
    return fmt::format(
        "the '+' or 'zero' of a hand-written tangent is wrong: for t{0} = {1}, "
        "(t + .zero + t){0} is {2}",
        trial.directions[i].path, numbers[i], twice[i]);
  }
  return std::nullopt;
}

// The slope if the input's own field is shifted and the results' own fields are read.
std::optional<double> slopeByFields(Meter& meter, const Trial& trial, std::size_t seed,
                                    const Coordinate& along) {
  const double step = along.size * trial.precision.firstStep;
  std::vector<Values> inputs(2, trial.inputs);
  for (std::size_t side = 0; side < 2; ++side) {
    for (const Leaf& leaf : leavesOf(inputs[side][meter.session().signature().wrt[along.space]])) {
      if (leaf.path == along.path) leaf.value->number += side == 0 ? step : -step;
    }
  }
  double slope = 0;
  double sign = 1;
  for (const Evaluation& each : meter.session().evaluate({{&inputs[0]}, {&inputs[1]}})) {
    if (each.outcome != Outcome::Answered) return std::nullopt;
    const Vector numbers = numbersAt(trial.outputs, each.results);
    slope +=
        sign * std::inner_product(numbers.begin(), numbers.end(), trial.seeds[seed].begin(), 0.0);
    sign = -1;
  }
  return slope / (2 * step);
}

std::optional<std::string> findWrongMove(Meter& meter, const Trial& trial) {
  const Signature& signature = meter.session().signature();
  for (std::size_t seed = 0; seed < trial.judgements.size(); ++seed) {
    for (std::size_t i = 0; i < trial.directions.size(); ++i) {
      const Judgement& judgement = trial.judgements[seed][i];
      if (judgement.kind != Judgement::Kind::Differs) continue;
      const Coordinate& along = trial.directions[i];
      std::optional<std::string> type =
          meter.customMoveIn(*signature.inputs[signature.wrt[along.space]]);
      for (const Shape* result : signature.results)
        type = type ? type : meter.customMoveIn(*result);
      if (!type) return std::nullopt;
      const double claim = trial.claims[seed][i];
      const std::optional<double> slope = slopeByFields(meter, trial, seed, along);
      if (!slope || std::abs(*slope - claim) > std::abs(judgement.estimate - claim) / 8)
        return std::nullopt;
      return fmt::format(
          "the gradient is that of the stored properties of {}, but its 'move(by:)' changes them "
          "otherwise; correct it, or register derivatives for what reads them",
          *type);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> findTangentFault(Meter& meter, const Trial& trial) {
  const std::optional<std::string> sum = findWrongSum(meter, trial);
  return sum ? sum : findWrongMove(meter, trial);
}

}  // namespace wrtcheck::gradcheck
