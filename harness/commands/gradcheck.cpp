#include "harness/package/gradcheck/gradcheck.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/arguments.h"
#include "harness/commands/commands.h"
#include "harness/commands/interrupts.h"
#include "harness/commands/jobs.h"
#include "harness/io/files.h"
#include "harness/io/output_folder.h"
#include "harness/io/terminal.h"
#include "harness/package/gradcheck/known/attributor.h"
#include "harness/package/gradcheck/report/report.h"
#include "harness/report/progress.h"

namespace wrtcheck::harness {
namespace {

// Why the results are no answer; empty if they are one.
std::string whyNoAnswer(const gradcheck::Results& results, const std::string& path) {
  const std::vector<gradcheck::Checked>& all = results.declarations;
  if (all.empty()) {
    return fmt::format("{} has no @differentiable declaration and no @derivative{}", path,
                       results.hidden > 0 ? " that #if lets through" : "");
  }
  const auto endless =
      std::find_if(all.begin(), all.end(), [](const auto& each) { return each.isEndless; });
  if (endless != all.end()) return fmt::format("{} does not end", endless->fullName);
  const auto isSkipped = [](const auto& each) {
    return each.verdict == gradcheck::Verdict::Skipped;
  };
  return std::all_of(all.begin(), all.end(), isSkipped) ? "no declaration could be checked" : "";
}

bool hasFault(const gradcheck::Results& results) {
  return std::any_of(results.declarations.begin(), results.declarations.end(),
                     [](const auto& each) { return isFault(each.verdict); });
}

class GradcheckCommand : public Command {
 public:
  Usage usage() override {
    return {
        "gradcheck",
        "Check the gradients of your own code against numerical derivatives, and say who is to "
        "blame",
        {{"PATH", "", "A SwiftPM package, a folder with one module, or a file; it is never changed",
          &path_},
         {"--toolchain", "DIR", "A Swift toolchain; may be repeated (default: that on PATH)",
          &toolchains_},
         {"--configuration", "debug|release", "How to build it (default: debug)", &configuration_},
         {"--samples", "FILE", "JSON with realistic inputs, by declaration", &samples_},
         {"--filter", "NAME", "Check only declarations of this name; may be repeated", &filters_},
         {"--seed", "N", "Which inputs are guessed (default: 1)", &seed_},
         {"--swift-version", "MODE", "The language mode of a file or folder", &language_},
         {"-D", "NAME", "Set a flag for #if; may be repeated", &defines_},
         {"--timeout", "TIME", "CPU time after which one call counts as endless (default: 2s)",
          &timeout_},
         {"--jobs", "N", "Declarations that are checked at once (default: one for each core)",
          &jobs_},
         {"--known", "DIR", "The known bugs of the compiler (default: corpus/findings)", &known_},
         {"--json", "", "Print JSON", &json_},
         {"--junit", "FILE", "Also write JUnit XML there", &junit_}},
        {"wrtcheck gradcheck .",
         "wrtcheck gradcheck Model.swift --filter loss --samples inputs.json",
         "wrtcheck gradcheck MyPackage --configuration release --junit gradients.xml"}};
  }

  ExitStatus run() override {
    gradcheck::Options options = readOptions();
    const std::vector<Finding> known = knownFindingsIn(known_);
    Interrupts interrupts;
    gradcheck::Report report{path_, configuration_, options.seed};
    try {
      Progress progress;
      options.onProgress = [&](const std::string& status) { progress.update(status); };
      for (const std::filesystem::path& folder : toolchainFolders()) {
        options.build.toolchain =
            swift::openToolchain(folder, swift::Seconds(60), interrupts.flag());
        progress.note(
            fmt::format("Checking {} with Swift {}", path_, options.build.toolchain.version));
        gradcheck::Attributor attributor(known, interrupts.flag());
        options.attribute = [&](const auto& found) { return attributor.attribute(found); };
        report.runs.push_back(gradcheck::check(path_, options, interrupts.flag()));
        if (report.failure.empty()) report.failure = whyNoAnswer(report.runs.back(), path_);
      }
    } catch (const InputError&) {
      throw;
    } catch (const syntax::ParseError&) {
      throw;
    } catch (const std::exception& error) {
      // CI still gets its reports.
      report.failure = error.what();
    }
    fmt::print("{}", json_ ? reportJson(report) : reportText(report));
    if (junit_) {
      const std::filesystem::path file =
          std::filesystem::weakly_canonical(std::filesystem::absolute(*junit_));
      OutputFolder(file.parent_path()).write({{file.filename(), reportJunit(report)}});
    }
    if (!report.failure.empty()) show(stderr, "wrtcheck: {}\n", report.failure);
    if (std::any_of(report.runs.begin(), report.runs.end(), hasFault)) return ExitStatus::Findings;
    return report.failure.empty() ? ExitStatus::Clean : ExitStatus::NoAnswer;
  }

 private:
  [[nodiscard]] gradcheck::Options readOptions() const {
    namespace fs = std::filesystem;
    gradcheck::Options options{.build = {}, .seed = seed_.value_or(1), .filters = filters_};
    if (configuration_ != "debug" && configuration_ != "release")
      throw InputError(
          fmt::format("--configuration: '{}' is not debug or release", configuration_));
    if (configuration_ == "release") options.build.configuration = swiftpm::Configuration::Release;
    if (language_ && swiftpm::isPackage(path_))
      throw InputError("--swift-version: a package's manifest sets its language mode");
    if (language_) options.build.flags = {"-swift-version", *language_};
    for (const std::string& name : defines_) options.build.flags.push_back("-D" + name);
    if (samples_) options.samples = gradcheck::Samples(*samples_);
    options.callTimeLimit = parseDuration("--timeout", timeout_);
    options.jobs = jobsFrom(jobs_);
    if (junit_) {
      std::error_code ignored;
      const fs::path output = fs::weakly_canonical(fs::absolute(*junit_, ignored), ignored);
      if (output.extension() == ".swift" ||
          fs::equivalent(output, samples_.value_or(path_), ignored))
        throw InputError(
            fmt::format("--junit {}: that is an input, which is never changed", *junit_));
      if (fs::is_directory(output, ignored) || !fs::is_directory(output.parent_path(), ignored))
        throw InputError(fmt::format("--junit {}: no file can be written there", *junit_));
      OutputFolder(output.parent_path()).requireReplaceable(output.filename());
    }
    return options;
  }

  [[nodiscard]] std::vector<std::filesystem::path> toolchainFolders() const {
    if (!toolchains_.empty()) return foldersOfToolchains(toolchains_);
    if (const auto folder = swift::toolchainFolderOnPath()) return {*folder};
    throw swift::ToolchainError(
        "no Swift toolchain: PATH has no swiftc with a swift-frontend beside it. Give --toolchain "
        "DIR");
  }

  std::string path_;
  std::vector<std::string> toolchains_;
  std::string configuration_ = "debug";
  std::optional<std::string> samples_;
  std::vector<std::string> filters_;
  std::optional<std::uint64_t> seed_;
  std::optional<std::string> language_;
  std::vector<std::string> defines_;
  std::string timeout_ = "2s";
  std::optional<std::uint64_t> jobs_;
  std::optional<std::string> known_;
  bool json_ = false;
  std::optional<std::string> junit_;
};

}  // namespace

std::unique_ptr<Command> gradcheckCommand() { return std::make_unique<GradcheckCommand>(); }

}  // namespace wrtcheck::harness
