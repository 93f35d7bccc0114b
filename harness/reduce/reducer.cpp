#include "harness/reduce/reducer.h"

#include <algorithm>
#include <set>
#include <utility>

#include "generators/signature/shrink.h"
#include "model/syntax/printer.h"

namespace wrtcheck::harness {
namespace {

constexpr std::size_t mostSteps = 200;
// Past type checking, a candidate costs more than the start of a compiler.
constexpr std::size_t firstCostlyGroup = 8;
constexpr std::size_t largestGroup = 48;
constexpr std::chrono::seconds longestReduction{60};

class Reducer {
 public:
  Reducer(const Exhibit& start, Target& target, Judges& judges, Deadline deadline)
      : symptom_(start.symptom),
        target_(target),
        judges_(judges),
        bounds_{std::min(deadline, Clock::now() + longestReduction)},
        steps_{start.specimen} {
    if (symptom_.disagreement.kind == checks::Kind::Crash) {
      bounds_.soughtCrash = symptom_.disagreement.signature;
    }
  }

  // False if it ran out of time.
  bool shrink() {
    while (steps_.size() < mostSteps && takeStep()) {
    }
    const ast::Case& smallest = steps_.back()->program.tree();
    steps_.push_back(judges_.prepare(Program(generators::withCanonicalNames(smallest))));
    return Clock::now() < bounds_.deadline;
  }

  // Steps are taken on the word of batches, so the last ones may not hold up alone.
  std::optional<Exhibit> confirmLatest() {
    for (std::size_t back = 1; back < steps_.size(); back *= 2) {
      SoloResult result =
          target_.examineAlone(steps_[steps_.size() - back], symptom_.check, judges_);
      if (result.exhibit && staysOn(symptom_, result.exhibit->symptom)) return result.exhibit;
    }
    return std::nullopt;
  }

 private:
  // The shortest first, and none that has failed before.
  std::multimap<std::size_t, ast::Case> candidates() {
    std::multimap<std::size_t, ast::Case> bySize;
    std::set<std::string> texts;
    for (ast::Case& candidate : generators::shrink(steps_.back()->program.tree())) {
      const std::string text = syntax::print(candidate);
      if (!failed_.contains(text) && texts.insert(text).second)
        bySize.emplace(text.size(), std::move(candidate));
    }
    return bySize;
  }

  bool takeStep() {
    Specimens group;
    std::size_t size = symptom_.check == checks::Check::Legality ? largestGroup : firstCostlyGroup;
    for (auto& candidate : candidates()) {
      group.push_back(judges_.prepare(Program(std::move(candidate.second))));
      if (group.size() < size) continue;
      if (stepToFirstOf(std::exchange(group, {}))) return true;
      size = std::min(size + firstCostlyGroup, largestGroup);
    }
    return stepToFirstOf(group);
  }

  bool stepToFirstOf(const Specimens& group) {
    if (Clock::now() > bounds_.deadline) return false;
    const auto assessments = target_.examine(group, {symptom_.check}, judges_, bounds_);
    for (std::size_t i = 0; i < group.size(); ++i) {
      const auto* symptom = std::get_if<Symptom>(&assessments[i].front());
      if (symptom != nullptr && staysOn(symptom_, *symptom)) {
        steps_.push_back(group[i]);
        return true;
      }
      if (!std::holds_alternative<checks::Pending>(assessments[i].front()))
        failed_.insert(syntax::print(group[i]->program.tree()));
    }
    return false;
  }

  Symptom symptom_;
  Target& target_;
  Judges& judges_;
  Bounds bounds_;
  Specimens steps_;
  std::set<std::string> failed_;
};

}  // namespace

Exhibit reduce(Exhibit exhibit, Target& target, Judges& judges, Deadline deadline) {
  if (Clock::now() > deadline) return exhibit;
  try {
    Reducer reducer(exhibit, target, judges, deadline);
    const bool finished = reducer.shrink();
    if (std::optional<Exhibit> smaller = reducer.confirmLatest()) exhibit = std::move(*smaller);
    exhibit.variant.reduced = finished;
  } catch (const swift::Interrupted&) {
    // What has been confirmed must still be stored.
    return exhibit;
  }
  return exhibit;
}

}  // namespace wrtcheck::harness
