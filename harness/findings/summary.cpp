#include "harness/findings/summary.h"

namespace wrtcheck::harness {

void Counts::add(const Counts& other) {
  agreed += other.agreed;
  items += other.items;
  disagreed += other.disagreed;
  inconclusive += other.inconclusive;
  skipped += other.skipped;
}

void Tally::add(const Tally& other) {
  cases += other.cases;
  for (const auto& [label, byCheck] : other.counts) {
    for (const auto& [check, more] : byCheck) counts[label][check].add(more);
  }
  for (const auto& [rule, more] : other.rules) {
    rules[rule].passed += more.passed;
    rules[rule].broken += more.broken;
  }
  for (const auto& [feature, count] : other.features) features[feature] += count;
  for (const auto& [feature, more] : other.pairs) pairs[feature].insert(more.begin(), more.end());
  for (const auto& [reason, more] : other.doubts) doubts[reason] += more;
}

std::vector<std::string> labelsUnderTest(const Setup& setup) {
  return setup.toolchains.empty() ? std::vector{std::string(referenceLabel)} : setup.toolchains;
}

Counts countsOf(const Tally& tally, const std::string& label, checks::Check check) {
  const auto byCheck = tally.counts.find(label);
  if (byCheck == tally.counts.end()) return {};
  const auto counts = byCheck->second.find(check);
  return counts == byCheck->second.end() ? Counts{} : counts->second;
}

}  // namespace wrtcheck::harness
