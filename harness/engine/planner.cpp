#include "harness/engine/planner.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace wrtcheck::harness {
namespace {

// Cases of similar risk go together, in classes that are a factor of four wide.
int classOf(double risk) { return static_cast<int>(std::floor(std::log2(risk) / 2)); }

}  // namespace

Planner::Record Planner::recordOf(Trait trait) const {
  const auto found = records_.find(trait);
  return found == records_.end() ? Record{} : found->second;
}

// The rate of its worst trait, or a floor for the stops that no trait foretells.
double Planner::riskOf(const Member& member) const {
  constexpr double benefitOfDoubt = 4;  // Imagined cases without a stop.
  constexpr double unforetold = 0.2;
  double risk = (unforetold * overall_.stops + 1) / (overall_.cases + costs_.casesPerStop);
  for (const Trait trait : member.traits) {
    const Record record = recordOf(trait);
    if (record.stops == 0) continue;
    // A trait that only keeps company with stops has about the overall rate.
    const double expected = 2 * record.cases * overall_.stops / overall_.cases;
    risk = std::max(risk, (record.stops - std::min(expected, record.cases / 4)) /
                              (record.cases + benefitOfDoubt));
  }
  for (const Trait hazard : member.hazards) {
    const Record record = recordOf(hazard);
    risk = std::max(risk, (record.stops + 1) / (record.cases + 1));
  }
  return risk;
}

std::vector<Group> Planner::plan(const std::vector<Member>& members, const Group& group) const {
  std::vector<std::tuple<int, std::size_t, std::size_t, double>> order;
  {
    const std::scoped_lock lock(mutex_);
    for (const std::size_t position : group) {
      const double risk = riskOf(members[position]);
      order.emplace_back(classOf(risk), members[position].affinity, position, risk);
    }
  }
  std::ranges::sort(order);

  // A batch is full when the work that its stops will waste outweighs one more start-up.
  std::vector<Group> groups;
  double stops = 0;
  for (const auto& [riskClass, affinity, position, risk] : order) {
    stops += risk;
    const std::size_t size = groups.empty() ? costs_.largestBatch : groups.back().size();
    if (size == costs_.largestBatch || stops * static_cast<double>(size) > costs_.startUp) {
      groups.emplace_back();
      stops = risk;
    }
    groups.back().push_back(position);
  }
  return groups;
}

bool Planner::isSpent(const Member& member) const {
  const std::scoped_lock lock(mutex_);
  const auto mostlyStops = [&](Trait trait, double imagined, double fewest) {
    const Record record = recordOf(trait);
    return record.cases + imagined >= fewest && 2 * record.stops + imagined > record.cases;
  };
  constexpr double fewestOfHazard = 2;
  constexpr double fewestOfTrait = 8;
  for (const Trait hazard : member.hazards) {
    if (mostlyStops(hazard, costs_.trustInHazards, fewestOfHazard)) return true;
  }
  // If much of everything stops it, no trait is to blame.
  return 4 * overall_.stops <= overall_.cases &&
         std::ranges::any_of(member.traits,
                             [&](Trait trait) { return mostlyStops(trait, 0, fewestOfTrait); });
}

void Planner::record(const Member& member, bool stopped) {
  const auto count = [&](Record& record) {
    record.cases += 1;
    record.stops += stopped ? 1 : 0;
  };
  const std::scoped_lock lock(mutex_);
  for (const Trait hazard : member.hazards) count(records_[hazard]);
  if (stopped && !member.hazards.empty()) return;
  count(overall_);
  for (const Trait trait : member.traits) count(records_[trait]);
}

}  // namespace wrtcheck::harness
