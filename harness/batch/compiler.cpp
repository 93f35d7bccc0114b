#include "harness/batch/compiler.h"

#include <algorithm>

#include "harness/batch/batch.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using checks::Observation;
using Ending = Observation::Ending;
using swift::Stage;

Ending endingOf(const swift::ProcessResult& result) {
  switch (result.ending) {
    case swift::ProcessResult::Ending::Exited:
      return result.code == 0   ? Ending::Accepted
             : result.code == 1 ? Ending::Rejected
                                : Ending::Crashed;
    case swift::ProcessResult::Ending::Signalled:
      return swift::diedOfItself(result) ? Ending::Crashed : Ending::Unknown;
    case swift::ProcessResult::Ending::TimedOut:
      return Ending::Hung;
    case swift::ProcessResult::Ending::TooMuchOutput:
      break;
  }
  return Ending::Unknown;
}

bool printsSil(Stage stage) { return stage == Stage::Silgen || stage == Stage::Sil; }

bool printsSymbols(Stage stage) { return printsSil(stage) || stage == Stage::DebugIr; }

// How many more cases it takes to double the time limit. Far fewer than a busy machine manages.
double casesPerTimeLimit(Stage stage) { return printsSymbols(stage) ? 100 : 1000; }

// Stored output should not depend on where the toolchain is installed.
std::string withoutFolder(std::string text, const std::filesystem::path& folder) {
  const std::string prefix = (folder / "").string();
  for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) {
    text.erase(at, prefix.size());
  }
  return text;
}

}  // namespace

// One call of observe().
class Compiler::Session {
 public:
  using Group = std::vector<std::size_t>;

  Session(Compiler& compiler, Stage stage, const std::vector<const Program*>& programs,
          const Bounds& bounds)
      : compiler_(compiler),
        stage_(stage),
        programs_(programs),
        bounds_(bounds),
        observations_(programs.size(), {.status = "out of time"}) {}

  std::vector<Observation> observeAll() && {
    std::map<Compartment, Group> compartments;
    for (std::size_t i = 0; i < programs_.size(); ++i) {
      if (const Fragment* fragment = programs_[i]->fragment()) {
        compartments[fragment->compartment].push_back(i);
      } else {
        settle({i});
      }
    }
    for (const auto& [compartment, members] : compartments) settleAsPlanned(members);
    return std::move(observations_);
  }

 private:
  [[nodiscard]] std::vector<const Fragment*> fragmentsOf(const Group& group) const {
    std::vector<const Fragment*> fragments;
    fragments.reserve(group.size());
    for (const std::size_t i : group) fragments.push_back(programs_[i]->fragment());
    return fragments;
  }

  void settleAsPlanned(const Group& members) {
    if (bounds_.soughtCrash) return settle(members);
    for (Group& group : compiler_.planner_.plan(stage_, fragmentsOf(members))) {
      for (std::size_t& position : group) position = members[position];
      settle(group);
    }
  }

  void settle(const Group& group) {
    if (group.empty() || found_ || Clock::now() > bounds_.deadline) return;
    if (group.size() == 1) {
      conclude(group[0], compiler_.observeAlone(stage_, *programs_[group[0]]));
      return;
    }
    // The batch and its output are gone before the rest is tried.
    const Remainder remainder = attempt(group);
    if (remainder.size() == group.size()) {
      bisect(group);
    } else if (!remainder.empty()) {
      settleAsPlanned(remainder);
    }
  }

  using Remainder = Group;

  // Compiles the group as one batch. Gives the cases that this has not settled.
  Remainder attempt(const Group& group) {
    const Batch batch(fragmentsOf(group));
    const double allowance = 1 + static_cast<double>(group.size()) / casesPerTimeLimit(stage_);
    const swift::ProcessResult result =
        compiler_.run({stage_, batch.sources(), compiler_.timeLimit_ * allowance});
    switch (endingOf(result)) {
      case Ending::Accepted:
      case Ending::Rejected:
        return shareOut(group, batch, result);
      case Ending::Crashed:
        return blame(group, batch, result);
      default:
        return group;
    }
  }

  Remainder shareOut(const Group& group, const Batch& batch, const swift::ProcessResult& result) {
    const std::vector<swift::Error> allErrors = swift::readErrors(result.err);
    const bool failed = result.code != 0;
    auto errors = batch.sortErrors(allErrors);
    if (!errors || (failed && allErrors.empty())) return group;
    auto attributes = batch.sortAttributes(stage_ == Stage::PrintAst ? result.out : "");
    auto witnesses = batch.sortWitnesses(printsSil(stage_) ? result.out : "");
    auto symbols = batch.sortSymbols(printsSil(stage_) ? result.out : "");
    auto variables = batch.sortVariables(stage_ == Stage::DebugIr ? result.out : "");

    Remainder remainder;
    for (std::size_t i = 0; i < group.size(); ++i) {
      const bool rejected = !(*errors)[i].empty();
      // Past type checking, one case's error stops the compiler before it has finished the others.
      if (failed && !rejected && stage_ != Stage::Typecheck) {
        remainder.push_back(group[i]);
        continue;
      }
      conclude(group[i], {.ending = rejected ? Ending::Rejected : Ending::Accepted,
                          .errors = std::move((*errors)[i]),
                          .attributes = std::move(attributes[i]),
                          .witnesses = std::move(witnesses[i]),
                          .symbols = std::move(symbols[i]),
                          .variables = std::move(variables[i]),
                          .compiledAs = spellingOf(group, i, batch),
                          .status = rejected ? "exit status 1" : "exit status 0"});
    }
    return remainder;
  }

  Remainder blame(Group group, const Batch& batch, const swift::ProcessResult& result) {
    swift::Crash crash = swift::readCrash(result.err);
    const std::optional<std::size_t> position = batch.suspect(crash);
    if (!position) return group;
    const std::size_t suspect = group[*position];
    if (compiler_.recallFrames(crash)) {
      conclude(suspect, {.ending = Ending::Crashed,
                         .compiledAs = spellingOf(group, *position, batch),
                         .crash = std::move(crash),
                         .unreadableName = swift::readUnreadableName(result.err),
                         .status = swift::describeEnding(result)});
    } else {
      settle({suspect});
    }
    std::erase(group, suspect);
    return group;
  }

  [[nodiscard]] std::optional<syntax::Source> spellingOf(const Group& group, std::size_t position,
                                                         const Batch& batch) const {
    if (!printsSymbols(stage_)) return std::nullopt;
    return batch.spelling(*programs_[group[position]]->fragment(), position);
  }

  void bisect(const Group& group) {
    const auto middle = group.begin() + static_cast<std::ptrdiff_t>(group.size() / 2);
    settle({group.begin(), middle});
    settle({middle, group.end()});
  }

  void conclude(std::size_t index, Observation observation) {
    const Ending ending = observation.ending;
    const bool spoilsBatch =
        ending != Ending::Accepted && (ending != Ending::Rejected || stage_ != Stage::Typecheck);
    if (bounds_.soughtCrash) {
      found_ |= ending == Ending::Crashed && signature(observation.crash) == bounds_.soughtCrash;
    } else if (const Fragment* fragment = programs_[index]->fragment()) {
      compiler_.planner_.record(stage_, *fragment, spoilsBatch);
    }
    observations_[index] = std::move(observation);
  }

  Compiler& compiler_;
  Stage stage_;
  const std::vector<const Program*>& programs_;
  const Bounds& bounds_;
  bool found_ = false;
  std::vector<Observation> observations_;
};

Compiler::Compiler(swift::Toolchain toolchain, swift::Seconds timeLimit,
                   const swift::StopFlag& stop)
    : toolchain_(std::move(toolchain)), timeLimit_(timeLimit), stop_(stop) {}

Observation Compiler::observeAlone(Stage stage, const Program& program) {
  swift::FrontendJob job{stage, program.sources(), timeLimit_};
  swift::ProcessResult result = run(job);
  Observation observation{.ending = endingOf(result), .status = swift::describeEnding(result)};
  if (observation.ending == Ending::Crashed) {
    observation.crash = swift::readCrash(result.err);
    observation.unreadableName = swift::readUnreadableName(result.err);
    if (!recallFrames(observation.crash)) {
      job.frames = swift::Frames::Names;
      job.timeLimit *= 2;
      result = run(job);
      observation.crash.frames = swift::readCrash(result.err).frames;
      const std::scoped_lock lock(mutex_);
      framesByShape_[observation.crash.stackShape] = observation.crash.frames;
    }
  } else {
    observation.errors = swift::readErrors(result.err);
    if (stage == Stage::PrintAst) observation.attributes = swift::readPrintedAttributes(result.out);
    if (printsSil(stage)) observation.witnesses = swift::readWitnesses(result.out);
    if (printsSil(stage)) observation.symbols = swift::readSymbols(result.out);
    if (stage == Stage::DebugIr) observation.variables = swift::readDebugVariables(result.out);
  }
  observation.output = withoutFolder(result.err, toolchain_.folder) + result.out;
  return observation;
}

std::vector<Observation> Compiler::observe(Stage stage, const std::vector<const Program*>& programs,
                                           const Bounds& bounds) {
  return Session(*this, stage, programs, bounds).observeAll();
}

std::vector<swift::Demangling> Compiler::demangle(const std::vector<std::string>& symbols) {
  return swift::demangleAll(symbols, [&](const swift::Command& command) {
    swift::ProcessResult result = swift::runCommand(toolchain_, command, timeLimit_, stop_);
    result.err = withoutFolder(std::move(result.err), toolchain_.folder);
    return result;
  });
}

std::map<Stage, Compiler::Effort> Compiler::effort() const {
  const std::scoped_lock lock(mutex_);
  return effort_;
}

swift::ProcessResult Compiler::run(const swift::FrontendJob& job) {
  swift::ProcessResult result = swift::runFrontend(toolchain_, job, stop_);
  const std::scoped_lock lock(mutex_);
  effort_[job.stage].processes += 1;
  effort_[job.stage].cpu += result.cpu;
  return result;
}

bool Compiler::recallFrames(swift::Crash& crash) const {
  if (!crash.vague || !crash.frames.empty() || crash.stackShape.empty()) return true;
  const std::scoped_lock lock(mutex_);
  const auto found = framesByShape_.find(crash.stackShape);
  if (found != framesByShape_.end()) crash.frames = found->second;
  return found != framesByShape_.end();
}

}  // namespace wrtcheck::harness
