#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>

#include "generators/program/grammar/programs.h"
#include "harness/campaign/case_source.h"
#include "harness/campaign/focus.h"
#include "harness/campaign/program_triage.h"
#include "harness/campaign/schedule.h"
#include "harness/campaign/triage.h"
#include "harness/targets/reference_target.h"

namespace wrtcheck::harness {

struct CampaignOptions {
  std::optional<std::uint64_t> cases{};  // Over all shards, with those of earlier runs.
  Corpus corpus{};                       // If there is one, `cases` may not exceed it.
  Deadline deadline = never;
  unsigned jobs = 1;
  Reduction reduction = Reduction::On;
  Reference reference = shippedReference();
  Triage::Announce onFinding{};
  std::function<void(const Summary&)> onTick{};  // Called several times a second.
};

// Has workers take blocks of cases through the model, the reference and each toolchain. A block is
// counted and saved as a whole, so a resumed campaign neither skips nor repeats a case.
class Campaign {
 public:
  // `summary` is fresh, or that of the run to resume. Setting `stop` ends the campaign.
  Campaign(Summary summary, CampaignOptions options, const Toolchains& toolchains, Ledger& ledger,
           const Store& store, swift::StopFlag& stop);

  // Throws what made a worker fail, after saving all that was done until then.
  void run();
  [[nodiscard]] Summary summary() const;

 private:
  class Worker;

  // `pace` is in cases a second, and none for a worker's first block.
  [[nodiscard]] Block nextBlock(std::optional<double> pace);
  void commit(Block block, const Tally& tally, const Hits& hits);
  void announce(const ReportedFinding& found);
  void work();

  CampaignOptions options_;
  const Setup setup_;
  const Toolchains& toolchains_;
  Ledger& ledger_;
  const Store& store_;
  swift::StopFlag& stop_;
  CaseSource source_;
  ReferenceTarget reference_;
  Triage triage_;
  generators::Selection selection_;
  std::deque<ProgramTriage> programTriages_;  // One for each toolchain, if programs are run.
  Focus focus_;
  const Clock::time_point start_ = Clock::now();

  mutable std::recursive_mutex mutex_;
  std::condition_variable_any workerEnded_;
  Summary summary_;  // Its times are those of earlier runs.
  Schedule schedule_;
  unsigned working_ = 0;
  std::exception_ptr failure_;
};

}  // namespace wrtcheck::harness
