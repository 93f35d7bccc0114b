#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <vector>

#include "generators/choices/choices.h"
#include "generators/signature/grammar/policy.h"
#include "generators/signature/grammar/support.h"

namespace wrtcheck::generators {

// What every production of the grammar works with while one case is drawn.
//
// C++ leaves the order of function arguments and operands open, so no expression may draw twice,
// except through braces, `&&`, `||` and `?:`.
class Context {
 public:
  Context(Choices& choices, const Policy& weights) : policy(weights), choices_(choices) {}

  // Switches a feature off for the rest of the case.
  void avoid(Feature feature) { avoided_.insert(feature); }
  [[nodiscard]] bool allows(std::optional<Feature> feature) const {
    return !feature || !(policy.disabled.contains(*feature) || avoided_.contains(*feature));
  }

  [[nodiscard]] bool chance(const Odds& odds);
  // A position in `weights`, or 0 if all are zero.
  [[nodiscard]] std::size_t weighted(const std::vector<Weight>& weights);

  // One of the options that pass `fits`, or else the menu's first.
  template <class Option, class Test>
  [[nodiscard]] Option pick(const Menu<Option>& menu, const Test& fits) {
    std::vector<Weight> weights;
    weights.reserve(menu.size());
    for (const auto& each : menu) {
      weights.push_back(allows(each.feature) && fits(each.option) ? each.weight : 0);
    }
    return menu.at(weighted(weights)).option;
  }
  template <class Option>
  [[nodiscard]] Option pick(const Menu<Option>& menu) {
    return pick(menu, [](const Option&) { return true; });
  }

  // A number below `count`, each as likely as the others.
  [[nodiscard]] std::size_t below(std::size_t count) {
    return weighted(std::vector<Weight>(count, 1));
  }

  const Policy& policy;
  Support support;

 private:
  std::set<Feature> avoided_;
  Choices& choices_;
};

}  // namespace wrtcheck::generators
