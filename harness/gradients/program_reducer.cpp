#include "harness/gradients/program_reducer.h"

#include <algorithm>
#include <deque>
#include <numeric>

#include "generators/program/edits/shrink.h"
#include "model/program/validity.h"
#include "oracles/reference/evaluator/dual.h"

namespace wrtcheck::harness {
namespace {

constexpr std::chrono::seconds longestShrinking{180};
constexpr std::size_t firstGroup = 6;
constexpr std::size_t largestGroup = 40;
constexpr std::size_t mostEscapes = 12;

}  // namespace

ProgramReducer::ProgramReducer(Runner& runner, Experiment start, checks::Symptom symptom,
                               std::vector<program::Features> others, Deadline deadline)
    : runner_(runner),
      symptom_(std::move(symptom)),
      others_(std::move(others)),
      deadline_(std::min(deadline, Clock::now() + longestShrinking)),
      steps_{std::move(start)} {}

bool ProgramReducer::isSame(const checks::Result& result) const {
  const auto* disagreement = std::get_if<checks::Symptom>(&result);
  return disagreement != nullptr && disagreement->signature == symptom_.signature;
}

bool ProgramReducer::mayEnter(const program::Features& features, Search search) const {
  const program::Features& now = steps_.back().features;
  if (!now.includes(features & program::Features::limitations())) return false;
  // Edits trade a feature for a plainer one, but this one they bring about by the way.
  const bool isNew = (features - now).has(program::Feature::ConstantArgument);
  return std::ranges::none_of(others_, [&](const program::Features& other) {
    return features.includes(other) &&
           (search == Search::AwayFromOthers || (isNew && !now.includes(other)));
  });
}

bool ProgramReducer::step(Search search) {
  const bool linked = symptom_.signature == checks::linkFailure;
  const bool run = linked || (symptom_.kind != checks::Kind::Crash &&
                              symptom_.kind != checks::Kind::WrongReject);
  auto candidates = generators::shrinksOf(steps_.back().program, failedEdits_);
  std::erase_if(candidates, [&](const auto& each) {
    return (run && !each.result.probe) || !mayEnter(validate(each.result), search);
  });
  // The largest are the likeliest to have kept what matters.
  if (search == Search::AwayFromOthers && candidates.size() > mostEscapes) {
    candidates.erase(candidates.begin(), candidates.end() - mostEscapes);
  }
  auto next = candidates.begin();
  for (std::size_t size = run ? 2 * firstGroup : firstGroup;
       next != candidates.end() && Clock::now() < deadline_;
       size = std::min(2 * size, largestGroup)) {
    std::deque<Experiment> group;
    std::vector<const Experiment*> experiments;
    std::vector<generators::EditKey> edits;
    for (; next != candidates.end() && group.size() < size; ++next) {
      try {
        const program::Features features = validate(next->result);
        experiments.push_back(&group.emplace_back(std::move(next->result), features));
        edits.push_back(next->key);
      } catch (const reference::Discarded&) {
        continue;
      }
    }
    hasCompiled_ |= !group.empty();
    std::vector<std::size_t> all(group.size());
    std::iota(all.begin(), all.end(), 0);
    const auto isEnough = [&](const checks::Result& result) { return isSame(result); };
    std::vector<std::vector<std::size_t>> units{all};
    if (wasMisled_) {
      units.clear();
      for (const std::size_t i : all) units.push_back({i});
    }
    const std::vector<checks::Result> results =
        runner_.examine(experiments, {units, deadline_, run, isEnough});
    const auto best = std::ranges::find_if(results, isEnough);
    for (const std::size_t i : all) {
      if (!isSame(results[i]) && !std::holds_alternative<checks::Pending>(results[i]))
        failedEdits_.insert(edits[i]);
    }
    if (best == results.end()) continue;
    steps_.push_back(std::move(group[static_cast<std::size_t>(best - results.begin())]));
    return true;
  }
  return false;
}

bool ProgramReducer::escape() { return step(Search::AwayFromOthers); }

bool ProgramReducer::shrink() {
  // An edit that has failed is left out until nothing else helps; by then it may work.
  for (std::size_t before = 0; before < steps_.size(); failedEdits_.clear()) {
    before = steps_.size();
    while (step(Search::Anywhere)) {
    }
  }
  return Clock::now() < deadline_;
}

// Steps are taken on the word of batches, so the last ones may not hold up alone.
std::optional<ProgramReducer::Result> ProgramReducer::confirm() {
  for (std::size_t back = 1;; back = std::min(2 * back, steps_.size())) {
    const Experiment experiment = steps_[steps_.size() - back];
    SoloResult alone = runner_.target().runAlone(standalone(experiment), experiment.expected);
    if (alone.exhibit && isSame(alone.exhibit->symptom.disagreement)) {
      alone.exhibit->variant.features = experiment.features.names();
      wasMisled_ |= back > 1;
      steps_.erase(steps_.end() - static_cast<std::ptrdiff_t>(back - 1), steps_.end());
      return Result{experiment, std::move(*alone.exhibit)};
    }
    if (back == steps_.size()) return std::nullopt;
  }
}

}  // namespace wrtcheck::harness
