#include "harness/findings/likeness.h"

#include <algorithm>
#include <map>

namespace wrtcheck::harness {
namespace {

constexpr std::size_t mostNamed = 3;
constexpr double leastLikeness = 0.4;

// The part of all their features that both have.
double likeness(const Variant& left, const Variant& right) {
  if (!left.reduced || !right.reduced) return 0;
  const auto common = static_cast<double>(std::ranges::count_if(
      left.features, [&](const std::string& each) { return right.features.contains(each); }));
  const double all = static_cast<double>(left.features.size() + right.features.size()) - common;
  return all > 0 ? common / all : 0;
}

}  // namespace

std::vector<std::string> mostAlike(const Finding& finding, const std::vector<Finding>& known) {
  std::multimap<double, std::string, std::greater<>> ranked;
  for (const Finding& entry : known) {
    double best = 0;
    for (const Variant& theirs : entry.variants) {
      for (const Variant& own : finding.variants) best = std::max(best, likeness(own, theirs));
    }
    if (best > leastLikeness) ranked.emplace(best, entry.id);
  }
  std::vector<std::string> ids;
  for (const auto& entry : ranked) {
    if (ids.size() < mostNamed) ids.push_back(entry.second);
  }
  return ids;
}

}  // namespace wrtcheck::harness
