#include "harness/engine/reduce.h"

#include <algorithm>

namespace wrtcheck::harness {
namespace {

constexpr std::chrono::seconds longestReduction{240};
constexpr std::size_t firstGroup = 6;
constexpr std::size_t largestGroup = 48;

class ShrinkSearch {
 public:
  ShrinkSearch(Subject& subject, const Failure& start, const Admit& admit, Deadline deadline)
      : subject_(subject),
        check_(start.check),
        admit_(admit),
        bounds_{std::min(deadline, Clock::now() + longestReduction), start.symptom},
        reduction_(subject, start) {}

  std::optional<Reproducer> run() {
    std::optional<Reproducer> smallest = shrinkAndConfirm();
    if (reduction_.hasGoneBack()) smallest = shrinkAndConfirm();
    if (!smallest) return smallest;
    const bool finished = Clock::now() < bounds_.deadline;
    if (const CasePtr renamed = reduction_.current()->varied(Case::Variation::CanonicalNames)) {
      reduction_.accept(renamed);
      if (std::optional<Reproducer> tidy = reduction_.confirm()) smallest = std::move(tidy);
    }
    smallest->variant.reduced = finished;
    return smallest;
  }

 private:
  using Shrinks = std::vector<generators::Shrink<CasePtr>>;

  std::optional<Reproducer> shrinkAndConfirm() {
    // An edit that has failed is left out until nothing else helps; by then it may work.
    for (bool retry = true; retry; failed_.clear()) {
      retry = false;
      while (step()) retry = !failed_.empty();
    }
    return reduction_.confirm();
  }

  bool step() {
    const Shrinks all = reduction_.current()->shrinks(failed_);
    // Where batches have misled it, each candidate gets a compiler to itself.
    const auto limited = [&](std::size_t size) {
      return reduction_.hasGoneBack() ? 1 : std::min(size, largestGroup);
    };
    auto next = all.begin();
    for (std::size_t size = limited(firstGroup);
         next != all.end() && Clock::now() < bounds_.deadline; size = limited(2 * size)) {
      Shrinks group;
      for (; next != all.end() && group.size() < size; ++next) {
        if (admit_(next->result)) {
          group.push_back(*next);
        } else {
          failed_.insert(next->key);
        }
      }
      if (stepToFirstOf(group)) return true;
    }
    return false;
  }

  bool stepToFirstOf(const Shrinks& group) {
    std::vector<Entry> entries;
    entries.reserve(group.size());
    for (const auto& each : group) entries.push_back({each.result});
    const auto outcomes = reduction_.hasGoneBack()
                              ? subject_.Subject::examine(entries, {check_}, bounds_)
                              : subject_.examine(entries, {check_}, bounds_);
    CasePtr best;
    for (std::size_t i = 0; i < group.size(); ++i) {
      const checks::Result& result = outcomes[i].front().result;
      if (!reduction_.isSame(result)) {
        if (!isOutOfTime(result)) failed_.insert(group[i].key);
      } else if (!best) {
        best = group[i].result;
      }
    }
    if (best) reduction_.accept(best);
    return best != nullptr;
  }

  Subject& subject_;
  checks::Check check_;
  const Admit& admit_;
  Bounds bounds_;
  Reduction reduction_;
  std::set<generators::EditKey> failed_;
};

}  // namespace

Reduction::Reduction(Subject& subject, Failure start)
    : subject_(subject), start_(std::move(start)), steps_{start_.testCase} {}

bool Reduction::isSame(const checks::Result& result) const {
  const auto* symptom = std::get_if<checks::Symptom>(&result);
  return symptom != nullptr && subject_.isSameFailure(start_.symptom, *symptom);
}

bool Reduction::stillFails(const CasePtr& candidate) const {
  return isSame(subject_.examineAlone(candidate, start_.check).result);
}

void Reduction::accept(CasePtr candidate) { steps_.push_back(std::move(candidate)); }

std::optional<Reproducer> Reduction::confirm(int runs) {
  for (std::size_t back = 1;; back *= 2) {
    SoloRun run = subject_.examineAlone(current(), start_.check);
    bool holds = isSame(run.result);
    for (int i = 1; holds && i < runs; ++i) holds = stillFails(current());
    if (holds) return Reproducer{{current(), start_.check, *run.symptom()}, std::move(run.variant)};
    if (steps_.size() == 1) return std::nullopt;
    steps_.resize(steps_.size() - std::min(back, steps_.size() - 1));
    hasGoneBack_ = true;
  }
}

Reproducer reduce(Subject& subject, Reproducer start, const Admit& admit, Deadline deadline) {
  if (Clock::now() > deadline) return start;
  try {
    return ShrinkSearch(subject, start.failure, admit, deadline).run().value_or(start);
  } catch (const swift::Interrupted&) {
    return start;  // What has been confirmed must still be stored.
  }
}

}  // namespace wrtcheck::harness
