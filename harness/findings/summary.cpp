#include "harness/findings/summary.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace wrtcheck::harness {
namespace {

std::string allInconclusive(checks::Check check, const std::string& label) {
  return fmt::format("Every case of {} was inconclusive on {}.", name(check), label);
}

std::string unsettledFailures(const Summary& summary) {
  return fmt::format("Time ran out on {} failures that may be new. A resumed run takes them up.",
                     summary.unsettled);
}

}  // namespace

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
  for (const auto& [id, more] : other.hits) hits[id] += more;
  for (const auto& [title, more] : other.fixes) fixes[title] += more;
  cured += other.cured;
  mutants += other.mutants;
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

std::uint64_t hitsOf(const Tally& tally, const std::string& id) {
  const auto found = tally.hits.find(id);
  return found == tally.hits.end() ? 1 : std::max<std::uint64_t>(found->second, 1);
}

bool hasFinding(const Results& results, const std::string& id) {
  return std::ranges::any_of(
      results.findings, [&](const ReportedFinding& each) { return answersTo(each.finding, id); });
}

std::optional<std::string> untested(const Summary& summary, const Tally& before) {
  for (const std::string& label : labelsUnderTest(summary.setup)) {
    const auto concluded = [&](checks::Check check) {
      return countsOf(summary.tally, label, check).conclusive() >
             countsOf(before, label, check).conclusive();
    };
    if (std::ranges::none_of(summary.setup.checks, concluded)) return label;
  }
  return std::nullopt;
}

std::optional<std::string> reasonForDistrust(const Summary& summary) {
  constexpr std::uint64_t beyondBadLuck = 20;
  for (const checks::Check check : summary.setup.checks) {
    for (const std::string& label : labelsUnderTest(summary.setup)) {
      const Counts counts = countsOf(summary.tally, label, check);
      if (counts.conclusive() == 0 && counts.inconclusive >= beyondBadLuck)
        return allInconclusive(check, label);
    }
  }
  if (summary.unsettled > 0) return unsettledFailures(summary);
  return std::nullopt;
}

std::vector<Part> partsOf(const Summary& summary) {
  if (!summary.parts.empty()) return summary.parts;
  return {{summary.setup, summary.tally.cases, !untested(summary)}};
}

bool areOneSeries(const Setup& left, const Setup& right) {
  const auto key = [](const Setup& each) {
    return std::tie(each.seed, each.toolchains, each.checks, each.corpus, each.requiredFeatures,
                    each.excludedFeatures, each.baseline, each.frontendFlags);
  };
  return key(left) == key(right) &&
         (left.builds == right.builds || left.builds.empty() || right.builds.empty());
}

std::string describe(const Setup& setup) {
  return fmt::format("shard {}/{} of seed {} on {}", setup.shard.index, setup.shard.count,
                     setup.seed, fmt::join(labelsUnderTest(setup), ", "));
}

std::vector<std::string> gapsIn(const Summary& summary) {
  std::vector<std::string> gaps;
  const std::optional<std::string> idle = untested(summary);
  if (idle) gaps.push_back(fmt::format("Nothing was checked on {}.", *idle));
  for (const std::string& label : labelsUnderTest(summary.setup)) {
    for (const checks::Check check : summary.setup.checks) {
      const Counts counts = countsOf(summary.tally, label, check);
      if (label != idle && counts.inconclusive > 0 && counts.conclusive() == 0)
        gaps.push_back(allInconclusive(check, label));
    }
  }
  if (summary.unsettled > 0) gaps.push_back(unsettledFailures(summary));
  if (summary.parts.size() < summary.expectedParts) {
    gaps.push_back(fmt::format("Only {} of {} campaigns are here.", summary.parts.size(),
                               summary.expectedParts));
  }
  constexpr std::size_t mostNamed = 50;
  for (auto part = summary.parts.begin(); part != summary.parts.end(); ++part) {
    if (!part->checked)
      gaps.push_back(fmt::format("Nothing was checked in {}.", describe(part->setup)));
    const auto isSibling = [&](const Part& each) { return areOneSeries(each.setup, part->setup); };
    if (std::any_of(summary.parts.begin(), part, isSibling)) continue;
    Setup wanted = part->setup;
    for (std::uint64_t i = 0; i < wanted.shard.count && gaps.size() < mostNamed; ++i) {
      wanted.shard.index = i;
      const auto isWanted = [&](const Part& each) {
        return isSibling(each) && each.setup.shard == wanted.shard;
      };
      const auto looksLikeIt = [&](const Part& each) {
        return describe(each.setup) == describe(wanted);
      };
      if (std::ranges::any_of(summary.parts, isWanted)) continue;
      gaps.push_back(fmt::format("Missing: {}.{}", describe(wanted),
                                 std::ranges::any_of(summary.parts, looksLikeIt)
                                     ? " The one that is here has other checks, features or builds."
                                     : ""));
    }
  }
  return gaps;
}

std::size_t countNew(const std::vector<ReportedFinding>& findings) {
  return static_cast<std::size_t>(std::ranges::count(findings, false, &ReportedFinding::known));
}

}  // namespace wrtcheck::harness
