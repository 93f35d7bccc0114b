#include "harness/report/block_coverage.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace wrtcheck::harness {
namespace {

struct Reach {
  std::uint64_t reached = 0;
  std::uint64_t blocks = 0;

  void add(const Reach& other) {
    reached += other.reached;
    blocks += other.blocks;
  }
  [[nodiscard]] std::string share() const {
    return fmt::format("{:.1f}%", 100 * static_cast<double>(reached) /
                                      static_cast<double>(std::max<std::uint64_t>(blocks, 1)));
  }
};

struct FunctionReach : Reach {
  swift::Area area{};
  std::string name;
};

// Overloads count as one.
std::vector<FunctionReach> reachOfFunctions(const swift::BlockCoverage& coverage) {
  std::map<std::string, Reach> byName;
  for (const auto& [name, first, end] : coverage.map.functions) {
    for (swift::BlockNumber i = first; i < end; ++i)
      byName[name].add({coverage.reachedAfter[i] ? 1U : 0U, 1});
  }
  std::vector<FunctionReach> all;
  all.reserve(byName.size());
  for (const auto& [name, reach] : byName) all.push_back({reach, swift::areaOf(name), name});
  std::ranges::stable_sort(all, std::greater(),
                           [](const Reach& each) { return each.blocks - each.reached; });
  return all;
}

Reach reachOfAreas(const std::vector<FunctionReach>& functions, const auto& test) {
  Reach sum;
  for (const FunctionReach& each : functions) {
    if (test(each.area)) sum.add(each);
  }
  return sum;
}

bool isAnyArea(swift::Area /*area*/) { return true; }

}  // namespace

Table tableOfAreas(const swift::BlockCoverage& coverage) {
  const std::vector<FunctionReach> functions = reachOfFunctions(coverage);
  Table table{{"area", "reached", "blocks", "share"}};
  const auto addRow = [&](std::string_view label, const auto& test) {
    const Reach reach = reachOfAreas(functions, test);
    table.push_back(
        {std::string(label), grouped(reach.reached), grouped(reach.blocks), reach.share()});
  };
  for (int i = 0; i <= static_cast<int>(swift::Area::Other); ++i) {
    const auto area = static_cast<swift::Area>(i);
    addRow(name(area), [&](swift::Area each) { return each == area; });
  }
  addRow("reverse mode", swift::isReverseMode);
  addRow("all", isAnyArea);
  return table;
}

Table tableOfFunctions(const swift::BlockCoverage& coverage) {
  Table table{{"reached", "blocks", "area", "function"}};
  for (const FunctionReach& each : reachOfFunctions(coverage)) {
    if (each.reached == 0) continue;
    table.push_back(
        {grouped(each.reached), grouped(each.blocks), std::string(name(each.area)), each.name});
  }
  return table;
}

Table tableOfNeverEntered(const swift::BlockCoverage& coverage) {
  std::vector<FunctionReach> functions = reachOfFunctions(coverage);
  std::ranges::stable_sort(functions, {}, &FunctionReach::area);
  Table table{{"blocks", "area", "function"}};
  for (const FunctionReach& each : functions) {
    if (each.reached == 0)
      table.push_back({grouped(each.blocks), std::string(name(each.area)), each.name});
  }
  return table;
}

std::string summarize(const swift::BlockCoverage& coverage) {
  const std::vector<FunctionReach> functions = reachOfFunctions(coverage);
  const Reach all = reachOfAreas(functions, isAnyArea);
  const Reach reverse = reachOfAreas(functions, swift::isReverseMode);
  return fmt::format(
      "Swift {} has run {} of {} blocks of differentiation code ({}), and {} of {} in reverse mode "
      "({}).",
      coverage.toolchain, grouped(all.reached), grouped(all.blocks), all.share(),
      grouped(reverse.reached), grouped(reverse.blocks), reverse.share());
}

}  // namespace wrtcheck::harness
