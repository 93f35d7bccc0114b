#pragma once

#include "harness/package/gradcheck/examination.h"

namespace wrtcheck::gradcheck {

struct Correction {
  bool agrees = false;  // After it.
  Culprits culprits{};
  std::set<std::size_t> called{};       // Rules, as functions of the outline.
  std::set<std::size_t> uncorrected{};  // Those of them that could not be checked where they ran.
};

// The experiment that tells a wrong rule from its callers. It runs the derivative of `trial` again,
// checks each call of another hand-written pullback at the very arguments and seed that it gets,
// and makes a wrong one return the numerical derivative instead.
[[nodiscard]] Correction correctRules(const Setting& setting, Meter& meter, const Trial& trial,
                                      Route route, const HeldCuts& held, Random& random);

}  // namespace wrtcheck::gradcheck
