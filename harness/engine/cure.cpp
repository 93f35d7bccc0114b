#include "harness/engine/cure.h"

#include <algorithm>

namespace wrtcheck::harness {
namespace {

constexpr int mostRounds = 4;

std::ptrdiff_t countMatches(const generators::Pattern& pattern, const Places& places) {
  return std::ranges::count_if(places, [&](const generators::Place& place) {
    return generators::matches(pattern, place.facts);
  });
}

// A rewrite that leaves as many triggers as there were has cured nothing.
bool cureOnce(PlacedCase& placed, const Trigger& trigger) {
  const Places& places = placed.places();
  for (std::size_t i = 0; trigger.cure && i < places.size(); ++i) {
    if (!generators::matches(trigger.facts, places[i].facts)) continue;
    PlacedCase cured(placed.testCase()->rewritten(*trigger.cure, i));
    if (!cured.testCase() ||
        countMatches(trigger.facts, cured.places()) >= countMatches(trigger.facts, places))
      continue;
    placed = std::move(cured);
    return true;
  }
  return false;
}

}  // namespace

const Places& PlacedCase::places() const {
  if (!places_) places_ = std::make_shared<const Places>(testCase_->places());
  return *places_;
}

bool PlacedCase::holds(const Trigger& trigger) const {
  return std::ranges::any_of(places(), [&](const generators::Place& place) {
    return generators::matches(trigger.facts, place.facts);
  });
}

PlacedCase cure(PlacedCase placed, const std::vector<const Trigger*>& triggers) {
  PlacedCase afterOneRound = placed;
  for (int round = 0; round < mostRounds; ++round) {
    const CasePtr before = placed.testCase();
    for (const Trigger* trigger : triggers) {
      while (cureOnce(placed, *trigger)) {
      }
    }
    if (placed.testCase() == before) return placed;
    if (round == 0) afterOneRound = placed;
  }
  return afterOneRound;  // Two cures undo each other, and each round only makes it larger.
}

std::vector<Healing> findHealings(Subject& subject, const Failure& failure, std::size_t most,
                                  Deadline deadline) {
  const Case& failing = *failure.testCase;
  const Places places = failing.places();
  std::vector<std::vector<Healing>> byRewrite;
  for (const Case::RewriteName& rewrite : failing.rewrites()) {
    std::vector<Healing>& own = byRewrite.emplace_back();
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (CasePtr twin = failing.rewritten(rewrite.name, i))
        own.push_back({rewrite, places[i], std::move(twin)});
    }
  }
  std::ranges::stable_sort(byRewrite, {}, &std::vector<Healing>::size);
  std::vector<Healing> candidates;
  std::vector<Entry> entries;
  // Most will fail as the case does, so they are kept apart from the start.
  const std::vector<Trait> hazards{std::hash<std::string>{}(failure.symptom.signature)};
  for (std::vector<Healing>& own : byRewrite) {
    for (Healing& each : own) {
      if (entries.size() == most) break;
      entries.push_back({each.twin, hazards});
      candidates.push_back(std::move(each));
    }
  }
  const auto outcomes = subject.examine(entries, {failure.check}, {deadline});
  std::vector<Healing> healings;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (std::holds_alternative<checks::Agreed>(outcomes[i].front().result))
      healings.push_back(std::move(candidates[i]));
  }
  return healings;
}

Trigger coreTriggerOf(const Healing& healing, SubjectKind subject) {
  const generators::Facts& core = healing.place.core;
  return {subject, {core.begin(), core.end()}, std::string(healing.rewrite.name)};
}

Trigger proposeTrigger(const Healing& healing, SubjectKind subject) {
  Trigger trigger = coreTriggerOf(healing, subject);
  const Places after = healing.twin->places();
  const generators::Facts& facts = healing.place.facts;
  for (const std::string& fact : facts) {
    if (fact.starts_with("build:") && !healing.place.core.contains(fact))
      trigger.facts.push_back(fact);
  }
  std::vector<std::string> candidates(facts.begin(), facts.end());
  // A cure may only add something, such as an attribute.
  generators::Facts absent;
  for (const generators::Place& place : after) {
    if (!generators::matches(trigger.facts, place.facts)) continue;
    for (const std::string& fact : place.facts) {
      if (!facts.contains(fact) && absent.insert(fact).second) candidates.push_back("!" + fact);
    }
  }
  // Each further fact is the one that rules out the most places of the twin.
  for (std::ptrdiff_t left = countMatches(trigger.facts, after); left > 0;) {
    generators::Pattern best = trigger.facts;
    for (const std::string& fact : candidates) {
      generators::Pattern narrower = trigger.facts;
      narrower.push_back(fact);
      if (const std::ptrdiff_t count = countMatches(narrower, after); count < left) {
        left = count;
        best = std::move(narrower);
      }
    }
    if (best == trigger.facts) break;
    trigger.facts = std::move(best);
  }
  return trigger;
}

}  // namespace wrtcheck::harness
