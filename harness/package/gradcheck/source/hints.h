#pragma once

#include <cmath>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/package/gradcheck/source/outline.h"

namespace wrtcheck::gradcheck {

struct Interval {
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
};
// What the initializers of a type demand of a field, by the type's own name and the field's.
using Invariants = std::map<std::pair<std::string, std::string>, Interval>;

// What the text of some code says about the inputs that it expects.
struct Hints {
  // The constants that each name is compared with, where preconditions and branches are likely.
  std::map<std::string, std::set<double>> bounds{};
  std::set<double> thresholds{};             // All of those.
  std::map<std::string, double> defaults{};  // Of parameters and stored properties.
  std::set<std::size_t> subscripts{};        // Literal indices.
  std::set<std::string> strings{};
  Invariants invariants{};
};

// Follows names from a function to those that it may use. Overloads are not told apart.
class CallGraph {
 public:
  explicit CallGraph(const Outline& outline);

  // These and what they may use, nearest first.
  [[nodiscard]] std::vector<std::size_t> reachableFrom(std::vector<std::size_t> functions) const;
  [[nodiscard]] Hints hintsFor(const std::vector<std::size_t>& functions) const;

 private:
  void addComparisons(const Function& function, Hints& hints) const;

  const Outline& outline_;
  std::multimap<std::string, std::size_t, std::less<>> users_;  // By the name that calls them.
  std::map<std::string, double> constants_;
  Invariants invariants_;
};

}  // namespace wrtcheck::gradcheck
