#include "harness/campaign/campaign.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "model/program/validity.h"
#include "model/spec/catalogue.h"
#include "oracles/reference/evaluator/dual.h"

namespace wrtcheck::harness {
namespace {

// Large blocks make full batches. The first is small, to measure the pace and learn what crashes.
constexpr std::uint64_t firstBlock = 400;
constexpr std::uint64_t smallestBlock = 100;
constexpr std::uint64_t largestBlock = 4000;
// An interrupt loses the blocks that are under way.
constexpr swift::Seconds longestBlock{120};
constexpr std::chrono::milliseconds tick{200};
// How long past the deadline the last findings may be reduced.
constexpr std::chrono::seconds overtime{4};
// Of the cases that will most likely hit a bug that is on file, a timed run takes only a sample.
constexpr std::size_t oneSpentIn = 7;

// So that an error of ours can be seen again.
void onCase(Provenance which, const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("internal error on case {} of seed {}: {}", which.number,
                                         which.seed, error.what()));
  }
}

void addCoverage(const Specimen& specimen, Tally& tally) {
  for (std::size_t i = 0; i < specimen.subject.sites.size(); ++i) {
    const ast::Outcome& outcome = specimen.intended.outcomes[i];
    for (const ast::Rule rule : spec::rulesPassed(specimen.subject.sites[i], outcome)) {
      ++tally.rules[rule].passed;
    }
    if (const auto* illegal = std::get_if<ast::Illegal>(&outcome)) {
      for (const ast::Violation& each : illegal->violations) ++tally.rules[each.rule].broken;
    }
  }
}

void addCoverage(const program::Features& features, Tally& tally) {
  const std::set<std::string> names = features.names();
  for (auto each = names.begin(); each != names.end(); ++each) {
    ++tally.features[*each];
    tally.pairs[*each].insert(std::next(each), names.end());
  }
}

}  // namespace

class Campaign::Worker {
 public:
  explicit Worker(Campaign& campaign) : campaign_(campaign), judges_(campaign.options_.reference) {}

  void run() {
    for (std::optional<double> pace; (block_ = campaign_.nextBlock(pace)).size() > 0;) {
      const Clock::time_point start = Clock::now();
      tally_ = {.cases = block_.size()};
      hits_ = {};
      attend(Subject::Signature, [&](std::size_t count) { examineSignatures(count); });
      attend(Subject::Program, [&](std::size_t count) { examinePrograms(count); });
      pace = static_cast<double>(block_.size()) / swift::Seconds(Clock::now() - start).count();
      for (const Suspicion& suspicion : std::exchange(suspicions_, {})) settle(suspicion);
      // The smallest are the quickest to reduce, and then explain the others.
      for (const auto& entry : std::exchange(failures_, {})) settle(entry.second);
      programs_.clear();
      campaign_.commit(block_, tally_, hits_);
    }
  }

 private:
  struct Failure {
    ProgramTriage& triage;
    std::size_t index;
    checks::Symptom symptom;
  };

  [[nodiscard]] Deadline lastMoment() const {
    const Deadline deadline = campaign_.options_.deadline;
    return deadline == never ? never : deadline + overtime;
  }

  [[nodiscard]] Provenance provenanceOf(std::size_t index) const {
    return {campaign_.setup_.seed, caseNumber(campaign_.setup_.shard, block_.first + index)};
  }

  // With `--cases`, nothing that has been learnt decides which cases run.
  [[nodiscard]] bool isAdaptive() const { return !campaign_.options_.cases; }

  // A block counts as done, so one that must have every case checked is not cut short.
  [[nodiscard]] Deadline endOfChecking() const {
    return isAdaptive() ? campaign_.options_.deadline : never;
  }

  [[nodiscard]] bool maySkip(std::size_t index) const {
    return isAdaptive() && index % oneSpentIn != 0;
  }

  // `examine` is given how many of the block's cases to take.
  void attend(Subject subject, const std::function<void(std::size_t)>& examine) {
    const bool hasChoice =
        isAdaptive() && !campaign_.programTriages_.empty() && campaign_.setup_.checks.size() > 1;
    const Clock::time_point start = Clock::now();
    examine(hasChoice ? campaign_.focus_.share(subject, block_.size()) : block_.size());
    campaign_.focus_.spend(subject, Clock::now() - start);
  }

  void prepare(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      if (campaign_.stop_) throw swift::Interrupted();
      const Provenance which = provenanceOf(i);
      onCase(which, [&] {
        specimens_.push_back(judges_.prepare(Program(campaign_.source_.at(which.number))));
      });
    }
  }

  void examineSignatures(std::size_t count) {
    std::vector<checks::Check> checks = campaign_.setup_.checks;
    std::erase(checks, checks::Check::Gradient);
    if (checks.empty()) return;
    prepare(count);
    examineOn(campaign_.reference_, ReferenceTarget::checks());
    for (const auto& toolchain : campaign_.toolchains_) examineOn(*toolchain, checks);
    specimens_.clear();
  }

  void addProgram(std::size_t index) {
    const Provenance which = provenanceOf(index);
    program::Program tree =
        generators::generateProgram(which.seed, which.number, campaign_.selection_);
    const program::Features features = validate(tree);
    try {
      programs_.emplace(index, Experiment(std::move(tree), features));
    } catch (const reference::Discarded& reason) {
      for (const auto& toolchain : campaign_.toolchains_)
        addDoubt(*toolchain, fmt::format("discarded, {}", reason.what()));
    }
  }

  void examinePrograms(std::size_t count) {
    for (std::size_t i = 0; i < count && !campaign_.programTriages_.empty(); ++i)
      onCase(provenanceOf(i), [&] { addProgram(i); });
    for (ProgramTriage& each : campaign_.programTriages_) {
      tally_.counts[each.runner().target().label()][checks::Check::Gradient].skipped +=
          block_.size() - count;
      runPrograms(each);
    }
  }

  void addDoubt(const Target& target, const std::string& reason) {
    ++tally_.counts[target.label()][checks::Check::Gradient].inconclusive;
    ++tally_.doubts["gradient: " + reason];
  }

  void runPrograms(ProgramTriage& triage) {
    const Target& target = triage.runner().target();
    Counts& counts = tally_.counts[target.label()][checks::Check::Gradient];
    std::vector<std::size_t> indices;
    std::vector<const Experiment*> chosen;
    for (const auto& [index, experiment] : programs_) {
      if (maySkip(index) && triage.forecast().isSpent(experiment.features)) {
        ++counts.skipped;
        continue;
      }
      indices.push_back(index);
      chosen.push_back(&experiment);
    }
    std::vector<checks::Result> results =
        triage.runner().examine(chosen, {triage.forecast().plan(chosen), endOfChecking()});
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      triage.forecast().record(chosen[i]->features, results[i]);
      if (std::holds_alternative<checks::Pending>(results[i])) {
        addDoubt(target, "out of time");
        continue;
      }
      addCoverage(chosen[i]->features, tally_);
      if (const auto* agreed = std::get_if<checks::Agreed>(&results[i])) {
        ++counts.agreed;
        counts.items += agreed->items;
      } else if (auto* symptom = std::get_if<checks::Symptom>(&results[i])) {
        failures_.emplace(chosen[i]->features.size(),
                          Failure{triage, indices[i], std::move(*symptom)});
      } else {
        addDoubt(target, describe(std::get<checks::Inconclusive>(results[i])));
      }
    }
  }

  void settle(const Failure& failure) {
    const Target& target = failure.triage.runner().target();
    const ProgramTriage::Verdict verdict =
        failure.triage.settle(programs_.at(failure.index), failure.symptom,
                              provenanceOf(failure.index), judges_, lastMoment());
    if (const auto* fingerprint = std::get_if<std::string>(&verdict)) {
      ++tally_.counts[target.label()][checks::Check::Gradient].disagreed;
      ++hits_[*fingerprint];
    } else {
      addDoubt(target, describe(std::get<checks::Inconclusive>(verdict)));
    }
  }

  void examineOn(Target& target, const std::vector<checks::Check>& checks) {
    std::vector<std::size_t> indices;
    Specimens chosen;
    for (std::size_t i = 0; i < specimens_.size(); ++i) {
      if (maySkip(i) && target.isSpent(*specimens_[i])) continue;
      indices.push_back(i);
      chosen.push_back(specimens_[i]);
    }
    for (const checks::Check check : checks)
      tally_.counts[target.label()][check].skipped += block_.size() - chosen.size();
    auto assessments = target.examine(chosen, checks, judges_,
                                      {.deadline = endOfChecking(), .sample = checks.size() > 1});
    const bool underTest = campaign_.toolchains_.empty() || &target != &campaign_.reference_;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      for (std::size_t j = 0; j < checks.size(); ++j) {
        Counts& counts = tally_.counts[target.label()][checks[j]];
        Assessment& assessment = assessments[i][j];
        if (auto* symptom = std::get_if<Symptom>(&assessment)) {
          suspicions_.push_back({target, chosen[i], std::move(*symptom),
                                 campaign_.setup_.corpus.empty()
                                     ? std::optional(provenanceOf(indices[i]))
                                     : std::nullopt});
        } else if (const auto* doubt = std::get_if<checks::Inconclusive>(&assessment)) {
          ++counts.inconclusive;
          if (underTest) ++tally_.doubts[fmt::format("{}: {}", name(checks[j]), describe(*doubt))];
        } else if (const auto* agreed = std::get_if<checks::Agreed>(&assessment)) {
          ++counts.agreed;
          counts.items += agreed->items;
          if (underTest && checks[j] == checks::Check::Legality) addCoverage(*chosen[i], tally_);
        } else {
          ++counts.skipped;
        }
      }
    }
  }

  void settle(const Suspicion& suspicion) {
    Counts& counts = tally_.counts[suspicion.target.label()][suspicion.symptom.check];
    if (const std::optional<std::string> fingerprint =
            campaign_.triage_.settle(suspicion, judges_, lastMoment())) {
      ++counts.disagreed;
      ++hits_[*fingerprint];
    } else {
      ++counts.inconclusive;
      ++tally_.doubts["only in a batch: " + suspicion.symptom.disagreement.signature];
    }
  }

  Campaign& campaign_;
  Judges judges_;
  Block block_;
  Specimens specimens_;
  std::vector<Suspicion> suspicions_;
  std::map<std::size_t, Experiment> programs_;    // By index in the block.
  std::multimap<std::size_t, Failure> failures_;  // By size.
  Tally tally_;
  Hits hits_;
};

Campaign::Campaign(Summary summary, CampaignOptions options, const Toolchains& toolchains,
                   Ledger& ledger, const Store& store, swift::StopFlag& stop)
    : options_(std::move(options)),
      setup_(summary.setup),
      toolchains_(toolchains),
      ledger_(ledger),
      store_(store),
      stop_(stop),
      source_(setup_.seed, std::move(options_.corpus)),
      triage_(toolchains, ledger, options_.reduction,
              [this](const ReportedFinding& found) { announce(found); }),
      selection_{program::featuresNamed(setup_.requiredFeatures),
                 program::featuresNamed(setup_.excludedFeatures)},
      summary_(std::move(summary)),
      schedule_(summary_.done, shareOf(setup_.shard, options_.cases.value_or(UINT64_MAX))) {
  // A kill may have come between a finding and the next summary.
  for (const ReportedFinding& each : ledger.findings())
    summary_.foundAfter.try_emplace(each.finding.id, summary_.seconds);
  if (std::ranges::count(setup_.checks, checks::Check::Gradient) == 0) return;
  for (const auto& each : toolchains)
    programTriages_.emplace_back(*each, triage_, ledger, options_.reduction);
}

void Campaign::run() {
  store_.save(summary(), ledger_.findings());
  {
    std::vector<std::jthread> workers;
    std::unique_lock lock(mutex_);
    for (; working_ < options_.jobs; ++working_) workers.emplace_back([this] { work(); });
    while (!workerEnded_.wait_for(lock, tick, [&] { return working_ == 0; })) {
      if (options_.onTick) options_.onTick(summary());
    }
  }
  ledger_.count({});
  store_.save(summary(), ledger_.findings());
  if (failure_) std::rethrow_exception(failure_);
}

void Campaign::work() {
  std::exception_ptr failure;
  try {
    Worker(*this).run();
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
  const std::uint64_t fairShare = schedule_.remaining() / options_.jobs;
  const std::uint64_t first = programTriages_.empty() ? firstBlock : smallestBlock;
  std::uint64_t size = std::clamp(fairShare, first, pace ? largestBlock : first);
  if (pace) {
    // What is learnt from one block makes the next cheaper, so they grow with the campaign.
    const std::uint64_t learnt = programTriages_.empty() ? largestBlock : summary_.tally.cases;
    const auto timely = static_cast<std::uint64_t>(*pace * longestBlock.count());
    size = std::min(size, std::max(first, std::min(learnt, timely)));
  }
  if (options_.deadline != never) {
    const double secondsLeft = swift::Seconds(options_.deadline - Clock::now()).count();
    if (secondsLeft <= 0) return {};
    if (pace) {
      // With a margin, since cases that the deadline overtakes are not checked.
      const auto affordable = static_cast<std::uint64_t>(*pace * secondsLeft * 0.7);
      if (affordable < smallestBlock) return {};
      size = std::min(size, affordable);
    }
  }
  return schedule_.take(size);
}

void Campaign::commit(Block block, const Tally& tally, const Hits& hits) {
  for (const auto& each : toolchains_) requireUnchanged(each->compiler().toolchain());
  const std::scoped_lock lock(mutex_);
  ledger_.count(hits);
  summary_.tally.add(tally);
  insert(summary_.done, block);
  store_.save(summary(), ledger_.findings());
}

void Campaign::announce(const ReportedFinding& found) {
  const std::scoped_lock lock(mutex_);
  summary_.foundAfter.try_emplace(found.finding.id, summary().seconds);
  store_.save(summary(), ledger_.findings());
  const bool isProgram = found.finding.variants.front().check == checks::Check::Gradient;
  if (!found.known) focus_.reward(isProgram ? Subject::Program : Subject::Signature);
  if (options_.onFinding) options_.onFinding(found);
}

Summary Campaign::summary() const {
  const std::scoped_lock lock(mutex_);
  Summary current = summary_;
  current.seconds += swift::Seconds(Clock::now() - start_).count();
  current.cpuSeconds += swift::totalCpuTime().count();
  const swift::OwnUse own = swift::ownUse();
  current.ownCpuSeconds += own.cpu.count();
  current.peakBytes = std::max(current.peakBytes, own.peakBytes);
  return current;
}

}  // namespace wrtcheck::harness
