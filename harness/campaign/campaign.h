#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>

#include "harness/campaign/worker.h"

namespace wrtcheck::harness {

struct CampaignOptions {
  std::optional<std::uint64_t> cases{};  // Over all shards, with those of earlier runs.
  Corpus corpus{};                       // If there is one, `cases` may not exceed it.
  Deadline deadline = never;
  unsigned jobs = 1;
  Reduce reduce = Reduce::Always;
  Guidance guidance = Guidance::None;
  Triage::Announce onFinding{};
  std::function<void(const Summary&, const Underway&)> onTick{};  // Called several times a second.
};

// Has workers take blocks of cases through the model, the reference and each toolchain. The cases
// of a block and their hits are counted in one write, so a resumed campaign neither skips nor
// repeats one.
class Campaign {
 public:
  // `summary` is fresh, or that of the run to resume. Setting `stop` ends the campaign.
  Campaign(Summary summary, CampaignOptions options, const std::vector<Target>& toolchains,
           Judges& judges, RunFindings& findings, const Store& store, swift::StopFlag& stop);

  // Throws what made a worker fail, after saving all that was done until then.
  void run();
  [[nodiscard]] Summary summary() const;
  [[nodiscard]] std::vector<swift::BlockCoverage> coverage() const { return feedback_.coverage(); }

 private:
  // `pace` is in cases a second, and none for a worker's first block.
  [[nodiscard]] Block nextBlock(std::optional<double> pace);
  void work();
  void commit(Block block, const BlockResult& result);
  void announce(const ReportedFinding& found);
  void save();

  CampaignOptions options_;
  const Setup setup_;
  const std::vector<Target>& toolchains_;
  RunFindings& findings_;
  const Store& store_;
  swift::StopFlag& stop_;
  CaseSource source_;
  Target reference_;
  Triage triage_;
  TimeShare timeShare_;
  Feedback feedback_;
  Underway underway_;
  WorkerContext context_;
  const Clock::time_point start_ = Clock::now();

  mutable std::recursive_mutex mutex_;
  std::condition_variable_any workerEnded_;
  Summary summary_;  // Its times are those of earlier runs.
  Schedule schedule_;
  unsigned working_ = 0;
  std::exception_ptr failure_;
};

}  // namespace wrtcheck::harness
