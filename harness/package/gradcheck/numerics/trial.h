#pragma once

#include <map>
#include <optional>
#include <set>

#include "harness/package/gradcheck/numerics/differences.h"
#include "harness/package/gradcheck/numerics/sampler.h"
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

// What has kept inputs from being used.
struct Rejections {
  std::size_t traps = 0;
  std::size_t timeouts = 0;
  std::size_t notFinite = 0;
  std::size_t empty = 0;  // There is nothing to differentiate, as when all is nil.
};

// Makes trials of one probe and measures them, many at a time.
class Bench {
 public:
  // `customMoves` are the names of the types that implement `move(by:)` themselves.
  Bench(Session session, const std::set<std::string>& customMoves, Random& random)
      : session_(std::move(session)), customMoves_(customMoves), random_(random) {}

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] const Rejections& rejections() const { return rejections_; }
  // False once two calls with one input have had different results.
  [[nodiscard]] bool isDeterministic() const { return isDeterministic_; }

  // None for an input at which the function has no finite value.
  [[nodiscard]] std::vector<std::optional<Trial>> prepare(std::vector<Values> inputs);
  // Several seeds other than 1, and then the first again, for the same pullback.
  void chooseSeeds(Trial& trial);
  void claim(std::vector<Trial>& trials, Route route, const HeldCuts& held);
  void judge(std::vector<Trial>& trials, const HeldCuts& held);
  // Whether the disagreements of `trial` also show at inputs close by, as those from a kink or
  // from rounding do not. Those that do not are made unclear.
  bool confirm(Trial& trial, Route route, const HeldCuts& held);
  // The name of a type in `shape` that implements `move(by:)` itself.
  [[nodiscard]] std::optional<std::string> customMoveIn(const Shape& shape) const;

 private:
  struct Wanted {
    Trial* trial;
    std::size_t direction;
  };

  void settle(std::vector<Values>& inputs);
  void locate(Trial& trial) const;
  void readOutputs(Trial& trial);
  void measure(const std::vector<Wanted>& wanted, bool isFirst, const HeldCuts& held);
  void judgeDirection(Trial& trial, std::size_t direction,
                      const std::vector<Trial::Shift>& shifts) const;
  void learnUsualSizes(const std::vector<Trial>& trials);
  [[nodiscard]] Negligible negligibleFor(const Trial& trial, std::size_t seed,
                                         std::size_t direction) const;
  void compareRuns(const Trial& trial, const Evaluation& again);

  Session session_;
  const std::set<std::string>& customMoves_;
  Random& random_;
  Rejections rejections_;
  bool isDeterministic_ = true;
  // Medians over the first trials.
  std::optional<double> usualSensitivity_;
  std::map<std::string, double> usualPartials_;
};

}  // namespace wrtcheck::gradcheck
