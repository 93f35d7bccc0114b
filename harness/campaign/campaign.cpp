#include "harness/campaign/campaign.h"

#include <algorithm>
#include <thread>

#include "harness/subjects/targets.h"

namespace wrtcheck::harness {
namespace {

// Large blocks make full batches. The first is small, to measure the pace and learn what crashes.
struct BlockSizes {
  std::uint64_t smallest;
  std::uint64_t first;
  double slowPace;  // Cases a second, on one toolchain of a slow machine.
};
constexpr BlockSizes withPrograms{generators::swarmBlock, 100, 1.5};
constexpr BlockSizes signaturesOnly{50, 400, 10};
constexpr std::uint64_t largestBlock = 4000;
// An interrupt loses the blocks that are under way.
constexpr swift::Seconds longestBlock{120};
constexpr std::chrono::milliseconds tick{200};

}  // namespace

Campaign::Campaign(Summary summary, CampaignOptions options, const std::vector<Target>& toolchains,
                   Judges& judges, RunFindings& findings, const Store& store, swift::StopFlag& stop)
    : options_(std::move(options)),
      setup_(summary.setup),
      toolchains_(toolchains),
      findings_(findings),
      store_(store),
      stop_(stop),
      source_(setup_.seed, std::move(options_.corpus)),
      reference_(referenceTarget(judges)),
      triage_(allTargets(toolchains, reference_), findings, options_.reduce,
              [this](const ReportedFinding& found) { announce(found); }),
      feedback_(toolchains, store, setup_, options_.guidance),
      context_{setup_,     toolchains, reference_, source_, judges,          triage_,
               timeShare_, feedback_,  underway_,  stop,    !options_.cases, options_.deadline},
      summary_(std::move(summary)),
      schedule_(summary_.done, shareOf(setup_.shard, options_.cases.value_or(UINT64_MAX))) {
  summary_.unsettled = 0;
  // A kill may have come between a finding and the next summary.
  for (const ReportedFinding& each : findings.all(summary_.tally))
    summary_.foundAfter.try_emplace(each.finding.id, summary_.seconds);
}

void Campaign::run() {
  save();
  {
    std::vector<std::jthread> workers;
    std::unique_lock lock(mutex_);
    for (; working_ < options_.jobs; ++working_) workers.emplace_back([this] { work(); });
    while (!workerEnded_.wait_for(lock, tick, [&] { return working_ == 0; })) {
      if (options_.onTick) options_.onTick(summary(), underway_);
    }
  }
  save();
  if (failure_) std::rethrow_exception(failure_);
}

void Campaign::work() {
  std::exception_ptr failure;
  try {
    std::optional<double> pace;
    for (Block block; (block = nextBlock(pace)).size() > 0;) {
      const Clock::time_point start = Clock::now();
      // The first block is small, and a run that is too short for it would check nothing.
      commit(block, runBlock(context_, block, pace && !options_.cases ? options_.deadline : never));
      feedback_.update(swift::Seconds(summary().seconds), options_.deadline);
      // A gap that an earlier run has left says little of the pace.
      if (block.size() >= withPrograms.smallest)
        pace = static_cast<double>(block.size()) / swift::Seconds(Clock::now() - start).count();
    }
  } catch (const swift::Interrupted&) {
    failure = nullptr;  // The block is left for the run that resumes.
  } catch (...) {
    failure = std::current_exception();
    stop_ = true;
  }
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = failure;
  --working_;
  workerEnded_.notify_all();
}

Block Campaign::nextBlock(std::optional<double> pace) {
  const std::scoped_lock lock(mutex_);
  if (stop_) return {};
  const bool runsPrograms = std::ranges::count(setup_.checks, checks::Check::Gradient) > 0;
  const auto [smallest, first, slowPace] = runsPrograms ? withPrograms : signaturesOnly;
  const std::uint64_t fairShare = schedule_.remaining() / options_.jobs;
  std::uint64_t size = std::clamp(fairShare, first, pace ? largestBlock : first);
  if (pace) {
    // What is learnt from one block makes the next cheaper, so they grow with the campaign.
    const std::uint64_t learnt = runsPrograms ? 2 * summary_.tally.cases : largestBlock;
    const auto timely = static_cast<std::uint64_t>(*pace * longestBlock.count());
    size = std::min(size, std::max(first, std::min(learnt, timely)));
  }
  if (options_.deadline != never) {
    const double secondsLeft = swift::Seconds(options_.deadline - Clock::now()).count();
    if (secondsLeft <= 0) return {};
    const auto shared = static_cast<double>(std::max<std::size_t>(toolchains_.size(), 1));
    // With a margin, since the work on cases that the deadline overtakes is lost.
    const auto affordable =
        static_cast<std::uint64_t>(pace.value_or(slowPace / shared) * secondsLeft * 0.8);
    if (pace && affordable < smallest) return {};
    size = std::min(size, std::max(affordable, smallest));
  }
  // Programs of one swarm block have the same settings, so they can share a compiler.
  return schedule_.take(runsPrograms ? size - size % smallest : size);
}

void Campaign::commit(Block block, const BlockResult& result) {
  for (const Target& each : toolchains_) requireUnchanged(each.compiler->toolchain());
  const std::scoped_lock lock(mutex_);
  underway_.cases -= block.size();
  summary_.tally.add(result.tally);
  summary_.unsettled += result.unsettled;
  for (const Block done : result.done) insert(summary_.done, done);
  save();
}

void Campaign::announce(const ReportedFinding& found) {
  const std::scoped_lock lock(mutex_);
  summary_.foundAfter.try_emplace(found.finding.id, summary().seconds);
  save();
  if (!found.known) timeShare_.reward(subjectOf(found.finding.variants.front().check));
  if (options_.onFinding) options_.onFinding(found);
}

// The summary has the counts that hold, and the findings' own files follow it.
void Campaign::save() {
  const std::scoped_lock lock(mutex_);
  store_.save(summary(), findings_.all(summary_.tally));
  findings_.setHits(summary_.tally.hits);
}

Summary Campaign::summary() const {
  const std::scoped_lock lock(mutex_);
  Summary current = summary_;
  current.seconds += swift::Seconds(Clock::now() - start_).count();
  current.cpuSeconds += swift::totalCpuTime().count();
  for (const Target& each : toolchains_)
    current.batchCpuSeconds += each.compiler->effort().productive.count();
  const swift::OwnUse own = swift::ownUse();
  current.ownCpuSeconds += own.cpu.count();
  current.peakBytes = std::max(current.peakBytes, own.peakBytes);
  return current;
}

}  // namespace wrtcheck::harness
