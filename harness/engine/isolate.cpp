#include "harness/engine/isolate.h"

#include <algorithm>

namespace wrtcheck::harness {
namespace {

constexpr std::chrono::seconds longestSearch{120};
constexpr std::size_t mostNeighbours = 512;
constexpr std::uint64_t runsToBeSteady = 3;
constexpr std::uint64_t runsForRate = 10;

class JointSearch {
 public:
  JointSearch(Subject& subject, const Failure& failure, Deadline deadline)
      : subject_(subject),
        failure_(failure),
        deadline_(std::min(deadline, Clock::now() + longestSearch)) {}

  std::optional<Reproducer> find(const Neighbours& neighbours) && {
    const auto& [before, after] = neighbours;
    // Many cases could outlast the time limit by being many.
    const std::size_t most = failure_.symptom.kind == checks::Kind::Hang ? 1 : mostNeighbours;
    for (std::size_t reach = 1; !best_; reach *= 4) {
      Cases cases(before.end() - std::ptrdiff_t(std::min(reach, before.size())), before.end());
      cases.push_back(failure_.testCase);
      std::copy_n(after.begin(), std::min(reach, after.size()), std::back_inserter(cases));
      if (cases.size() > 1 && fails(cases)) break;
      if (reach >= std::max(before.size(), after.size()) || 4 * reach > most) return {};
    }
    for (std::size_t part = cases_.size() / 2; part > 0; part /= 2) dropPartsOf(part);
    if (best_) best_->variant.reduced = Clock::now() < deadline_;
    return std::move(best_);
  }

 private:
  void dropPartsOf(std::size_t size) {
    for (std::size_t at = 0; at < cases_.size() && Clock::now() < deadline_;) {
      Cases fewer = cases_;
      fewer.erase(fewer.begin() + std::ptrdiff_t(at),
                  fewer.begin() + std::ptrdiff_t(std::min(at + size, fewer.size())));
      if (fewer.size() < 2 || !fails(fewer)) at += size;
    }
  }

  bool fails(const Cases& cases) {
    const CasePtr joined = subject_.join(cases);
    if (!joined) return false;
    SoloRun run = subject_.examineAlone(joined, failure_.check);
    const checks::Symptom* symptom = run.symptom();
    if (symptom == nullptr || symptom->kind != failure_.symptom.kind ||
        symptom->stage != failure_.symptom.stage)
      return false;
    best_ = {{joined, failure_.check, *symptom}, std::move(run.variant)};
    cases_ = cases;
    return true;
  }

  Subject& subject_;
  const Failure& failure_;
  Deadline deadline_;
  Cases cases_;
  std::optional<Reproducer> best_;
};

}  // namespace

std::optional<Reproducer> isolateAlone(Subject& subject, const Failure& failure) {
  SoloRun run = subject.examineAlone(failure.testCase, failure.check);
  if (run.symptom() == nullptr) return std::nullopt;
  return Reproducer{{failure.testCase, failure.check, *run.symptom()}, std::move(run.variant)};
}

std::variant<Reproducer, checks::Inconclusive> isolateWithNeighbours(Subject& subject,
                                                                     const Failure& failure,
                                                                     const Neighbours& neighbours,
                                                                     Deadline deadline) {
  using checks::Kind;
  if (failure.symptom.kind == Kind::Internal)
    return checks::Inconclusive{checks::Reason::Unconfirmed, "the cases of a batch clash"};
  if (auto joint = JointSearch(subject, failure, deadline).find(neighbours))
    return std::move(*joint);
  if (failure.symptom.kind == Kind::Hang)
    return checks::Inconclusive{checks::Reason::Unconfirmed, "a time-out that does not come back"};

  // Once in its batch, and not alone.
  FailureRate rate{1, 2};
  SoloRun shown;
  for (; rate.runs < runsForRate; ++rate.runs) {
    SoloRun run = subject.examineAlone(failure.testCase, failure.check);
    const auto* doubt = std::get_if<checks::Inconclusive>(&run.result);
    if (doubt != nullptr && doubt->reason == checks::Reason::FailsOnBaseline) return *doubt;
    rate.failures += run.symptom() != nullptr ? 1 : 0;
    if (shown.symptom() == nullptr) shown = std::move(run);
  }
  if (shown.symptom() == nullptr)
    shown = soloRun(failure.symptom, shown.variant, shown.variant.version);
  shown.variant.flaky = rate;
  return Reproducer{{failure.testCase, failure.check, *shown.symptom()}, shown.variant};
}

bool measureSteadiness(Subject& subject, Reproducer& reproducer) {
  const Failure& failure = reproducer.failure;
  // Each run of a hang takes the whole time limit.
  if (reproducer.variant.flaky || failure.symptom.kind == checks::Kind::Hang) return true;
  FailureRate rate{1, 1};
  for (; rate.runs < (rate.failures == rate.runs ? runsToBeSteady : runsForRate); ++rate.runs) {
    const SoloRun run = subject.examineAlone(failure.testCase, failure.check);
    const auto* doubt = std::get_if<checks::Inconclusive>(&run.result);
    if (doubt != nullptr && doubt->reason == checks::Reason::FailsOnBaseline) return false;
    rate.failures += run.symptom() != nullptr ? 1 : 0;
  }
  if (rate.failures < rate.runs) reproducer.variant.flaky = rate;
  return true;
}

}  // namespace wrtcheck::harness
