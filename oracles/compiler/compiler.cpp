#include "oracles/compiler/compiler.h"

#include "oracles/compiler/preflight.h"
#include "oracles/swift/cleanup.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

using checks::Observation;
using Ending = Observation::Ending;

// Of a program that had the toolchain to itself.
Observation observationOf(Stage stage, const Transcript& transcript) {
  const Transcript::Entry& last = transcript.entries.back();
  const ProcessResult& result = last.result;
  Observation observation{.ending = endingOf(transcript),
                          .step = last.step,
                          .readings = readMetadata(transcript),
                          .status = describeEnding(result)};
  if (stage == Stage::Serialize) observation.views = readViews(transcript);
  if (stage == Stage::Program && last.step == Step::Run) {
    observation.printed = result.out;
    observation.crash.message = before(after(result.err, "Fatal error: "), "\n");
    return observation;
  }
  if (observation.ending == Ending::Crashed) {
    observation.crash = readCrash(result.err);
    observation.unreadableName = readUnreadableName(result.err);
    return observation;
  }
  observation.errors = errorsIn(last);
  if (stage == Stage::PrintAst) observation.attributes = readPrintedAttributes(result.out);
  if (printsSil(stage)) observation.witnesses = readWitnesses(result.out);
  if (printsSil(stage)) observation.symbols = readSymbols(result.out);
  if (stage == Stage::DebugIr) observation.variables = readDebugVariables(result.out);
  return observation;
}

}  // namespace

std::string withoutFolder(std::string text, const std::filesystem::path& folder) {
  const std::string prefix = (folder / "").string();
  for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) {
    text.erase(at, prefix.size());
  }
  const std::string scratch = (temporaryRoot() / "XXXXXX").string();
  const std::string root = temporaryRoot().string();
  for (std::size_t at = 0; (at = text.find(root, at)) != std::string::npos;) {
    text.replace(at, scratch.size(), ".");
  }
  return text;
}

Ending endingOf(const Transcript& transcript) {
  if (transcript.complete) return Ending::Accepted;
  const auto& [action, step, result] = transcript.entries.back();
  const bool exited = result.ending == ProcessResult::Ending::Exited;
  if (exited && result.code == 1 && step != Step::Run) return Ending::Rejected;
  const Fate fate = fateOf(result);
  return fate == Fate::Crashed ? Ending::Crashed
         : fate == Fate::Hung  ? Ending::Hung
                               : Ending::Unknown;
}

std::vector<Error> errorsIn(const Transcript::Entry& entry) {
  std::vector<Error> errors = readErrors(entry.result.err);
  // An error on the first line of an interface sums up those before it.
  if (entry.step == Step::ReadInterface && errors.size() > 1 &&
      errors.back().message.location.line == 1) {
    errors.pop_back();
  }
  return errors;
}

bool printsSil(Stage stage) { return stage == Stage::Silgen || stage == Stage::Sil; }

Compiler::Compiler(Toolchain toolchain, Seconds timeLimit, const StopFlag& stop)
    : toolchain_(std::move(toolchain)), timeLimit_(timeLimit), stop_(stop) {}

bool Compiler::hasAssertions() {
  const std::scoped_lock lock(preflightMutex_);
  if (hasAssertions_) return *hasAssertions_;
  const Recipe recipe = recipeOf(
      {{"empty.swift", ""}}, {{"swift-frontend", "-Xllvm", "--version", "-parse", "empty.swift"}});
  return hasAssertions_.emplace(
      mentions(observe(Stage::Typecheck, recipe).output, "with assertions"));
}

void Compiler::requireToolsFor(checks::Check check) {
  const std::scoped_lock lock(preflightMutex_);
  if (equipped_.contains(check)) return;
  preflight(*this, check);
  equipped_.insert(check);
}

CoverageProbe& Compiler::attachProbe() {
  probe_ = std::make_unique<CoverageProbe>(toolchain_, timeLimit_, stop_);
  return *probe_;
}

std::pair<Transcript, Blocks> Compiler::followWatched(const Recipe& recipe, Seconds timeLimit) {
  if (!probe_) return {follow(recipe, toolchain_, {timeLimit}, stop_), {}};
  CoverageProbe::Watch watch(*probe_, probe_->unreached());
  Transcript transcript =
      follow(recipe, toolchain_,
             {.timeLimit = timeLimit, .frontendEnvironment = watch.environment()}, stop_);
  return {std::move(transcript), watch.collect()};
}

Observation Compiler::observe(Stage stage, const Recipe& recipe) {
  const auto run = [&](const RunOptions& options) {
    Transcript transcript = follow(recipe, toolchain_, options, stop_);
    account(Work::Case, stage, transcript);
    return transcript;
  };
  auto [transcript, reached] = followWatched(recipe, timeLimit_);
  account(Work::Case, stage, transcript);
  // No finding comes from a process that a breakpoint has interrupted.
  if (endingOf(transcript) == Ending::Unknown || !reached.empty()) transcript = run({timeLimit_});
  Observation observation = observationOf(stage, transcript);
  // What is killed or floods its output twice in a row has run away, as one that hangs has.
  if (observation.ending == Ending::Unknown) observation.ending = Ending::Hung;
  if (observation.ending == Ending::Crashed && !recallFrames(observation.crash)) {
    Transcript named = run({timeLimit_ * 2, Frames::Names});
    // A crash that comes and goes keeps its first output.
    if (endingOf(named) == Ending::Crashed) {
      transcript = std::move(named);
      observation.crash.frames = readCrash(transcript.entries.back().result.err).frames;
      const std::scoped_lock lock(mutex_);
      framesByShape_[observation.crash.stackShape] = observation.crash.frames;
    }
  }
  for (std::string& output : outputsOf(transcript, recipe)) {
    observation.output += withoutFolder(std::move(output), toolchain_.folder);
    observation.outputEnds.push_back(observation.output.size());
  }
  return observation;
}

Transcript Compiler::runBatch(Stage stage, const Recipe& recipe, Seconds timeLimit) {
  Transcript transcript = followWatched(recipe, timeLimit).first;
  account(Work::Batch, stage, transcript);
  return transcript;
}

Observation Compiler::observeBatch(const std::filesystem::path& folder, const Action& action,
                                   Seconds timeLimit, const CoverageProbe::Watch* watch) {
  RunOptions options{timeLimit};
  if (watch != nullptr) options.frontendEnvironment = watch->environment();
  ProcessResult result = runCommand(toolchain_, action.command, folder, options, stop_);
  const bool complete = succeeded(result);
  const Transcript transcript{{{0, action.step, std::move(result)}}, complete};
  account(Work::Batch, Stage::Program, transcript);
  Observation observation = observationOf(Stage::Program, transcript);
  observation.output = transcript.entries[0].result.err;
  return observation;
}

std::vector<Demangling> Compiler::demangle(const std::vector<std::string>& symbols) {
  return demangleAll(symbols, [&](const Command& command) {
    const ScratchFolder scratch;
    ProcessResult result = runCommand(toolchain_, command, scratch.path(), {timeLimit_}, stop_);
    result.err = withoutFolder(std::move(result.err), toolchain_.folder);
    return result;
  });
}

Compiler::Effort Compiler::effort() const {
  const std::scoped_lock lock(mutex_);
  return effort_;
}

void Compiler::account(Work work, Stage stage, const Transcript& transcript) {
  // The type checker goes on after an error, and the later stages do not.
  const bool finished = transcript.complete ||
                        (stage == Stage::Typecheck && endingOf(transcript) == Ending::Rejected);
  const std::scoped_lock lock(mutex_);
  for (const Transcript::Entry& entry : transcript.entries) {
    effort_.processes += 1;
    effort_.cpu += entry.result.cpu;
    if (work == Work::Batch && finished) effort_.productive += entry.result.cpu;
  }
}

bool Compiler::recallFrames(Crash& crash) const {
  if (!crash.vague || !crash.frames.empty() || crash.stackShape.empty()) return true;
  const std::scoped_lock lock(mutex_);
  const auto found = framesByShape_.find(crash.stackShape);
  if (found != framesByShape_.end()) crash.frames = found->second;
  return found != framesByShape_.end();
}

}  // namespace wrtcheck::swift
