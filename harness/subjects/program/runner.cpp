#include "harness/subjects/program/runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "harness/subjects/program/unit.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using checks::Observation;
using Ending = Observation::Ending;

}  // namespace

// One call of observe().
class Runner::Session {
 public:
  Session(Runner& runner, const Work& work)
      : runner_(runner), compiler_(runner.compiler_), work_(work) {}

  std::vector<Observed> observeAll() && {
    const auto stopsCompiler = [](const Observation& seen) {
      return seen.ending != Ending::Accepted;
    };
    std::vector<Observed> observed =
        runInBatches({work_.members, [&](const Group& group) { return compile(group); },
                      stopsCompiler, work_.isEnough},
                     runner_.compiling_, work_.deadline);

    Group runnable;
    for (std::size_t i = 0; i < observed.size(); ++i) {
      const std::optional<Observation>& seen = observed[i].observation;
      if (work_.run && seen && !stopsCompiler(*seen) && work_.programs[i]->tree().probe)
        runnable.push_back(i);
    }
    const auto positionsOf = [&](const Group& group) {
      Group positions;
      for (const std::size_t each : group) positions.push_back(runnable[each]);
      return positions;
    };
    const auto attempt = [&](const Group& group) {
      Attempt own = linkAndRun(positionsOf(group));
      Attempt renumbered{{}, std::move(own.failure)};
      for (const std::size_t each : group) {
        if (auto node = own.observed.extract(runnable[each]))
          renumbered.observed[each] = std::move(node.mapped());
      }
      return renumbered;
    };
    const auto stopsLinker = [&](const Observation& seen) {
      return stopsCompiler(seen) && seen.step != swift::Step::Run;
    };
    std::vector<Observed> ran = runInBatches(
        {std::vector<Member>(runnable.size(), {0}), attempt, stopsLinker}, runner_.linking_, never);
    std::map<const Group*, std::shared_ptr<const Group>> batches;
    for (std::size_t i = 0; i < ran.size(); ++i) {
      std::shared_ptr<const Group>& batch = batches[ran[i].batch.get()];
      if (!batch) batch = std::make_shared<const Group>(positionsOf(*ran[i].batch));
      observed[runnable[i]] = {std::move(ran[i].observation), batch};
    }
    return observed;
  }

 private:
  Observation take(swift::Step step, const swift::Command& command, std::size_t programs,
                   const swift::CoverageProbe::Watch* watch = nullptr) {
    return compiler_.observeBatch(scratch_.path(), {step, command},
                                  timeLimitFor(compiler_, programs), watch);
  }

  Attempt compile(const Group& group) {
    const Unit unit(work_.programs, group, fmt::format("unit{}", ++units_));
    for (const syntax::Source& source : unit.build().sources)
      scratch_.write(source.name, source.text);
    const Clock::time_point start = Clock::now();
    std::optional<swift::CoverageProbe::Watch> watch;
    if (compiler_.probe() != nullptr)
      watch.emplace(*compiler_.probe(), runner_.explorer_.blocksToWatch());
    Observation seen;
    for (const swift::Command& command : unit.build().commands) {
      seen = take(swift::Step::Compile, command, group.size(), watch ? &*watch : nullptr);
      if (seen.ending != Ending::Accepted) break;
    }
    const swift::Blocks reached = watch ? watch->collect() : swift::Blocks{};
    if (seen.ending != Ending::Accepted) return blame(group, unit, std::move(seen));
    // The candidates of a search are all close to a failure, and would be poor parents.
    if (watch && !work_.isEnough) {
      Programs programs;
      for (const std::size_t position : group) programs.push_back(work_.programs[position]);
      runner_.explorer_.note(std::move(programs), reached, Clock::now() - start);
    }
    Attempt attempt;
    const auto compiled = std::make_shared<const Compiled>(Compiled{group, unit.build().objects});
    for (const std::size_t position : group) {
      compiled_[position] = compiled;
      attempt.observed[position] = {Ending::Accepted};
    }
    return attempt;
  }

  Attempt blame(const Group& group, const Unit& unit, Observation seen) {
    Attempt attempt{{}, std::move(seen)};
    Observation& failure = attempt.failure;
    if (failure.ending == Ending::Crashed) {
      const auto guilty = group.size() == 1 ? group[0] : unit.suspect(failure.crash);
      if (!guilty) {
        attempt.suspect = mentionedIn(failure.output, group);
        return attempt;
      }
      if (!compiler_.recallFrames(failure.crash)) nameFrames(failure, *guilty);
      attempt.observed[*guilty] = failure;
    } else if (group.size() == 1) {
      attempt.observed[group[0]] = failure;
    } else {
      for (const swift::Error& error : failure.errors) {
        const std::optional<std::size_t> owner = unit.ownerOf(error.message.location);
        if (!owner) continue;
        attempt.observed.try_emplace(*owner, Observation{Ending::Rejected})
            .first->second.errors.push_back(error);
      }
    }
    return attempt;
  }

  void nameFrames(Observation& crash, std::size_t guilty) {
    const Variant alone = standalone(*work_.programs[guilty]);
    Observation seen =
        compiler_.observe(swift::Stage::Program, swift::recipeOf(alone.sources, alone.commands));
    if (seen.ending == Ending::Crashed) crash = std::move(seen);
  }

  // Compiles a unit again if it has a program with a probe that is not in the group.
  std::optional<Attempt> separate(const Group& group) {
    const auto isWanted = [&](std::size_t each) { return std::ranges::binary_search(group, each); };
    const auto isInTheWay = [&](std::size_t each) {
      return !isWanted(each) && work_.programs[each]->tree().probe;
    };
    for (const std::size_t position : group) {
      Group members = compiled_.at(position)->members;
      if (std::ranges::none_of(members, isInTheWay)) continue;
      std::erase_if(members, std::not_fn(isWanted));
      Attempt again = compile(members);
      if (again.observed.empty() || again.observed.begin()->second.ending != Ending::Accepted)
        return again;
    }
    return std::nullopt;
  }

  Attempt linkAndRun(const Group& group) {
    if (std::optional<Attempt> failed = separate(group)) return std::move(*failed);
    // In the order in which a program is linked by itself.
    std::vector<std::string> objects;
    std::set<const Compiled*> units;
    for (const std::size_t position : group) {
      const Compiled& unit = *compiled_.at(position);
      if (units.insert(&unit).second) std::ranges::copy(unit.objects, std::back_inserter(objects));
    }
    scratch_.write(launcherObject, runner_.launcher());
    Attempt attempt{{}, take(swift::Step::Link, linkProbes(objects), group.size())};
    if (attempt.failure.ending == Ending::Accepted) return run(group);
    if (group.size() == 1) attempt.observed[group[0]] = attempt.failure;
    for (const std::string_view line : swift::split(attempt.failure.output, '\n')) {
      if (const auto named = mentionedIn(swift::after(line, "undefined"), group))
        attempt.observed[*named] = attempt.failure;
    }
    return attempt;
  }

  // Starts again after each probe that dies.
  Attempt run(Group members) {
    Attempt attempt;
    while (!members.empty()) {
      Observation seen = take(swift::Step::Run, runProbes(members), members.size());
      const std::string printed = std::move(seen.printed);
      std::vector<std::string_view> parts = swift::split(printed, checks::probeHeading);
      parts.resize(std::clamp<std::size_t>(parts.size(), 2, members.size() + 1));
      const std::size_t begun = parts.size() - 1;
      if (swift::mentions(seen.status, fmt::format("signal {}", SIGALRM)))
        seen.ending = Ending::Hung;
      for (std::size_t i = 0; i < begun; ++i) {
        Observation own = i + 1 == begun ? seen : Observation{Ending::Accepted, swift::Step::Run};
        own.printed = swift::after(parts[i + 1], "\n");
        attempt.observed[members[i]] = std::move(own);
      }
      members.erase(members.begin(), members.begin() + static_cast<std::ptrdiff_t>(begun));
    }
    return attempt;
  }

  struct Compiled {
    Group members;
    std::vector<std::string> objects;
  };

  Runner& runner_;
  swift::Compiler& compiler_;
  const Work& work_;
  swift::ScratchFolder scratch_;
  std::size_t units_ = 0;
  std::map<std::size_t, std::shared_ptr<const Compiled>> compiled_;  // The latest unit of each.
};

std::vector<Observed> Runner::observe(const Work& work) {
  return Session(*this, work).observeAll();
}

std::string Runner::launcher() {
  const std::scoped_lock lock(mutex_);
  if (!launcher_.empty()) return launcher_;
  const swift::ScratchFolder scratch;
  scratch.write(launcherSource().name, launcherSource().text);
  const Observation seen = compiler_.observeBatch(
      scratch.path(), {swift::Step::Compile, compileLauncher()}, compiler_.timeLimit());
  launcher_ = scratch.read(launcherObject);
  if (seen.ending != Ending::Accepted || launcher_.empty()) {
    throw swift::ToolchainError(
        fmt::format("Swift {} cannot compile the program that calls the probes: {}",
                    compiler_.toolchain().version, seen.output));
  }
  return launcher_;
}

}  // namespace wrtcheck::harness
