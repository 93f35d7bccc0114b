#include "harness/campaign/worker.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/subjects/program/program_case.h"
#include "harness/subjects/signature/reference_subject.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using checks::Check;
using Checks = std::vector<Check>;

// So few cases keep the triggers of known bugs, to count hits and to notice fixes.
constexpr std::uint64_t oneUncuredIn = 24;
// So few swarm blocks are built with and without optimization, if they do not fail.
constexpr std::uint64_t oneBuiltTwiceIn = 24;
// So few swarm blocks are made from the corpus.
constexpr std::uint64_t oneMutatedIn = 4;

enum class Round : std::uint8_t { First, OtherOptimization };

struct Numbered {
  std::size_t index;  // In the block.
  CasePtr testCase;
};

class BlockRun {
 public:
  BlockRun(const WorkerContext& context, Block block, Deadline endOfChecking)
      : context_(context), block_(block), bounds_{endOfChecking}, tallies_(block.size()) {}

  BlockResult run() && {
    for (const SubjectKind subject : {SubjectKind::Signature, SubjectKind::Program}) {
      const Clock::time_point start = Clock::now();
      examineAll(subject);
      context_.timeShare.spend(subject, Clock::now() - start);
      if (subject == subjectOf(context_.setup.checks.front()))
        context_.underway.cases += block_.size();
    }
    context_.underway.failures += failures_.size();
    // The smallest are the quickest to reduce, and then explain the others.
    for (const auto& entry : failures_) {
      settle(entry.second);
      --context_.underway.failures;
    }

    for (std::size_t i = 0; i < block_.size(); ++i) {
      if (late_.contains(i)) continue;
      tallies_[i].cases = 1;
      result_.tally.add(tallies_[i]);
      const std::uint64_t position = block_.first + i;
      if (result_.done.empty() || result_.done.back().end != position)
        result_.done.push_back({position, position});
      ++result_.done.back().end;
    }
    return std::move(result_);
  }

 private:
  struct Queued {
    std::size_t index;
    Round round;
    Sighted sighted;
  };

  [[nodiscard]] std::uint64_t numberOf(std::size_t index) const {
    return caseNumber(context_.setup.shard, block_.first + index);
  }

  // It depends on the seed and the number alone.
  [[nodiscard]] bool isDrawn(std::string_view sample, std::uint64_t number,
                             std::uint64_t oneIn) const {
    const std::string key = fmt::format("{} {} {}", context_.setup.seed, number, sample);
    return (swift::stableHash(key) >> 8U) % oneIn == 0;
  }

  [[nodiscard]] CasePtr caseOf(SubjectKind subject, std::uint64_t number) const {
    const Setup& setup = context_.setup;
    if (context_.stop) throw swift::Interrupted();
    try {
      if (subject == SubjectKind::Program) {
        return generatedProgram(setup.seed, number,
                                {program::featuresNamed(setup.requiredFeatures),
                                 program::featuresNamed(setup.excludedFeatures)});
      }
      SignaturePtr signature = generatedCase(context_.source.at(number), context_.judges);
      static_cast<void>(signature->verdicts());
      return signature;
    } catch (const std::exception& error) {
      throw std::runtime_error(fmt::format("internal error on case {} of seed {}: {}", number,
                                           setup.seed, error.what()));
    }
  }

  // In place of the programs of some swarm blocks.
  void addMutants(std::vector<Numbered>& cases) {
    std::map<std::uint64_t, Group> swarms;
    for (const Numbered& each : cases)
      swarms[numberOf(each.index) / generators::swarmBlock].push_back(each.index);
    for (const auto& [swarm, indices] : swarms) {
      if (!isDrawn("mutated", swarm, oneMutatedIn)) continue;
      const Programs mutants = context_.feedback.mutants(swarm, indices.size());
      for (std::size_t i = 0; i < mutants.size(); ++i) {
        cases[indices[i]].testCase = mutants[i];
        tallies_[indices[i]].mutants = 1;
      }
    }
  }

  void examineAll(SubjectKind subject) {
    Checks checks = context_.setup.checks;
    std::erase_if(checks, [&](Check each) { return subjectOf(each) != subject; });
    if (checks.empty()) return;
    const bool hasChoice = context_.isAdaptive && checks.size() < context_.setup.checks.size();
    const std::size_t count =
        hasChoice ? context_.timeShare.share(subject, block_.size()) : block_.size();
    std::vector<Numbered> cases;
    for (std::size_t i = 0; i < count; ++i) cases.push_back({i, nullptr});
    if (subject == SubjectKind::Program && context_.isAdaptive) addMutants(cases);
    for (auto& [index, testCase] : cases) {
      if (!testCase) testCase = caseOf(subject, numberOf(index));
    }
    if (subject == SubjectKind::Signature)
      examine(context_.reference, cases, ReferenceSubject::checks(), Round::First);
    for (const Target& target : context_.toolchains) {
      for (std::size_t i = count; i < block_.size(); ++i) skip(i, target, checks);
      const std::set<std::size_t> failed = examine(target, cases, checks, Round::First);
      std::vector<Numbered> again;
      for (const auto& [index, testCase] : cases) {
        if (!failed.contains(index) &&
            !isDrawn("twice", numberOf(index) / generators::swarmBlock, oneBuiltTwiceIn))
          continue;
        if (CasePtr other = testCase->varied(Case::Variation::OtherOptimization))
          again.push_back({index, std::move(other)});
      }
      if (!again.empty()) examine(target, again, checks, Round::OtherOptimization);
    }
  }

  void skip(std::size_t index, const Target& target, const Checks& checks) {
    for (const Check check : checks) tallies_[index].counts[target.label][check].skipped = 1;
  }

  // Cures the case, unless it is in the sample. None if it is not worth a compiler's time.
  std::optional<Entry> prepare(const Target& target, const Numbered& each, const Checks& checks,
                               Round round) {
    if (!target.compiler) return Entry{each.testCase};
    const std::uint64_t number = numberOf(each.index);
    Scope scope{subjectOf(checks.front())};
    for (const Check check : checks::allChecks()) {
      // Every check of a signature has it type-checked, and most have it compiled.
      const bool isBasic = check == Check::Legality ||
                           (check == Check::Compile && checks != Checks{Check::Legality});
      const bool isTaken = std::ranges::count(checks, check) > 0 &&
                           (checks.size() == 1 || isDrawn(name(check), number, oneCaseIn(check)));
      if (!isBasic && !isTaken) scope.leftOut.push_back(check);
    }
    Attributor& attributor = context_.triage.attributorOf(target);
    const bool isSampled = round == Round::First && isDrawn("uncured", number, oneUncuredIn);
    Entry entry{each.testCase, {}, scope.leftOut};
    const PlacedCase placed(each.testCase);
    std::vector<KnownBug*> bugs = attributor.bugsIn(placed, scope);
    if (!bugs.empty() && !isSampled) {
      const PlacedCase cured = attributor.avoiding(placed, scope);
      entry.testCase = cured.testCase();
      if (entry.testCase != each.testCase) {
        tallies_[each.index].cured = 1;
        bugs = attributor.bugsIn(cured, scope);
      }
    }
    entry.hazards = hazardsOf(bugs);
    if (isSampled) uncured_[each.index] = std::move(bugs);
    const bool maySkip = context_.isAdaptive && !isSampled;
    if (!maySkip || !target.subjectFor(checks.front()).isSpent(entry)) return entry;
    // What stops a later stage can still be type-checked.
    if (checks.size() == 1 || std::ranges::count(checks, Check::Legality) == 0) return std::nullopt;
    return prepare(target, each, {Check::Legality}, round);
  }

  // Gives the indices of the cases that have failed.
  std::set<std::size_t> examine(const Target& target, const std::vector<Numbered>& cases,
                                const Checks& checks, Round round) {
    uncured_.clear();
    std::vector<std::size_t> indices;
    std::vector<Entry> entries;
    for (const Numbered& each : cases) {
      if (std::optional<Entry> entry = prepare(target, each, checks, round)) {
        indices.push_back(each.index);
        entries.push_back(std::move(*entry));
      } else if (round == Round::First) {
        skip(each.index, target, checks);
      }
    }
    const auto outcomes = target.subjectFor(checks.front()).examine(entries, checks, bounds_);
    std::set<std::size_t> failed;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      for (std::size_t j = 0; j < checks.size(); ++j) {
        const Outcome& outcome = outcomes[i][j];
        if (round == Round::First) count(indices[i], target, checks[j], entries[i], outcome);
        if (isOutOfTime(outcome.result)) late_.insert(indices[i]);
        const auto* symptom = std::get_if<checks::Symptom>(&outcome.result);
        if (symptom == nullptr) continue;
        failed.insert(indices[i]);
        Sighted sighted{target, {entries[i].testCase, checks[j], *symptom}};
        for (const std::size_t other : outcome.batch ? *outcome.batch : Group{}) {
          if (!std::holds_alternative<checks::Agreed>(outcomes[other][j].result)) continue;
          (other < i ? sighted.neighbours.before : sighted.neighbours.after)
              .push_back(entries[other].testCase);
        }
        if (context_.setup.corpus.empty() && tallies_[indices[i]].mutants == 0)
          sighted.provenance = {context_.setup.seed, numberOf(indices[i])};
        failures_.emplace(entries[i].testCase->text().size(),
                          Queued{indices[i], round, std::move(sighted)});
      }
    }
    noticeFixes(failed);
    return failed;
  }

  void count(std::size_t index, const Target& target, Check check, const Entry& entry,
             const Outcome& outcome) {
    Tally& tally = tallies_[index];
    Counts& counts = tally.counts[target.label][check];
    const bool isUnderTest = target.compiler || context_.toolchains.empty();
    if (isUnderTest) entry.testCase->addCoverage(check, outcome.result, tally);
    if (outcome.onBaseline) ++tally.fixes[outcome.onBaseline->title];
    if (const auto* agreed = std::get_if<checks::Agreed>(&outcome.result)) {
      counts = {.agreed = 1, .items = agreed->items};
    } else if (const auto* doubt = std::get_if<checks::Inconclusive>(&outcome.result)) {
      counts.inconclusive = 1;
      if (isUnderTest) addDoubt(index, check, *doubt);
    } else if (std::holds_alternative<checks::Skipped>(outcome.result)) {
      counts.skipped = 1;
    }
  }

  void addDoubt(std::size_t index, Check check, const checks::Inconclusive& doubt) {
    if (doubt.reason == checks::Reason::OutOfTime) late_.insert(index);
    ++tallies_[index].doubts[fmt::format("{}: {}", name(check), describe(doubt))];
  }

  // A case that holds a trigger and does not fail is a reason to try the bug's reproducer.
  void noticeFixes(const std::set<std::size_t>& failed) {
    for (const auto& [index, bugs] : uncured_) {
      if (failed.contains(index) || late_.contains(index)) continue;
      for (KnownBug* bug : bugs) {
        if (bug->belief() == true && std::holds_alternative<Absent>(bug->presence()))
          ++result_.tally.fixes[fmt::format("{}: {}", bug->entry().id, bug->entry().title)];
      }
    }
  }

  void settle(const Queued& queued) {
    const Triage::Verdict verdict = context_.triage.settle(queued.sighted, context_.deadline);
    const Check check = queued.sighted.failure.check;
    Tally& tally = tallies_[queued.index];
    Counts& counts = tally.counts[queued.sighted.target.label][check];
    if (const auto* id = std::get_if<std::string>(&verdict)) {
      // Both builds of a program may hit one bug.
      if (hits_.emplace(queued.index, &queued.sighted.target, check, *id).second) ++tally.hits[*id];
      counts = {.disagreed = 1};
      return;
    }
    const auto& doubt = std::get<checks::Inconclusive>(verdict);
    if (doubt.reason == checks::Reason::OutOfTime) ++result_.unsettled;
    addDoubt(queued.index, check, doubt);
    if (counts.conclusive() == 0) counts.inconclusive = 1;
  }

  const WorkerContext& context_;
  Block block_;
  Bounds bounds_;
  std::vector<Tally> tallies_;  // Of each case.
  std::set<std::size_t> late_;
  std::map<std::size_t, std::vector<KnownBug*>> uncured_;
  std::multimap<std::size_t, Queued> failures_;  // By size.
  std::set<std::tuple<std::size_t, const Target*, Check, std::string>> hits_;
  BlockResult result_;
};

}  // namespace

BlockResult runBlock(const WorkerContext& context, Block block, Deadline endOfChecking) {
  return BlockRun(context, block, endOfChecking).run();
}

}  // namespace wrtcheck::harness
