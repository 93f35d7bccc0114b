#include "harness/package/gradcheck/numerics/trial.h"

#include <algorithm>
#include <cmath>

namespace wrtcheck::gradcheck {

bool Trial::has(Judgement::Kind kind) const {
  return std::any_of(judgements.begin(), judgements.end(), [&](const auto& row) {
    return std::any_of(row.begin(), row.end(), [&](const auto& each) { return each.kind == kind; });
  });
}

double Trial::sensitivity(std::size_t seed) const {
  double largest = 0;
  for (std::size_t i = 0; i < directions.size(); ++i) {
    if (std::isfinite(claims[seed][i]))
      largest = std::max(largest, std::abs(claims[seed][i]) * directions[i].size);
  }
  return largest;
}

Values Trial::seedValues(std::size_t seed) const {
  return tangentsWith(zeroResults, outputs, seeds[seed]);
}

Vector numbersAt(const std::vector<Coordinate>& coordinates, Values tangents) {
  std::vector<std::map<std::string, double>> byPath(tangents.size());
  for (std::size_t i = 0; i < tangents.size(); ++i) {
    for (const Leaf& leaf : leavesOf(tangents[i])) byPath[i].emplace(leaf.path, leaf.value->number);
  }
  Vector numbers;
  numbers.reserve(coordinates.size());
  for (const Coordinate& each : coordinates) numbers.push_back(byPath[each.space][each.path]);
  return numbers;
}

Values tangentsWith(Values zeros, const std::vector<Coordinate>& coordinates,
                    const Vector& numbers) {
  std::vector<std::vector<Leaf>> leaves;
  for (Value& zero : zeros) leaves.push_back(leavesOf(zero));
  for (std::size_t i = 0; i < coordinates.size(); ++i)
    leaves[coordinates[i].space][coordinates[i].leaf].value->number = numbers[i];
  return zeros;
}

}  // namespace wrtcheck::gradcheck
