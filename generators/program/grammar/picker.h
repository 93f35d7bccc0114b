#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "generators/program/grammar/policy.h"
#include "model/program/feature_of.h"

namespace wrtcheck::generators::programs {

using namespace program;

template <class Result>
struct Production {
  Weight weight;
  Feature feature;
  std::function<std::optional<Result>()> make;  // None if it does not apply here.
};

[[nodiscard]] constexpr Weight onlyIf(bool condition, Weight weight) {
  return condition ? weight : 0;
}

// Random choices among what the features allow.
//
// C++ leaves the order of function arguments and operands open, so no expression may draw twice,
// except through braces, `&&`, `||` and `?:`.
class Picker {
 public:
  Picker(Choices& choices, const Features& allowed, int productions)
      : choices_(choices), allowed_(allowed), productionsLeft_(productions) {}

  [[nodiscard]] bool allows(Feature feature) const { return allowed_.has(feature); }
  std::size_t position(const std::vector<Weight>& weights) { return weighted(choices_, weights); }
  bool chance(Percent percent, Feature feature = Feature::None) {
    return allows(feature) && position({100 - percent, percent}) == 1;
  }
  std::size_t below(std::size_t count) { return position(std::vector<Weight>(count, 1)); }
  std::size_t within(Range range) { return range.least + below(range.most - range.least + 1); }

  template <class Item>
  const Item& oneOf(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  template <class Item>
  void insertAnywhere(std::vector<Item>& items, Item item) {
    const auto offset = static_cast<std::ptrdiff_t>(below(items.size() + 1));
    items.insert(items.begin() + offset, std::move(item));
  }

  // The first value, or with these odds one of the others whose feature is allowed.
  template <class Value>
  Value vary(Percent percent, std::vector<Value> values) {
    const Value plainest = values.front();
    values.erase(values.begin());
    std::erase_if(values, [&](const Value& each) { return !allows(featureOf(each)); });
    return !values.empty() && chance(percent) ? oneOf(values) : plainest;
  }

  // Tries productions until one applies. Throws Invalid once the budget of them is spent.
  template <class Result>
  std::optional<Result> attempt(const std::vector<Production<Result>>& productions) {
    require(--productionsLeft_ >= 0, "it is too large");
    std::vector<Weight> weights;
    weights.reserve(productions.size());
    for (const Production<Result>& each : productions) {
      weights.push_back(onlyIf(allows(each.feature), each.weight));
    }
    for (std::size_t i = position(weights); weights[i] != 0; i = position(weights)) {
      if (std::optional<Result> made = productions[i].make()) return made;
      weights[i] = 0;
    }
    return std::nullopt;
  }

  template <class Result>
  Result choose(const std::vector<Production<Result>>& productions) {
    std::optional<Result> made = attempt(productions);
    if (!made) throw Invalid("no production applies");
    return *std::move(made);
  }

 private:
  Choices& choices_;
  Features allowed_;
  int productionsLeft_;
};

}  // namespace wrtcheck::generators::programs
