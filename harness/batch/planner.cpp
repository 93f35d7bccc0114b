#include "harness/batch/planner.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace wrtcheck::harness {
namespace {

constexpr std::size_t largestBatch = 2000;

// What starting a compiler on a batch's shared types costs, counted in cases.
double startUpCost(swift::Stage stage) {
  if (stage == swift::Stage::Serialize || stage == swift::Stage::Metadata) return 800;
  return stage == swift::Stage::Typecheck || stage == swift::Stage::PrintAst ? 400 : 60;
}

// Cases of similar risk go together, in classes that are a factor of four wide.
int classOf(double risk) { return static_cast<int>(std::floor(std::log2(risk) / 2)); }

// The type that the fewest other cases use. Cases that are sorted by it bring fewer different
// types into each batch.
Identity rarestType(const Fragment& fragment, const std::map<Identity, std::size_t>& uses) {
  std::pair<std::size_t, Identity> rarest{SIZE_MAX, 0};
  for (const Fragment::Piece& piece : fragment.pieces) {
    if (piece.shared) rarest = std::min(rarest, {uses.at(*piece.shared), *piece.shared});
  }
  return rarest.second;
}

}  // namespace

// The rate of its worst trait, or a floor for crashes that no trait foretells.
double Planner::riskOf(const Fragment& fragment, const History& history) {
  constexpr double benefitOfDoubt = 4;  // Imagined cases without a crash.
  constexpr double unforetold = 0.1;
  double risk = (unforetold * history.overall.crashes + 1) / (history.overall.cases + 300);
  for (const Trait trait : fragment.traits) {
    const auto found = history.traits.find(trait);
    if (found == history.traits.end()) continue;
    const Record& record = found->second;
    // A trait that only keeps company with crashes has about the overall rate.
    const double expected = 2 * record.cases * history.overall.crashes / history.overall.cases;
    risk = std::max(risk, (record.crashes - std::min(expected, record.cases / 4)) /
                              (record.cases + benefitOfDoubt));
  }
  return risk;
}

std::vector<Planner::Group> Planner::plan(swift::Stage stage,
                                          const std::vector<const Fragment*>& fragments) const {
  std::map<Identity, std::size_t> uses;
  for (const Fragment* fragment : fragments) {
    for (const Fragment::Piece& piece : fragment->pieces) {
      if (piece.shared) ++uses[*piece.shared];
    }
  }
  struct Entry {
    double risk;
    Identity type;
    std::size_t position;
  };
  std::vector<Entry> entries;
  {
    const std::scoped_lock lock(mutex_);
    for (const Fragment* fragment : fragments) {
      entries.push_back(
          {riskOf(*fragment, histories_[stage]), rarestType(*fragment, uses), entries.size()});
    }
  }
  std::sort(entries.begin(), entries.end(), [](const Entry& left, const Entry& right) {
    return std::tuple(classOf(left.risk), left.type, left.position) <
           std::tuple(classOf(right.risk), right.type, right.position);
  });

  // A batch is full when the work that its crashes will waste outweighs one more start-up.
  std::vector<Group> groups;
  double crashes = 0;
  for (const Entry& entry : entries) {
    crashes += entry.risk;
    const std::size_t size = groups.empty() ? largestBatch : groups.back().size();
    if (size == largestBatch || crashes * static_cast<double>(size) > startUpCost(stage)) {
      groups.emplace_back();
      crashes = entry.risk;
    }
    groups.back().push_back(entry.position);
  }
  return groups;
}

bool Planner::isSpent(const Fragment& fragment) const {
  constexpr double fewestToJudge = 8;
  const std::scoped_lock lock(mutex_);
  // The other stages mostly see programs that a check has made, not the cases themselves.
  for (const swift::Stage stage : {swift::Stage::Typecheck, swift::Stage::Sil}) {
    const History& history = histories_[stage];
    // If much of everything crashes, no trait is to blame.
    if (4 * history.overall.crashes > history.overall.cases) continue;
    for (const Trait trait : fragment.traits) {
      const auto found = history.traits.find(trait);
      if (found == history.traits.end()) continue;
      const Record& record = found->second;
      if (record.cases >= fewestToJudge && 2 * record.crashes > record.cases) return true;
    }
  }
  return false;
}

void Planner::record(swift::Stage stage, const Fragment& fragment, bool crashed) {
  const auto count = [&](Record& record) {
    record.cases += 1;
    record.crashes += crashed ? 1 : 0;
  };
  const std::scoped_lock lock(mutex_);
  History& history = histories_[stage];
  count(history.overall);
  for (const Trait trait : fragment.traits) count(history.traits[trait]);
}

}  // namespace wrtcheck::harness
