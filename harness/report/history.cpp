#include "harness/report/history.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "harness/report/text.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

std::string stateOf(const Replayed& finding, const std::vector<std::string>& labels) {
  const Finding& stored = finding.stored;
  std::string answers;
  std::string latest;
  for (const std::string& label : labels) {
    if (!finding.versions.contains(label)) continue;
    answers += finding.versions.at(label) ? 'y' : 'n';
    latest = versionOf(label);
  }
  if (answers.empty()) return finding.isNew ? "fails in another way" : "not checked";
  const bool wasThere =
      swift::mentions(answers, "yn") ||
      std::any_of(stored.versions.begin(), stored.versions.end(), [&](const auto& entry) {
        return entry.second && !isEarlier(latest, entry.first);
      });
  if (answers.back() == 'y') {
    const bool wasGone =
        swift::mentions(answers, "yn") ||
        (!isExpectedOn(stored, latest) && (wasThere || stored.status == Finding::Status::Fixed));
    return wasGone ? "back again" : "still there";
  }
  if (!wasThere) return "not there yet";
  const std::vector<Variant>& variants = stored.variants;
  const auto isCrash = [](const Variant& variant) { return variant.kind == checks::Kind::Crash; };
  const bool mayBeSilent = stored.status != Finding::Status::Fixed &&
                           std::all_of(variants.begin(), variants.end(), isCrash) &&
                           std::any_of(variants.begin(), variants.end(), needsAssertions);
  return mayBeSilent ? "fixed, or needs assertions" : "fixed";
}

std::string statusOf(const Finding& finding) {
  std::string status(name(finding.status));
  if (finding.fixedIn) status += " in " + *finding.fixedIn;
  return finding.imported ? status + ", imported" : status;
}

}  // namespace

std::string describeHistory(const std::vector<Replayed>& findings,
                            const std::vector<std::string>& labels) {
  if (findings.empty()) return {};
  Table table{{"finding"}};
  table.front().insert(table.front().end(), labels.begin(), labels.end());
  if (labels.size() > 1) table.front().emplace_back("first in");
  table.front().insert(table.front().end(), {"now", "on record"});
  std::map<std::string, std::size_t> tally;
  for (const Replayed& each : findings) {
    std::vector<std::string>& row = table.emplace_back(std::vector{each.stored.id});
    std::string first = "-";
    for (const std::string& label : labels) {
      const auto found = each.versions.find(label);
      row.emplace_back(found == each.versions.end() ? "?" : found->second ? "yes" : "no");
      if (row.back() == "yes" && first == "-") first = label;
    }
    if (labels.size() > 1) row.push_back(first);
    ++tally[row.emplace_back(stateOf(each, labels))];
    row.push_back(statusOf(each.stored));
    row.emplace_back(each.isNew ? "new" : "");
    row.push_back(each.stored.upstream.value_or(""));
  }
  std::vector<std::string> totals;
  totals.reserve(tally.size());
  for (const auto& [state, count] : tally) totals.push_back(fmt::format("{} {}", count, state));
  return fmt::format("\nWhich versions have each finding\n{}\n{}.\n", layOut(table),
                     fmt::join(totals, "; "));
}

}  // namespace wrtcheck::harness
