#include "harness/findings/merge.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "harness/findings/fingerprint.h"
#include "harness/findings/formats.h"
#include "harness/io/files.h"

namespace wrtcheck::harness {
namespace {

using Members = std::vector<const ReportedFinding*>;

void requireDisjoint(const NamedResults& left, const NamedResults& right) {
  for (const Part& one : partsOf(left.results.summary)) {
    for (const Part& other : partsOf(right.results.summary)) {
      if (!areOneSeries(one.setup, other.setup)) continue;
      const bool sameCount = one.setup.shard.count == other.setup.shard.count;
      if (sameCount && one.setup.shard != other.setup.shard) continue;
      throw InputError(
          fmt::format("{} has {}, and {} has {}: {}", left.name, describe(one.setup), right.name,
                      describe(other.setup),
                      sameCount ? "its cases would count twice" : "they are not of one division"));
    }
  }
}

// Sums of floating-point numbers depend on their order.
void sortWithoutCopies(std::vector<NamedResults>& campaigns) {
  std::map<std::string, NamedResults> byContent;
  for (NamedResults& each : campaigns) {
    std::string content = summaryJson(each.results.summary, each.results.findings, {});
    byContent.try_emplace(std::move(content), std::move(each));
  }
  campaigns.clear();
  for (auto& entry : byContent) campaigns.push_back(std::move(entry.second));
}

template <class Value>
void addMissing(std::vector<Value>& all, const std::vector<Value>& more) {
  for (const Value& each : more) {
    if (std::ranges::count(all, each) == 0) all.push_back(each);
  }
}

Summary mergeSummaries(const std::vector<NamedResults>& campaigns) {
  Summary merged{{.seed = campaigns.front().results.summary.setup.seed}};
  std::uint64_t missing = 0;
  for (const NamedResults& campaign : campaigns) {
    const Summary& each = campaign.results.summary;
    addMissing(merged.setup.checks, each.setup.checks);
    addMissing(merged.setup.toolchains, each.setup.toolchains);
    merged.tally.add(each.tally);
    merged.cpuSeconds += each.cpuSeconds;
    merged.ownCpuSeconds += each.ownCpuSeconds;
    merged.batchCpuSeconds += each.batchCpuSeconds;
    merged.unsettled += each.unsettled;
    if (merged.setup.baseline.empty()) merged.setup.baseline = each.setup.baseline;
    merged.seconds = std::max(merged.seconds, each.seconds);
    merged.peakBytes = std::max(merged.peakBytes, each.peakBytes);
    for (const Part& part : partsOf(each)) merged.parts.push_back(part);
    missing += each.expectedParts - std::min<std::uint64_t>(each.expectedParts, each.parts.size());
    for (const auto& [id, seconds] : each.foundAfter) {
      double& first = merged.foundAfter.try_emplace(id, seconds).first->second;
      first = std::min(first, seconds);
    }
  }
  if (missing > 0) merged.expectedParts = merged.parts.size() + missing;
  std::ranges::sort(merged.setup.checks);
  std::ranges::sort(merged.setup.toolchains);
  std::ranges::stable_sort(merged.setup.toolchains, isEarlier);
  std::ranges::stable_sort(merged.parts, {}, [](const Part& part) {
    return std::tie(part.setup.seed, part.setup.toolchains, part.setup.shard.index);
  });
  return merged;
}

bool overlap(const ReportedFinding* left, const ReportedFinding* right) {
  if (answersTo(left->finding, right->finding.id) || answersTo(right->finding, left->finding.id))
    return true;
  // The known list has told them apart.
  if (left->known && right->known) return false;
  return std::ranges::any_of(left->finding.fingerprints, [&](const std::string& each) {
    return right->finding.fingerprints.contains(each);
  });
}

// The first of each group gives it its id: a known one, or else the plainest.
std::vector<Members> groupByBug(Members all) {
  std::ranges::stable_sort(all, {}, [](const ReportedFinding* each) {
    return std::tuple(!each->known, featuresIn(plainestVariant(each->finding).fingerprint).size(),
                      each->finding.id);
  });
  std::vector<std::size_t> leaders(all.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto join = [&](std::size_t i, std::size_t j) {
    const std::size_t first = std::min(leaders[i], leaders[j]);
    const std::size_t second = std::max(leaders[i], leaders[j]);
    if (first != second) std::ranges::replace(leaders, second, first);
  };
  for (std::size_t i = 0; i < all.size(); ++i) {
    // A program with the features of two bugs does not make them one.
    bool explained = false;
    for (std::size_t j = 0; j < i; ++j) {
      if (overlap(all[j], all[i]) ||
          (!explained && (explained = !all[i]->known && !all[j]->known &&
                                      areOneBug(all[j]->finding, all[i]->finding))))
        join(i, j);
    }
  }
  std::vector<Members> groups(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) groups[leaders[i]].push_back(all[i]);
  std::erase(groups, Members{});
  return groups;
}

ReportedFinding unite(const Members& members) {
  ReportedFinding united = *members.front();
  Finding& finding = united.finding;
  finding.count = 0;
  finding.variants.clear();
  finding.versions.clear();
  std::vector<const Variant*> variants;
  for (const ReportedFinding* member : members) {
    const Finding& each = member->finding;
    // Such as a known bug that is back on one of the toolchains.
    united.known &= member->known;
    finding.count += each.count;
    finding.fingerprints.insert(each.fingerprints.begin(), each.fingerprints.end());
    finding.aliases.insert(each.aliases.begin(), each.aliases.end());
    finding.aliases.insert(each.id);
    addMissing(finding.healedBy, each.healedBy);
    finding.signatureScheme = std::min(finding.signatureScheme, each.signatureScheme);
    for (const Variant& variant : each.variants) variants.push_back(&variant);
  }
  finding.aliases.erase(finding.id);
  std::ranges::stable_sort(
      variants, {}, [](const Variant* each) { return std::pair(!each->reduced, sizeOf(*each)); });
  for (const Variant* variant : variants) {
    if (!finding.variants.empty() && !addsAnything(*variant, finding)) continue;
    finding.variants.push_back(*variant);
    finding.versions[variant->version] = true;
  }
  for (const ReportedFinding* member : members) {
    for (const auto& [label, present] : member->finding.versions)
      finding.versions[label] |= present;
  }
  return united;
}

void dropAliases(std::map<std::string, double>& foundAfter, const Finding& finding) {
  for (const std::string& alias : finding.aliases) {
    if (const auto entry = foundAfter.extract(alias)) {
      double& first = foundAfter.try_emplace(finding.id, entry.mapped()).first->second;
      first = std::min(first, entry.mapped());
    }
  }
}

}  // namespace

Results merge(std::vector<NamedResults> campaigns) {
  if (campaigns.empty()) throw InputError("there is no campaign to merge");
  sortWithoutCopies(campaigns);
  Members all;
  for (auto each = campaigns.begin(); each != campaigns.end(); ++each) {
    for (auto earlier = campaigns.begin(); earlier != each; ++earlier)
      requireDisjoint(*earlier, *each);
    if (each->results.summary.setup.toolchains.empty() !=
        campaigns.front().results.summary.setup.toolchains.empty()) {
      throw InputError(fmt::format("only one of {} and {} has tested a toolchain",
                                   campaigns.front().name, each->name));
    }
    for (const ReportedFinding& finding : each->results.findings) all.push_back(&finding);
  }
  Results merged{mergeSummaries(campaigns), {}};
  merged.summary.tally.hits.clear();
  for (const auto& [name, results] : campaigns) {
    for (const swift::BlockCoverage& each : results.coverage) addCoverage(merged.coverage, each);
    merged.corpus.insert(results.corpus.begin(), results.corpus.end());
  }
  for (const Members& members : groupByBug(all)) {
    const Finding& finding = merged.findings.emplace_back(unite(members)).finding;
    merged.summary.tally.hits[finding.id] = finding.count;
    dropAliases(merged.summary.foundAfter, finding);
  }
  std::ranges::sort(merged.findings, {}, [](const ReportedFinding& each) {
    return std::tie(each.known, each.finding.id);
  });
  return merged;
}

}  // namespace wrtcheck::harness
