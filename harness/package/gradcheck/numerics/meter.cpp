#include "harness/package/gradcheck/numerics/meter.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace wrtcheck::gradcheck {
namespace {

constexpr std::size_t mostDirections = 32;
constexpr std::size_t mostSingleSeeds = 6;
constexpr std::size_t mostCustomOutputs = 64;
constexpr double tailFraction = 4e-5;
constexpr double absorption = 30;

Vector numbersOf(const Values& values) {
  Vector numbers;
  for (const Value& value : values) flatten(value, numbers);
  return numbers;
}

// Adds those of one tangent, and gives the positions of the value's own leaves by path.
std::map<std::string, std::size_t> addCoordinates(std::size_t space, Value& zero, Value& value,
                                                  Trial& trial, std::vector<Coordinate>& all) {
  const std::vector<Leaf> own = leavesOf(value);
  std::map<std::string, std::size_t> positions;
  for (std::size_t i = 0; i < own.size(); ++i) positions.emplace(own[i].path, i);
  const std::vector<Leaf> leaves = leavesOf(zero);
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    Coordinate& each = all.emplace_back(Coordinate{space, i, leaves[i].path, leaves[i].access});
    if (leaves[i].value->shape->bytes <= sizeof(float)) trial.precision = singlePrecision;
    if (!positions.contains(each.path)) continue;
    each.position = own[positions.at(each.path)].value->number;
    if (*each.position != 0) each.size = std::abs(*each.position);
  }
  return positions;
}

Value unitTangent(Value zero, std::size_t leaf, double length) {
  const auto set = [&](const auto& self, Value& value) -> bool {
    if (value.shape->kind == Shape::Kind::Real && leaf-- == 0) return value.number = length, true;
    const bool isKeyed = value.shape->kind == Shape::Kind::Dictionary;
    return std::any_of(value.items.begin(), value.items.end(),
                       [&](Value& item) { return self(self, isKeyed ? item.items[1] : item); });
  };
  set(set, zero);
  return zero;
}

// Rows r with r[i] · columns[j] = 1 where i = j, and 0 elsewhere: the least-squares inverse. The
// row of a column that depends on others is empty.
std::vector<Vector> inverseOf(const std::vector<Vector>& columns) {
  const auto dot = [](const Vector& one, const Vector& other) {
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
  };
  std::vector<Vector> rows = columns;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double pivot = dot(rows[i], columns[i]);
    if (!(pivot > 1e-8 * dot(columns[i], columns[i]))) {
      rows[i].clear();
      continue;
    }
    for (double& each : rows[i]) each /= pivot;
    for (std::size_t j = 0; j < rows.size(); ++j) {
      const double factor = j == i ? 0 : dot(rows[j], columns[i]);
      for (std::size_t k = 0; k < rows[j].size(); ++k) rows[j][k] -= factor * rows[i][k];
    }
  }
  return rows;
}

// The same for one partial derivative in all trials.
std::string partialKey(const Trial& trial, std::size_t seed, std::size_t direction) {
  const Coordinate& along = trial.directions[direction];
  std::string key = std::to_string(along.space) + along.path;
  for (std::size_t i = 0; i < trial.outputs.size(); ++i) {
    if (trial.seeds[seed][i] != 0) key += ' ' + std::to_string(i);
  }
  return key;
}

double medianOf(Vector numbers) {
  std::sort(numbers.begin(), numbers.end());
  return numbers[(numbers.size() - 1) / 2];
}

double largestInput(const Trial& trial) {
  double largest = 0;
  for (const double each : numbersOf(trial.inputs)) largest = std::max(largest, std::abs(each));
  return largest;
}

Vector transposedClaim(const Trial& trial, const Vector& seed, const Derivative& derivative) {
  Vector claim;
  for (const Values& tangents : derivative.tangents) {
    const Vector column = numbersAt(trial.outputs, tangents);
    // The differential was given steps of 2, so that it cannot get away with ignoring them.
    claim.push_back(std::inner_product(seed.begin(), seed.end(), column.begin(), 0.0) / 2);
  }
  return claim;
}

}  // namespace

std::optional<std::string> Meter::customMoveIn(const Shape& shape) const {
  std::vector<const Shape*> shapes{&shape};
  for (std::size_t next = 0; next < shapes.size(); ++next) {
    if (customMoves_.contains(shapes[next]->ownName())) return shapes[next]->ownName();
    for (const Shape::Part& part : shapes[next]->parts) {
      if (std::count(shapes.begin(), shapes.end(), part.shape) == 0) shapes.push_back(part.shape);
    }
  }
  return std::nullopt;
}

void Meter::locate(Trial& trial) const {
  const Signature& signature = session_.signature();
  for (std::size_t i = 0; i < signature.wrt.size(); ++i) {
    Value& input = trial.inputs[signature.wrt[i]];
    trial.zeroInputs.push_back(zeroTangent(*signature.wrtTangents[i], input));
    addCoordinates(i, trial.zeroInputs.back(), input, trial, trial.directions);
  }
  std::size_t offset = 0;
  for (std::size_t i = 0; i < trial.results.size(); ++i) {
    trial.zeroResults.push_back(zeroTangent(*signature.resultTangents[i], trial.results[i]));
    const auto positions =
        addCoordinates(i, trial.zeroResults.back(), trial.results[i], trial, trial.outputs);
    while (trial.readings.size() < trial.outputs.size()) {
      const auto own = positions.find(trial.outputs[trial.readings.size()].path);
      trial.readings.emplace_back();
      if (own != positions.end()) trial.readings.back()[offset + own->second] = 1;
    }
    offset += numbersOf({trial.results[i]}).size();
  }
}

// With a custom tangent, moving the result shows how its numbers change along each coordinate.
void Meter::readOutputs(Trial& trial) {
  if (trial.outputs.size() > mostCustomOutputs) return;
  std::vector<EvaluationRequest> requests;
  Vector steps;
  for (const Coordinate& each : trial.outputs) {
    steps.push_back(trial.precision.firstStep * std::clamp(each.size, 0.1, 1.0));
    for (const double step : {steps.back(), -steps.back()}) {
      requests.push_back({&trial.inputs, trial.zeroInputs.size() + each.space,
                          unitTangent(trial.zeroResults[each.space], each.leaf, step)});
    }
  }
  const std::vector<Evaluation> moved = session_.evaluate(requests);
  std::vector<Vector> columns(steps.size(), Vector(trial.numbers.size()));
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Vector above = numbersOf(moved[2 * i].results);
    const Vector below = numbersOf(moved[2 * i + 1].results);
    if (above.size() != trial.numbers.size() || below.size() != above.size()) continue;
    for (std::size_t k = 0; k < above.size(); ++k) {
      const double slope = (above[k] - below[k]) / (2 * steps[i]);
      const double noise = trial.precision.epsilon * (std::abs(above[k]) + steps[i]) / steps[i];
      columns[i][k] = std::abs(slope - std::round(slope)) <= noise ? std::round(slope) : slope;
      if (!std::isfinite(slope)) columns[i][k] = 0;
    }
  }
  const std::vector<Vector> rows = inverseOf(columns);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    trial.readings[i].clear();
    for (std::size_t k = 0; k < rows[i].size(); ++k) {
      if (rows[i][k] != 0) trial.readings[i][k] = rows[i][k];
    }
  }
}

void Meter::compareRuns(const Trial& trial, const Evaluation& again) {
  if (again.outcome != Outcome::Answered) return;
  const Vector numbers = numbersOf(again.results);
  if (numbers.size() != trial.numbers.size()) {
    isDeterministic_ = false;
    return;
  }
  for (const auto& reading : trial.readings) {
    for (const auto& [index, weight] : reading) {
      // A sum over a set or a dictionary is rounded in another order each time.
      const double allowed = 1000 * trial.precision.epsilon * std::abs(numbers[index]);
      if (std::abs(numbers[index] - trial.numbers[index]) > allowed) isDeterministic_ = false;
    }
  }
}

// A custom `move(by:)` may keep an invariant, such as unit length, that a guess does not have yet.
void Meter::settle(std::vector<Values>& inputs) {
  const Signature& signature = session_.signature();
  if (std::none_of(signature.wrt.begin(), signature.wrt.end(),
                   [&](std::size_t input) { return customMoveIn(*signature.inputs[input]); })) {
    return;
  }
  std::vector<Values> zeros(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    for (std::size_t space = 0; space < signature.wrt.size(); ++space)
      zeros[i].push_back(
          zeroTangent(*signature.wrtTangents[space], inputs[i][signature.wrt[space]]));
  }
  session_.move(inputs, zeros);
}

std::vector<std::optional<Trial>> Meter::prepare(std::vector<Values> inputs) {
  settle(inputs);
  std::vector<EvaluationRequest> requests;
  requests.reserve(inputs.size());
  for (const Values& each : inputs) requests.push_back({&each});
  std::vector<Evaluation> evaluations = session_.evaluate(requests);
  const Shapes& shapes = session_.signature().results;
  const bool isCustom = std::any_of(shapes.begin(), shapes.end(),
                                    [&](const Shape* shape) { return customMoveIn(*shape); });
  std::vector<std::optional<Trial>> trials(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    Evaluation& evaluation = evaluations[i];
    if (evaluation.outcome == Outcome::NotRun) continue;
    if (evaluation.outcome != Outcome::Answered) {
      ++(evaluation.outcome == Outcome::TimedOut ? rejections_.timeouts : rejections_.traps);
      continue;
    }
    Trial trial{std::move(inputs[i]), std::move(evaluation.results)};
    trial.numbers = numbersOf(trial.results);
    trial.cuts = std::move(evaluation.cuts);
    locate(trial);
    trial.hasReadings =
        !isCustom && std::none_of(trial.readings.begin(), trial.readings.end(),
                                  [](const auto& reading) { return reading.empty(); });
    const bool isFinite = std::all_of(trial.outputs.begin(), trial.outputs.end(), [&](auto& each) {
      return std::isfinite(each.position.value_or(trial.numbers.empty() ? 0 : trial.numbers[0]));
    });
    if (trial.directions.empty() || trial.outputs.empty() || !isFinite) {
      ++(isFinite ? rejections_.empty : rejections_.notFinite);
      continue;
    }
    trials[i] = std::move(trial);
  }
  return trials;
}

void Meter::chooseSeeds(Trial& trial) {
  while (trial.directions.size() > mostDirections) {
    trial.directions.erase(trial.directions.begin() +
                           static_cast<std::ptrdiff_t>(random_.below(trial.directions.size())));
  }
  const auto weight = [&] { return random_.oneOf(std::array{2.0, -1.5, 3.0, 0.5, -2.5, -0.75}); };
  std::vector<std::size_t> chosen(trial.outputs.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  while (chosen.size() > mostSingleSeeds)
    chosen.erase(chosen.begin() + static_cast<std::ptrdiff_t>(random_.below(chosen.size())));
  // One output at a time shows small partials beside large ones; all at once, how they are summed.
  for (const std::size_t output : chosen)
    trial.seeds.emplace_back(trial.outputs.size())[output] = weight();
  std::generate_n(trial.seeds.emplace_back(trial.outputs.size()).begin(), trial.outputs.size(),
                  weight);
  trial.seeds.push_back(trial.seeds.front());
}

void Meter::claim(std::vector<Trial>& trials, Route route, const HeldCuts& held) {
  std::vector<DerivativeRequest> requests;
  for (const Trial& trial : trials) {
    std::vector<Values>& seeds = requests.emplace_back(DerivativeRequest{&trial.inputs, {}}).seeds;
    if (route == Route::Differential) {
      for (const Coordinate& each : trial.directions)
        seeds.push_back(tangentsWith(trial.zeroInputs, {each}, {2}));
      continue;
    }
    for (std::size_t i = 0; i < trial.seeds.size(); ++i) seeds.push_back(trial.seedValues(i));
  }
  const std::vector<Derivative> derivatives = session_.derive(requests, route, held);
  for (std::size_t i = 0; i < trials.size(); ++i) {
    Trial& trial = trials[i];
    trial.outcome = derivatives[i].outcome;
    trial.derivativeNumbers = numbersOf(derivatives[i].results);
    trial.claims.clear();
    if (trial.outcome != Outcome::Answered) continue;
    for (std::size_t seed = 0; seed < trial.seeds.size(); ++seed) {
      trial.claims.push_back(route == Route::Differential
                                 ? transposedClaim(trial, trial.seeds[seed], derivatives[i])
                                 : numbersAt(trial.directions, derivatives[i].tangents.at(seed)));
    }
  }
  if (!usualSensitivity_) learnUsualSizes(trials);
}

void Meter::learnUsualSizes(const std::vector<Trial>& trials) {
  Vector sensitivities;
  std::map<std::string, Vector> partials;
  for (const Trial& trial : trials) {
    if (!trial.claims.empty() && trial.sensitivity(0) > 0)
      sensitivities.push_back(trial.sensitivity(0));
    for (std::size_t seed = 0; seed < trial.claims.size(); ++seed) {
      for (std::size_t i = 0; i < trial.directions.size(); ++i) {
        const double change = std::abs(trial.claims[seed][i]) * trial.directions[i].size;
        if (change > 0 && std::isfinite(change))
          partials[partialKey(trial, seed, i)].push_back(change);
      }
    }
  }
  if (!sensitivities.empty()) usualSensitivity_ = medianOf(sensitivities);
  for (const auto& [key, changes] : partials) usualPartials_[key] = medianOf(changes);
}

Negligible Meter::negligibleFor(const Trial& trial, std::size_t seed, std::size_t direction) const {
  const Precision& precision = trial.precision;
  const double size = trial.directions[direction].size;
  const auto usual = usualPartials_.find(partialKey(trial, seed, direction));
  // A change may be absorbed by a large input, which is subtracted again.
  const double absorbed = absorption * precision.epsilon * largestInput(trial);
  return {precision.cancellation * trial.sensitivity(seed) / size,
          std::max(precision.underflow * usualSensitivity_.value_or(trial.sensitivity(seed)),
                   absorbed) /
              size,
          usual == usualPartials_.end() ? 0 : tailFraction * usual->second / size};
}

void Meter::measure(const std::vector<Wanted>& wanted, bool isFirst, const HeldCuts& held) {
  std::vector<EvaluationRequest> requests;
  std::vector<Vector> steps;
  for (const auto& [trial, direction] : wanted) {
    const Coordinate& along = trial->directions[direction];
    if (requests.empty() || requests.back().inputs != &trial->inputs)
      requests.push_back({&trial->inputs});
    steps.push_back(isFirst ? Vector{along.size * trial->precision.firstStep}
                            : stepsFor(along.size, trial->precision));
    for (double& step : steps.back()) {
      // A multiple of the input's last digit is added without rounding.
      const int digits = trial->precision.epsilon > doublePrecision.epsilon ? 22 : 51;
      const double unit = std::ldexp(1, std::ilogb(along.size + step) - digits);
      step = std::round(step / unit) * unit;
      for (const double length : {step, -step}) {
        requests.push_back({&trial->inputs, along.space,
                            unitTangent(trial->zeroInputs[along.space], along.leaf, length)});
      }
    }
  }
  const std::vector<Evaluation> evaluations = session_.evaluate(requests, held);
  std::size_t next = 0;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    Trial& trial = *wanted[i].trial;
    if (!requests[next].moved) compareRuns(trial, evaluations[next++]);
    auto& shifts = (isFirst ? trial.firstShifts : trial.allShifts)[wanted[i].direction];
    for (const double step : steps[i]) {
      Trial::Shift shift{step, numbersOf(evaluations[next].results),
                         numbersOf(evaluations[next + 1].results)};
      next += 2;
      if (shift.above.size() == trial.numbers.size() && shift.below.size() == shift.above.size())
        shifts.push_back(std::move(shift));
    }
  }
}

void Meter::judgeDirection(Trial& trial, std::size_t direction,
                           const std::vector<Trial::Shift>& shifts) const {
  for (std::size_t seed = 0; seed < trial.claims.size(); ++seed) {
    Judgement& judgement = trial.judgements[seed][direction];
    if (judgement.kind == Judgement::Kind::Agrees) continue;
    std::vector<Difference> differences;
    bool isReadable = true;
    for (const Trial::Shift& shift : shifts) {
      Difference each{shift.step, 0, 0, 0};
      for (std::size_t output = 0; output < trial.outputs.size(); ++output) {
        if (trial.seeds[seed][output] == 0) continue;
        isReadable = isReadable && !trial.readings[output].empty();
        for (const auto& [index, factor] : trial.readings[output]) {
          const double weight = trial.seeds[seed][output] * factor;
          each.above += weight * (shift.above[index] - trial.numbers[index]);
          each.below += weight * (shift.below[index] - trial.numbers[index]);
          each.rounding += trial.precision.epsilon * std::abs(weight) *
                           std::max(std::abs(shift.above[index]), std::abs(shift.below[index]));
        }
      }
      if (std::isfinite(each.above + each.below)) differences.push_back(each);
    }
    if (!isReadable) continue;
    // One step cannot refute anything, so nothing need be excused.
    judgement =
        gradcheck::judge(trial.claims[seed][direction], differences, trial.precision,
                         shifts.size() > 1 ? negligibleFor(trial, seed, direction) : Negligible());
  }
}

void Meter::judge(std::vector<Trial>& trials, const HeldCuts& held) {
  std::vector<Wanted> open;
  for (Trial& trial : trials) {
    trial.judgements.assign(trial.claims.size(), std::vector<Judgement>(trial.directions.size()));
    if (trial.claims.empty()) continue;
    if (!std::exchange(trial.hasReadings, true)) readOutputs(trial);
    for (std::size_t i = 0; i < trial.directions.size(); ++i) open.push_back({&trial, i});
  }
  for (const bool isFirst : {true, false}) {
    const auto shiftsOf = [&](const Wanted& each) -> auto& {
      return isFirst ? each.trial->firstShifts : each.trial->allShifts;
    };
    std::vector<Wanted> missing;
    std::copy_if(open.begin(), open.end(), std::back_inserter(missing),
                 [&](const Wanted& each) { return !shiftsOf(each).contains(each.direction); });
    measure(missing, isFirst, held);
    std::erase_if(open, [&](const Wanted& each) {
      judgeDirection(*each.trial, each.direction, shiftsOf(each).at(each.direction));
      const auto& rows = each.trial->judgements;
      return std::all_of(rows.begin(), rows.end(), [&](const auto& row) {
        return row[each.direction].kind == Judgement::Kind::Agrees;
      });
    });
  }
}

bool Meter::confirm(Trial& trial, Route route, const HeldCuts& held) {
  constexpr std::size_t needed = 2;
  std::vector<Values> inputs;
  for (const double reach : {0.03, 0.01, 0.003, 0.001}) {
    Values& near = inputs.emplace_back(trial.inputs);
    for (std::size_t space = 0; space < trial.zeroInputs.size(); ++space) {
      Value zero = trial.zeroInputs[space];
      std::set<std::string> varied;
      for (const Leaf& leaf : leavesOf(zero)) varied.insert(leaf.path);
      const std::vector<Leaf> leaves = leavesOf(near[session_.signature().wrt[space]]);
      const bool isByName = std::any_of(leaves.begin(), leaves.end(), [&](const Leaf& leaf) {
        return varied.contains(leaf.path);
      });
      for (const auto& [path, access, value] : leaves) {
        if (isByName && !varied.contains(path)) continue;
        const double shift = reach * random_.sign() * random_.between(0.3, 1);
        value->number =
            roundedFor(*value->shape, value->number == 0 ? shift : value->number * (1 + shift));
      }
    }
  }
  std::vector<Trial> neighbours;
  for (std::optional<Trial>& each : prepare(std::move(inputs))) {
    if (!each || each->outputs.size() != trial.outputs.size()) continue;
    std::erase_if(each->directions, [&](const Coordinate& own) {
      return std::none_of(trial.directions.begin(), trial.directions.end(), [&](const auto& other) {
        return other.space == own.space && other.leaf == own.leaf;
      });
    });
    each->seeds = trial.seeds;
    neighbours.push_back(std::move(*each));
  }
  claim(neighbours, route, held);
  judge(neighbours, held);
  for (std::size_t seed = 0; seed < trial.judgements.size(); ++seed) {
    for (std::size_t i = 0; i < trial.directions.size(); ++i) {
      const auto gapIn = [&](const Trial& each) {
        const bool differs =
            !each.judgements.empty() && each.judgements[seed][i].kind == Judgement::Kind::Differs;
        return differs ? each.claims[seed][i] - each.judgements[seed][i].estimate : 0;
      };
      const auto alike =
          std::count_if(neighbours.begin(), neighbours.end(), [&](const Trial& each) {
            const double ratio = gapIn(each) / gapIn(trial);
            return ratio > 0.5 && ratio < 2;
          });
      if (gapIn(trial) != 0 && std::cmp_less(alike, needed))
        trial.judgements[seed][i].kind = Judgement::Kind::Unclear;
    }
  }
  return trial.has(Judgement::Kind::Differs);
}

}  // namespace wrtcheck::gradcheck
