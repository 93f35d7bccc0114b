#include "harness/engine/batch.h"

#include <algorithm>

namespace wrtcheck::harness {
namespace {

using Ending = checks::Observation::Ending;

class Batcher {
 public:
  Batcher(const Job& job, Planner& planner, Deadline deadline)
      : job_(job), planner_(planner), deadline_(deadline), observed_(job.members.size()) {}

  std::vector<Observed> run() && {
    std::vector<Group> compartments;  // In the order of their first cases.
    std::map<std::size_t, std::size_t> positions;
    for (std::size_t i = 0; i < job_.members.size(); ++i) {
      const std::optional<std::size_t>& own = job_.members[i].compartment;
      const std::size_t at = own ? positions.try_emplace(*own, compartments.size()).first->second
                                 : compartments.size();
      if (at == compartments.size()) compartments.emplace_back();
      compartments[at].push_back(i);
    }
    for (const Group& compartment : compartments) settleAsPlanned(compartment);
    return std::move(observed_);
  }

 private:
  void settleAsPlanned(const Group& group) {
    if (job_.isEnough) return settle(group);
    for (Group& batch : planner_.plan(job_.members, group)) {
      std::ranges::sort(batch);
      settle(batch);
    }
  }

  void settle(Group group) {
    if (group.empty() || enough_ || Clock::now() > deadline_) return;
    Attempt attempt = job_.attempt(group);
    const auto batch = std::make_shared<const Group>(group);
    if (attempt.observed.empty()) return findGuilty(batch, std::move(attempt));
    std::erase_if(group, [&](std::size_t each) { return attempt.observed.contains(each); });
    for (auto& [position, observation] : attempt.observed)
      conclude(position, std::move(observation), batch);
    settleAsPlanned(group);
  }

  void findGuilty(const std::shared_ptr<const Group>& batch, Attempt attempt) {
    Group rest = *batch;
    const auto endsAlike = [&](std::size_t position) {
      const std::optional<checks::Observation>& own = observed_[position].observation;
      return !own || own->ending == attempt.failure.ending || job_.stopsBatch(*own);
    };
    if (attempt.suspect) {
      std::erase(rest, *attempt.suspect);
      settle({*attempt.suspect});
      // A wrong guess must not cost a batch for each innocent case.
      if (endsAlike(*attempt.suspect)) return settleAsPlanned(rest);
    }
    const auto middle = rest.begin() + std::ssize(rest) / 2;
    settle({rest.begin(), middle});
    settle({middle, rest.end()});
    if (attempt.failure.ending != Ending::Unknown && std::ranges::none_of(*batch, endsAlike))
      observed_[attempt.suspect.value_or(batch->front())] = {std::move(attempt.failure), batch};
  }

  void conclude(std::size_t position, checks::Observation observation,
                const std::shared_ptr<const Group>& batch) {
    if (job_.isEnough) {
      enough_ |= job_.isEnough(position, observation);
    } else {
      planner_.record(job_.members[position], job_.stopsBatch(observation));
    }
    observed_[position] = {std::move(observation), batch};
  }

  const Job& job_;
  Planner& planner_;
  Deadline deadline_;
  bool enough_ = false;
  std::vector<Observed> observed_;
};

}  // namespace

std::vector<Observed> runInBatches(const Job& job, Planner& planner, Deadline deadline) {
  return Batcher(job, planner, deadline).run();
}

}  // namespace wrtcheck::harness
