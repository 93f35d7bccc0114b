#pragma once

#include <map>
#include <optional>

#include "harness/package/gradcheck/numerics/differences.h"
#include "harness/package/gradcheck/numerics/session.h"

namespace wrtcheck::gradcheck {

// One number of the tangent of a wrt input, or of a result.
struct Coordinate {
  std::size_t space;  // Which input or result.
  std::size_t leaf;
  std::string path;
  std::string access;
  std::optional<double> position{};  // The value's own number at that path.
  double size = 1;
};

using Vector = std::vector<double>;

// A function at one input, a derivative there, and what differences say of it.
struct Trial {
  // The numbers of the results, a step to either side.
  struct Shift {
    double step;
    Vector above;
    Vector below;
  };

  Values inputs;
  Values results{};
  Vector numbers{};  // Of the results.
  std::vector<std::size_t> cuts{};
  Precision precision = doublePrecision;
  Values zeroInputs{};  // Tangents.
  Values zeroResults{};
  std::vector<Coordinate> directions{};
  std::vector<Coordinate> outputs{};
  // For each output, its change as a combination of the changes of `numbers`.
  std::vector<std::map<std::size_t, double>> readings{};
  bool hasReadings = false;  // Those of a custom tangent are measured when they are needed.

  std::vector<Vector> seeds{};        // A weight for each output.
  Outcome outcome = Outcome::NotRun;  // Of the derivative.
  Vector derivativeNumbers{};         // The results, as the derivative returns them.
  std::vector<Vector> claims{};       // For each seed and direction.
  std::vector<std::vector<Judgement>> judgements{};

  // By direction. They are kept for the next claim.
  std::map<std::size_t, std::vector<Shift>> firstShifts{};
  std::map<std::size_t, std::vector<Shift>> allShifts{};

  [[nodiscard]] bool has(Judgement::Kind kind) const;
  // The largest change that a claim predicts for a step as large as its input.
  [[nodiscard]] double sensitivity(std::size_t seed) const;
  [[nodiscard]] Values seedValues(std::size_t seed) const;
};

// The numbers of `tangents` at these coordinates. What an empty array or nil leaves out is zero.
[[nodiscard]] Vector numbersAt(const std::vector<Coordinate>& coordinates, Values tangents);
[[nodiscard]] Values tangentsWith(Values zeros, const std::vector<Coordinate>& coordinates,
                                  const Vector& numbers);

}  // namespace wrtcheck::gradcheck
