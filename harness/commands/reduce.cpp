#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/commands/interrupts.h"
#include "harness/commands/jobs.h"
#include "harness/io/files.h"
#include "harness/io/output_folder.h"
#include "harness/io/quoting.h"
#include "harness/package/reduce/reduce_package.h"
#include "harness/report/progress.h"
#include "harness/report/text.h"
#include "harness/subjects/text/known_text.h"
#include "harness/subjects/text/reduce_file.h"
#include "harness/subjects/text/search/search.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

std::string describeSize(const std::string& text) {
  const auto lines =
      std::count(text.begin(), text.end(), '\n') + (text.empty() || text.ends_with('\n') ? 0 : 1);
  return fmt::format("{}, {}", counted(lines, "line"), counted(text.size(), "byte"));
}

// One that no tool takes for a flag, and that can be read back from a stack dump.
bool suitsCompiler(const std::string& name) {
  return name.ends_with(".swift") && swift::isWordCharacter(name.front()) &&
         std::all_of(name.begin(), name.end(), [](char character) {
           return swift::isWordCharacter(character) || swift::mentions("+-.", {&character, 1});
         });
}

std::string_view describeEnding(ReducedFile::Ending ending) {
  switch (ending) {
    case ReducedFile::Ending::Finished:
      break;
    case ReducedFile::Ending::OutOfTime:
      return "Out of time, so this is the best so far. ";
    case ReducedFile::Ending::Interrupted:
      return "Interrupted, so this is the best so far. ";
    case ReducedFile::Ending::Flaky:
      return "The failure is flaky: a smaller file failed only sometimes. ";
  }
  return "";
}

// A new folder that is named after the file which was asked for.
std::filesystem::path writeFolder(const std::filesystem::path& file,
                                  const std::vector<syntax::Source>& sources,
                                  const std::string& script) {
  const std::filesystem::path stem = file.parent_path() / file.stem();
  std::filesystem::path folder = stem;
  std::error_code taken;
  for (int nth = 2; !std::filesystem::create_directory(folder, taken) &&
                    std::filesystem::exists(symlink_status(folder));
       ++nth)
    folder = fmt::format("{}-{}", stem.string(), nth);
  for (const syntax::Source& source : sources) writeFile(folder / source.name, source.text);
  writeFile(folder / "commands.sh", "#!/bin/sh -e\n" + script);
  return folder;
}

class ReduceCommand : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options = targets_.options();
    std::erase_if(options, [](const Option& option) {
      return option.name == "--no-toolchain" || option.name == "--timeout";
    });
    options.insert(
        options.end(),
        {{"--test", "SCRIPT", "Exits with 0 if the file in its current folder is interesting",
          &test_},
         {"-o,--output", "FILE", "Keep the best result there (default: standard output)",
          &outputName_},
         {"--jobs", "N", "Runs at once (default: one for each core)", &jobs_},
         {"--time", "TIME", "Stop after this long, with the best so far (default: 1h)", &time_},
         {"--timeout", "TIME",
          "After which a run counts as hung (default: 10s and 1s for each 4 kB; 5m for a script)",
          &timeout_},
         {"--configuration", "debug|release",
          "How to build a package (default: one, then the other)", &configuration_},
         {"FILE", "", "A Swift file or package, which is never changed; - for standard input",
          &file_},
         {"FRONTEND-FLAGS", "", "After --: flags for swift-frontend (default: try the usual ones)",
          &flags_, Presence::Optional}});
    return {
        "reduce",
        "Make a file or package that crashes the compiler, or fails otherwise, as small as "
        "possible",
        options,
        {"wrtcheck reduce Crash.swift -o small.swift", "wrtcheck reduce MyPackage -o small.swift",
         "wrtcheck reduce Crash.swift --toolchain nightly/bin -- -c -O",
         "wrtcheck reduce Wrong.swift --test ./prints-the-wrong-gradient.sh"}};
  }

  ExitStatus run() override {
    const bool isPackage = swiftpm::isPackage(file_);
    if (isPackage ? test_ || !flags_.empty() : configuration_.has_value()) {
      throw InputError(isPackage
                           ? "a package is built as its manifest says, without --test or flags"
                           : "--configuration is for a package");
    }
    const syntax::Source file = isPackage ? syntax::Source{} : readInput();
    output_ = outputPath();
    if (!test_) known_ = targets_.knownFindings();
    Interrupts interrupts;
    Progress progress;
    std::string size;
    const FileReductionOptions options{
        .jobs = jobsFrom(jobs_),
        .deadline = Clock::now() +
                    std::chrono::duration_cast<Clock::duration>(parseDuration("--time", time_)),
        .keepValid = !test_,
        .onStep =
            [&](const ReducedFile& best) {
              if (!isPackage) keep(best.text);
              size = describeSize(best.text);
            },
        .onTick =
            [&](const ReducedFile& best) {
              progress.update(fmt::format("{} after {}", size, counted(best.runs, "run")));
            }};
    return isPackage ? runOnPackage(options, progress, interrupts.flag())
                     : runOnFile(file, options, progress, interrupts.flag());
  }

 private:
  ExitStatus runOnFile(const syntax::Source& file, const FileReductionOptions& options,
                       Progress& progress, const swift::StopFlag& stop) {
    const DetectedFailure failure = findFailure(file, progress, stop);
    progress.note(fmt::format("{} ({}): {}\n  {}", file.name, describeSize(file.text),
                              failure.symptom.title, failure.subject->describe()));
    const ReducedFile result = reduceFile(file, failure, options, stop);
    keep(result.text);
    if (!test_) noteKnownBugs(failure.symptom, result, progress, stop);
    return conclude(result, failure.subject->otherFailures(failure.symptom), progress);
  }

  ExitStatus runOnPackage(const FileReductionOptions& options, Progress& progress,
                          const swift::StopFlag& stop) {
    using enum swiftpm::Configuration;
    if (configuration_ && configuration_ != "debug" && configuration_ != "release")
      throw InputError(
          fmt::format("--configuration: '{}' is not debug or release", *configuration_));
    auto [procedure, result, others, symptom] = reducePackage(
        file_,
        {toolchain(stop),
         !configuration_ ? std::vector{Debug, Release}
                         : std::vector{configuration_ == "debug" ? Debug : Release},
         timeLimit(), options, [&](const std::string& status) { progress.update(status); },
         [&](const std::string& line) { progress.note(line); }},
        stop);
    const bool isOneFile = procedure.sources.size() == 1;
    if (isOneFile && output_ && procedure.commands[0].back() != "main.swift")
      procedure.commands[0].back() = output_->filename();
    std::string script;
    for (const swift::Command& command : procedure.commands) script += shellLine(command);
    progress.note(fmt::format("It fails with:\n{}", swift::trimmed(script)));
    result.text.clear();
    for (const syntax::Source& source : procedure.sources)
      result.text += (isOneFile ? "" : "//--- " + source.name + "\n") + source.text;
    if (isOneFile) keep(result.text);
    if (output_ && !isOneFile) output_ = writeFolder(*output_, procedure.sources, script);
    noteKnownBugs(symptom, result, progress, stop);
    return conclude(result, others, progress);
  }

  void keep(const std::string& text) const {
    if (output_) OutputFolder(output_->parent_path()).write({{output_->filename(), text}});
  }

  void noteKnownBugs(const checks::Symptom& symptom, const ReducedFile& result, Progress& progress,
                     const swift::StopFlag& stop) const try {
    const swift::Toolchain tested = toolchain(stop);
    const Finding* bug = knownBugOf(result.text, symptom, known_, tested,
                                    {std::string(ast::defaultFileName), timeLimit(), stop});
    for (const Finding* each :
         bug != nullptr ? std::vector{bug} : bugsThatFailAlike(symptom, known_, tested.version)) {
      progress.note(fmt::format("{} {}: {}\n{}",
                                bug != nullptr ? "It is the known bug" : "It may be the known bug",
                                each->id, each->title, describeAdvice(*each)));
    }
  } catch (const std::runtime_error& error) {
    // The result stands without it.
    progress.note(fmt::format("It was not held against the known bugs: {}", error.what()));
  }

  ExitStatus conclude(const ReducedFile& result, const std::set<std::string>& others,
                      Progress& progress) const {
    for (const std::string& other : others) progress.note("Also seen on the way: " + other);
    progress.note(fmt::format(
        "{}Reduced to {}, {} in {}{}", describeEnding(result.ending), describeSize(result.text),
        counted(reduction::countTokens(result.text), "token"), counted(result.runs, "run"),
        output_ ? ": " + output_->string() : "."));
    if (!output_) std::fwrite(result.text.data(), 1, result.text.size(), stdout);
    const bool isSound = result.ending == ReducedFile::Ending::Finished ||
                         result.ending == ReducedFile::Ending::OutOfTime;
    return isSound ? ExitStatus::Clean : ExitStatus::NoAnswer;
  }

  [[nodiscard]] std::optional<swift::Seconds> timeLimit() const {
    return timeout_ ? std::optional(parseDuration("--timeout", *timeout_)) : std::nullopt;
  }

  [[nodiscard]] swift::Toolchain toolchain(const swift::StopFlag& stop) const {
    const std::vector<std::filesystem::path> folders = targets_.toolchainFolders();
    if (folders.size() > 1) throw InputError("--toolchain: a file is reduced on one toolchain");
    return swift::openToolchain(folders.at(0), targets_.timeLimit(), stop);
  }

  [[nodiscard]] syntax::Source readInput() const {
    if (test_ && !flags_.empty())
      throw InputError("--test and frontend flags contradict each other");
    if (!flags_.empty() && std::none_of(flags_.begin(), flags_.end(), [](const std::string& flag) {
          return flag.starts_with('-');
        })) {
      throw InputError(fmt::format(
          "{}: one file is reduced at a time; others of its module go after -- with the flags",
          flags_.front()));
    }
    return file_ == "-" ? readSources({file_}).at(0) : syntax::Source{file_, readFile(file_)};
  }

  [[nodiscard]] std::optional<std::filesystem::path> outputPath() const {
    namespace fs = std::filesystem;
    if (!outputName_ || *outputName_ == "-") return std::nullopt;
    std::error_code ignored;
    std::vector<std::string> inputs = flags_;
    inputs.insert(inputs.end(), {file_ == "-" ? "/dev/stdin" : file_, test_.value_or(file_)});
    for (const std::string& input : inputs) {
      if (!fs::equivalent(*outputName_, input, ignored)) continue;
      throw InputError(
          fmt::format("-o {}: that is an input, which is never changed", *outputName_));
    }
    if (outputName_->empty() ||
        (fs::exists(*outputName_, ignored) && !fs::is_regular_file(*outputName_, ignored))) {
      throw InputError(fmt::format("-o '{}': that is no regular file", *outputName_));
    }
    const fs::path path = fs::weakly_canonical(fs::absolute(*outputName_), ignored);
    if (fs::exists(path, ignored) && isInside(path, file_))
      throw InputError(
          fmt::format("-o {}: that is in the package, which is never changed", *outputName_));
    if (!fs::is_directory(path.parent_path(), ignored) ||
        access(path.parent_path().c_str(), W_OK) != 0) {
      throw InputError(
          fmt::format("-o {}: cannot write to {}", *outputName_, path.parent_path().string()));
    }
    OutputFolder(path.parent_path()).requireReplaceable(path.filename());
    return path;
  }

  DetectedFailure findFailure(const syntax::Source& file, Progress& progress,
                              const swift::StopFlag& stop) {
    const std::string name = std::filesystem::path(file_).filename();
    const bool keepsName = file_ != "-" && (test_ || suitsCompiler(name));
    const TextSetting setting{keepsName ? name : std::string(ast::defaultFileName), timeLimit(),
                              stop};
    if (test_) return requireFailure(file, scriptSubject(*test_, setting));

    Detection detection{toolchain(stop), flags_, targets_.checks()};
    // Much healthy code shows some known bug, in a module interface for example.
    if (detection.checks == checks::allChecks()) detection.known = known_;
    detection.onAttempt = [&](const std::string& what) { progress.update("Trying " + what); };
    return detectFailure(file, detection, setting);
  }

  TargetArguments targets_{"1m"};
  std::vector<Finding> known_;
  std::string file_;
  std::vector<std::string> flags_;
  std::optional<std::string> test_;
  std::optional<std::string> outputName_;
  std::optional<std::filesystem::path> output_;
  std::optional<std::string> configuration_;
  std::optional<std::uint64_t> jobs_;
  std::string time_ = "1h";
  std::optional<std::string> timeout_;
};

}  // namespace

std::unique_ptr<Command> reduceCommand() { return std::make_unique<ReduceCommand>(); }

}  // namespace wrtcheck::harness
