#pragma once

#include <set>

#include "harness/package/gradcheck/numerics/sampler.h"
#include "harness/package/gradcheck/numerics/trial.h"

namespace wrtcheck::gradcheck {

// What has kept inputs from being used.
struct Rejections {
  std::size_t traps = 0;
  std::size_t timeouts = 0;
  std::size_t notFinite = 0;
  std::size_t empty = 0;  // There is nothing to differentiate, as when all is nil.
};

// Makes trials of one probe and measures them, many at a time.
class Meter {
 public:
  // `customMoves` are the names of the types that implement `move(by:)` themselves.
  Meter(Session session, const std::set<std::string>& customMoves, Random& random)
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
