#include "harness/batch/compiler.h"

#include <algorithm>

#include "harness/batch/batch.h"
#include "model/syntax/printer.h"
#include "oracles/swift/cleanup.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using checks::Observation;
using Ending = Observation::Ending;
using swift::Stage;

Ending endingOf(const swift::Transcript& transcript) {
  if (transcript.complete) return Ending::Accepted;
  const auto& [action, step, result] = transcript.entries.back();
  const bool exited = result.ending == swift::ProcessResult::Ending::Exited;
  if (exited && result.code == 1 && step != swift::Step::Run) return Ending::Rejected;
  const swift::Fate fate = swift::fateOf(result);
  return fate == swift::Fate::Crashed ? Ending::Crashed
         : fate == swift::Fate::Hung  ? Ending::Hung
                                      : Ending::Unknown;
}

std::vector<swift::Error> errorsIn(const swift::Transcript::Entry& entry) {
  std::vector<swift::Error> errors = swift::readErrors(entry.result.err);
  // An error on the first line of an interface sums up those before it.
  if (entry.step == swift::Step::ReadInterface && errors.size() > 1 &&
      errors.back().message.location.line == 1) {
    errors.pop_back();
  }
  return errors;
}

bool printsSil(Stage stage) { return stage == Stage::Silgen || stage == Stage::Sil; }

bool printsSymbols(Stage stage) {
  return printsSil(stage) || stage == Stage::DebugIr || stage == Stage::Metadata;
}

bool hasManyActions(Stage stage) { return stage == Stage::Serialize || stage == Stage::Metadata; }

// How many more cases it takes to double the time limit. Far fewer than a busy machine manages.
double casesPerTimeLimit(Stage stage) {
  return stage == Stage::Typecheck || stage == Stage::PrintAst ? 1000 : 100;
}

// Of a program that had the toolchain to itself.
Observation observationOf(Stage stage, const swift::Transcript& transcript) {
  const swift::Transcript::Entry& last = transcript.entries.back();
  const swift::ProcessResult& result = last.result;
  Observation observation{.ending = endingOf(transcript),
                          .step = last.step,
                          .readings = swift::readMetadata(transcript),
                          .status = swift::describeEnding(result)};
  if (stage == Stage::Serialize) observation.views = swift::readViews(transcript);
  if (stage == Stage::Program && last.step == swift::Step::Run) {
    observation.printed = result.out;
    observation.crash.message = swift::before(swift::after(result.err, "Fatal error: "), "\n");
    return observation;
  }
  if (observation.ending == Ending::Crashed) {
    observation.crash = swift::readCrash(result.err);
    observation.unreadableName = swift::readUnreadableName(result.err);
    return observation;
  }
  observation.errors = errorsIn(last);
  if (stage == Stage::PrintAst) observation.attributes = swift::readPrintedAttributes(result.out);
  if (printsSil(stage)) observation.witnesses = swift::readWitnesses(result.out);
  if (printsSil(stage)) observation.symbols = swift::readSymbols(result.out);
  if (stage == Stage::DebugIr) observation.variables = swift::readDebugVariables(result.out);
  return observation;
}

// Stored output should not depend on where the toolchain is installed, or where it has run.
std::string withoutFolder(std::string text, const std::filesystem::path& folder) {
  const std::string prefix = (folder / "").string();
  for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) {
    text.erase(at, prefix.size());
  }
  const std::string scratch = (swift::temporaryRoot() / "XXXXXX").string();
  const std::string root = swift::temporaryRoot().string();
  for (std::size_t at = 0; (at = text.find(root, at)) != std::string::npos;) {
    text.replace(at, scratch.size(), ".");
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
    Batch batch(fragmentsOf(group));
    const swift::Transcript transcript =
        compiler_.run(stage_, swift::recipeFor(stage_, batch.sources()), optionsFor(group));
    switch (endingOf(transcript)) {
      case Ending::Accepted:
      case Ending::Rejected:
        return shareOut(group, batch, transcript);
      case Ending::Crashed:
        return blame(group, batch, transcript.entries.back());
      default:
        return group;
    }
  }

  Remainder shareOut(const Group& group, Batch& batch, const swift::Transcript& transcript) {
    const swift::Transcript::Entry& last = transcript.entries.back();
    const swift::ProcessResult& result = last.result;
    const swift::Views allViews =
        stage_ == Stage::Serialize ? readViews(transcript) : swift::Views{};
    if (!allViews.empty()) batch.addInterface(allViews.at(swift::View::Interface));
    const std::vector<swift::Error> allErrors = errorsIn(last);
    const bool failed = !transcript.complete;
    auto errors = batch.sortErrors(allErrors);
    if (!errors || (failed && allErrors.empty())) return group;
    auto attributes = batch.sortAttributes(stage_ == Stage::PrintAst ? result.out : "");
    auto witnesses = batch.sortWitnesses(printsSil(stage_) ? result.out : "");
    auto symbols = batch.sortSymbols(printsSil(stage_) ? result.out : "");
    auto variables = batch.sortVariables(stage_ == Stage::DebugIr ? result.out : "");
    auto views = batch.sortViews(allViews);
    auto readings = batch.sortReadings(swift::readMetadata(transcript));

    Remainder remainder;
    for (std::size_t i = 0; i < group.size(); ++i) {
      const bool rejected = !(*errors)[i].empty();
      // Past type checking, one case's error stops the compiler before it has finished the others.
      if (failed && !rejected && stage_ != Stage::Typecheck) {
        remainder.push_back(group[i]);
        continue;
      }
      conclude(group[i], {.ending = rejected ? Ending::Rejected : Ending::Accepted,
                          .step = last.step,
                          .errors = std::move((*errors)[i]),
                          .attributes = std::move(attributes[i]),
                          .witnesses = std::move(witnesses[i]),
                          .symbols = std::move(symbols[i]),
                          .variables = std::move(variables[i]),
                          .views = std::move(views[i]),
                          .readings = std::move(readings[i]),
                          .compiledAs = spellingOf(group, i, batch),
                          .status = rejected ? "exit status 1" : "exit status 0"});
    }
    return remainder;
  }

  Remainder blame(Group group, const Batch& batch, const swift::Transcript::Entry& last) {
    const swift::ProcessResult& result = last.result;
    swift::Crash crash = swift::readCrash(result.err);
    const std::optional<std::size_t> named = batch.suspect(crash);
    std::optional<std::size_t> position = named ? named : batch.mentionedIn(result.err);
    if (!position && hasManyActions(stage_)) position = narrowDown(group, last.action);
    if (!position) return group;
    const std::size_t suspect = group[*position];
    if (named && compiler_.recallFrames(crash)) {
      conclude(suspect, {.ending = Ending::Crashed,
                         .step = last.step,
                         .compiledAs = spellingOf(group, *position, batch),
                         .crash = std::move(crash),
                         .unreadableName = swift::readUnreadableName(result.err),
                         .status = swift::describeEnding(result)});
    } else {
      settle({suspect});
    }
    // A wrong guess must not cost a batch for each innocent case.
    const bool wrongGuess = !named && observations_[suspect].ending != Ending::Crashed;
    std::erase(group, suspect);
    if (!wrongGuess) return group;
    bisect(group);
    return {};
  }

  // Searches with the actions up to the one that crashes, which is far cheaper than to take each
  // half through them all.
  std::size_t narrowDown(const Group& group, std::size_t action) {
    auto first = group.begin();
    for (auto end = group.end(); end - first > 1 && Clock::now() < bounds_.deadline;) {
      const auto middle = first + (end - first) / 2;
      const Group half(first, middle);
      swift::Recipe recipe = swift::recipeFor(stage_, Batch(fragmentsOf(half)).sources());
      recipe.actions.resize(action + 1);
      const bool crashes =
          endingOf(compiler_.run(stage_, recipe, optionsFor(half))) == Ending::Crashed;
      (crashes ? end : first) = middle;
    }
    return static_cast<std::size_t>(first - group.begin());
  }

  [[nodiscard]] swift::RunOptions optionsFor(const Group& group) const {
    return {compiler_.timeLimit_ *
            (1 + static_cast<double>(group.size()) / casesPerTimeLimit(stage_))};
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
    // Errors of these stages come all at once, so that small batches would save nothing.
    const bool atOnce = stage_ == Stage::Typecheck || hasManyActions(stage_);
    const bool spoilsBatch = ending != Ending::Accepted && (ending != Ending::Rejected || !atOnce);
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
  return observeAlone(stage, swift::recipeFor(stage, program.sources()));
}

Observation Compiler::observeIn(const std::filesystem::path& folder, Stage stage,
                                const swift::Action& action, swift::Seconds timeLimit) {
  swift::ProcessResult result =
      swift::runCommand(toolchain_, action.command, folder, {timeLimit}, stop_);
  const bool complete = succeeded(result);
  const swift::Transcript transcript{{{0, action.step, std::move(result)}}, complete};
  account(stage, transcript);
  Observation observation = observationOf(stage, transcript);
  observation.output = transcript.entries[0].result.err;
  return observation;
}

Observation Compiler::observeAlone(Stage stage, const swift::Recipe& recipe) {
  swift::Transcript transcript = run(stage, recipe, {timeLimit_});
  Observation observation = observationOf(stage, transcript);
  if (observation.ending == Ending::Crashed && !recallFrames(observation.crash)) {
    transcript = run(stage, recipe, {timeLimit_ * 2, swift::Frames::Names});
    observation.crash.frames = swift::readCrash(transcript.entries.back().result.err).frames;
    const std::scoped_lock lock(mutex_);
    framesByShape_[observation.crash.stackShape] = observation.crash.frames;
  }
  for (std::string& output : outputsOf(transcript, recipe)) {
    observation.output += withoutFolder(std::move(output), toolchain_.folder);
    observation.outputEnds.push_back(observation.output.size());
  }
  return observation;
}

std::vector<Observation> Compiler::observeOnce(Stage stage,
                                               const std::vector<const Program*>& programs) {
  const std::scoped_lock lock(rememberedMutex_);
  std::vector<Observation*> answers;
  std::vector<Observation*> missing;
  std::vector<const Program*> unseen;
  Remembered fresh;
  for (const Program* program : programs) {
    const std::pair key(stage, syntax::print(program->tree()));
    const auto [entry, isNew] = (remembered_.contains(key) ? remembered_ : fresh).try_emplace(key);
    answers.push_back(&entry->second);
    if (!isNew) continue;
    missing.push_back(&entry->second);
    unseen.push_back(program);
  }
  std::vector<Observation> observations = observe(stage, unseen);
  for (std::size_t i = 0; i < missing.size(); ++i) *missing[i] = std::move(observations[i]);
  remembered_.merge(fresh);
  observations.clear();
  for (const Observation* answer : answers) observations.push_back(*answer);
  return observations;
}

std::vector<Observation> Compiler::observe(Stage stage, const std::vector<const Program*>& programs,
                                           const Bounds& bounds) {
  return Session(*this, stage, programs, bounds).observeAll();
}

std::vector<swift::Demangling> Compiler::demangle(const std::vector<std::string>& symbols) {
  return swift::demangleAll(symbols, [&](const swift::Command& command) {
    const swift::ScratchFolder scratch;
    swift::ProcessResult result =
        swift::runCommand(toolchain_, command, scratch.path(), {timeLimit_}, stop_);
    result.err = withoutFolder(std::move(result.err), toolchain_.folder);
    return result;
  });
}

bool Compiler::isSpent(const Program& program) const {
  return program.fragment() != nullptr && planner_.isSpent(*program.fragment());
}

std::map<Stage, Compiler::Effort> Compiler::effort() const {
  const std::scoped_lock lock(mutex_);
  return effort_;
}

swift::Transcript Compiler::run(Stage stage, const swift::Recipe& recipe,
                                const swift::RunOptions& options) {
  swift::Transcript transcript = swift::follow(recipe, toolchain_, options, stop_);
  account(stage, transcript);
  return transcript;
}

void Compiler::account(Stage stage, const swift::Transcript& transcript) {
  const std::scoped_lock lock(mutex_);
  for (const swift::Transcript::Entry& entry : transcript.entries) {
    effort_[stage].processes += 1;
    effort_[stage].cpu += entry.result.cpu;
    if (entry.result.ending != swift::ProcessResult::Ending::Exited)
      effort_[stage].lost += entry.result.cpu;
  }
}

bool Compiler::recallFrames(swift::Crash& crash) const {
  if (!crash.vague || !crash.frames.empty() || crash.stackShape.empty()) return true;
  const std::scoped_lock lock(mutex_);
  const auto found = framesByShape_.find(crash.stackShape);
  if (found != framesByShape_.end()) crash.frames = found->second;
  return found != framesByShape_.end();
}

}  // namespace wrtcheck::harness
