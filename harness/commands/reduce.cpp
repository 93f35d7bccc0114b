#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/commands/interrupts.h"
#include "harness/commands/jobs.h"
#include "harness/io/files.h"
#include "harness/report/progress.h"
#include "harness/report/text.h"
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
         {"-o,--output", "FILE", "Keep the best result there (default: standard output)", &output_},
         {"--jobs", "N", "Runs at once (default: one for each core)", &jobs_},
         {"--time", "TIME", "Stop after this long, with the best so far (default: 1h)", &time_},
         {"--timeout", "TIME",
          "After which a run counts as hung (default: 10s and 1s for each 4 kB; 5m for a script)",
          &timeout_},
         {"FILE", "", "The Swift file, which is never changed; - for standard input", &file_},
         {"FRONTEND-FLAGS", "", "After --: flags for swift-frontend (default: try the usual ones)",
          &flags_, Presence::Optional}});
    return {"reduce",
            "Make a file that crashes the compiler, or fails otherwise, as small as possible",
            options,
            {"wrtcheck reduce Crash.swift -o small.swift",
             "wrtcheck reduce Crash.swift --toolchain nightly/bin -- -c -O",
             "wrtcheck reduce Wrong.swift --test ./prints-the-wrong-gradient.sh"}};
  }

  ExitStatus run() override {
    const syntax::Source file = readInput();
    const std::optional<std::filesystem::path> output = outputPath();
    FileReductionOptions options{
        .jobs = jobsFrom(jobs_),
        .deadline = Clock::now() +
                    std::chrono::duration_cast<Clock::duration>(parseDuration("--time", time_)),
        .keepSyntax = !test_};
    Interrupts interrupts;
    Progress progress;
    const DetectedFailure failure = findFailure(file, progress, interrupts.flag());
    progress.note(fmt::format("{} ({}): {}\n  {}", file.name, describeSize(file.text),
                              failure.sighting.headline, failure.probe->describe()));

    std::string size;
    options.onStep = [&](const ReducedFile& best) {
      if (output) writeFile(*output, best.text);
      size = describeSize(best.text);
    };
    options.onTick = [&](const ReducedFile& best) {
      progress.update(fmt::format("{} after {}", size, counted(best.runs, "run")));
    };
    const ReducedFile result = reduceFile(file, failure, options, interrupts.flag());
    options.onStep(result);
    progress.note(fmt::format("{}Reduced to {}, {} in {}{}", describeEnding(result.ending), size,
                              counted(reduction::countTokens(result.text), "token"),
                              counted(result.runs, "run"), output ? ": " + *output_ : "."));
    if (!output) std::fwrite(result.text.data(), 1, result.text.size(), stdout);
    const bool isSound = result.ending == ReducedFile::Ending::Finished ||
                         result.ending == ReducedFile::Ending::OutOfTime;
    return isSound ? ExitStatus::Clean : ExitStatus::NoAnswer;
  }

 private:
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
    if (!output_ || *output_ == "-") return std::nullopt;
    std::error_code ignored;
    std::vector<std::string> inputs = flags_;
    inputs.insert(inputs.end(), {file_, test_.value_or(file_)});
    for (const std::string& input : inputs) {
      if (!fs::equivalent(*output_, input, ignored)) continue;
      throw InputError(fmt::format("-o {}: that is an input, which is never changed", *output_));
    }
    if (output_->empty() ||
        (fs::exists(*output_, ignored) && !fs::is_regular_file(*output_, ignored))) {
      throw InputError(fmt::format("-o '{}': that is no regular file", *output_));
    }
    const fs::path path = fs::weakly_canonical(fs::absolute(*output_), ignored);
    if (!fs::is_directory(path.parent_path(), ignored) ||
        access(path.parent_path().c_str(), W_OK) != 0) {
      throw InputError(
          fmt::format("-o {}: cannot write to {}", *output_, path.parent_path().string()));
    }
    return path;
  }

  DetectedFailure findFailure(const syntax::Source& file, Progress& progress,
                              const swift::StopFlag& stop) {
    const std::string name = std::filesystem::path(file_).filename();
    const bool keepsName = file_ != "-" && (test_ || suitsCompiler(name));
    const ProbeSetting setting{
        keepsName ? name : std::string(ast::defaultFileName),
        timeout_ ? std::optional(parseDuration("--timeout", *timeout_)) : std::nullopt, stop};
    if (test_) return requireFailure(file, scriptProbe(*test_, setting));

    const std::vector<std::filesystem::path> folders = targets_.toolchainFolders();
    if (folders.size() > 1) throw InputError("--toolchain: a file is reduced on one toolchain");
    Detection detection{swift::openToolchain(folders.at(0), targets_.timeLimit(), stop), flags_,
                        targets_.checks()};
    // Much healthy code shows some known bug, in a module interface for example.
    if (detection.checks == checks::allChecks()) {
      for (Finding& known : targets_.knownFindings()) detection.ignored.merge(known.fingerprints);
    }
    detection.onAttempt = [&](const std::string& what) { progress.update("Trying " + what); };
    return detectFailure(file, detection, setting);
  }

  TargetArguments targets_{"1m"};
  std::string file_;
  std::vector<std::string> flags_;
  std::optional<std::string> test_;
  std::optional<std::string> output_;
  std::optional<std::uint64_t> jobs_;
  std::string time_ = "1h";
  std::optional<std::string> timeout_;
};

}  // namespace

std::unique_ptr<Command> reduceCommand() { return std::make_unique<ReduceCommand>(); }

}  // namespace wrtcheck::harness
