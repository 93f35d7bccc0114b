#include "harness/package/reduce/reduce_package.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/io/files.h"
#include "harness/package/reduce/failing_command.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

namespace fs = std::filesystem;

constexpr swift::Seconds buildTimeLimit{3600};

// One that no tool takes for a flag, and that can be read back from a stack dump.
std::string plainName(const fs::path& file) {
  std::string name = file.stem();
  std::ranges::replace_if(name, std::not_fn(swift::isWordCharacter), '_');
  return name + ".swift";
}

class PackageReducer {
 public:
  PackageReducer(const fs::path& package, const PackageReduction& reduction,
                 const swift::StopFlag& stop)
      : path_(package),
        reduction_(reduction),
        stop_(stop),
        workspace_(package, reduction.toolchain, stop) {}

  ReducedPackage run() && {
    const std::vector<FailingCommand> commands = build();
    const FailingCommand& command = commands.front();
    reproduce(command);
    reduction_.onNote(fmt::format("Module {}: {}", command.module, failure_.symptom.title));

    ReducedFile reduced;
    try {
      simplifyLayout();
      // What needs several files or a flag at first may not once the rest is gone.
      do {
        reduced = reduceFile({path_, text_}, failure_, reduction_.options, stop_);
        text_ = reduced.text;
      } while (reduced.ending == ReducedFile::Ending::Finished &&
               (simplifyLayout() || dropFlags()));
    } catch (const swift::Interrupted&) {
      reduced.ending = ReducedFile::Ending::Interrupted;
    }
    ReducedPackage result{bundle_->procedureOf(text_), std::move(reduced),
                          failure_.subject->otherFailures(failure_.symptom), failure_.symptom};
    for (const FailingCommand& other : commands) {
      if (other.headline != command.headline) result.otherFailures.insert(other.headline);
    }
    for (swift::Command& each : result.procedure.commands) {
      for (std::string& word : each) word = workspace_.withOriginalPaths(word);
    }
    return result;
  }

 private:
  std::vector<FailingCommand> build() {
    for (const swiftpm::Configuration configuration : reduction_.configurations) {
      configuration_ = configuration;
      reduction_.onStatus("Building " + path_.string());
      const swift::ProcessResult result = workspace_.build(configuration, {}, buildTimeLimit);
      if (succeeded(result)) continue;
      const std::string output = result.out + result.err;
      std::vector<FailingCommand> commands = failingCommandsIn(output);
      if (!commands.empty()) return commands;
      throw InputError(fmt::format(
          "{} does not crash the compiler, but its build fails:\n  {}", path_.string(),
          workspace_.withOriginalPaths(firstError(output).value_or(describeEnding(result)))));
    }
    throw InputError(fmt::format(
        "{} does not fail: it builds with Swift {}. To look for wrong gradients, use gradcheck",
        path_.string(), reduction_.toolchain.version));
  }

  // The module, after those of the copied packages that it imports.
  void addModule(const std::string& name, std::vector<Bundle::Module>& modules,
                 std::set<std::string>& visited) const {
    for (const swiftpm::Package& package : workspace_.packages()) {
      const auto target = std::ranges::find(package.targets, name, &swiftpm::Target::module);
      if (target == package.targets.end() || !visited.insert(name).second) continue;
      const swiftpm::Settings settings = workspace_.settingsOf(package, *target, configuration_);
      Bundle::Module module{name,
                            {{"-parse-as-library"},
                             {"-swift-version", settings.languageMode},
                             {"-package-name", "package"},
                             settings.flags},
                            {}};
      for (const std::string& each : settings.defines) module.flags.push_back({"-D", each});
      if (configuration_ == swiftpm::Configuration::Release) {
        module.flags.insert(module.flags.end(), {{"-O"}, {"-enable-default-cmo"}});
      } else {
        module.flags.push_back({"-enable-testing"});
      }
      for (const fs::path& file : target->sources) {
        const std::string text = readFile(file);
        for (const std::string_view line : swift::split(text, '\n')) {
          if (!swift::mentions(line, "import ")) continue;
          for (const std::string_view word : swift::wordsOf(swift::after(line, "import ")))
            addModule(std::string(word), modules, visited);
        }
        // A byte order mark is allowed only at the start of a file.
        module.files.push_back(
            {plainName(file), text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)});
      }
      modules.push_back(std::move(module));
    }
  }

  [[nodiscard]] checks::Result test(const std::string& text) const {
    return failure_.subject->examineAlone(std::make_shared<TextCase>(text), {}).result;
  }

  [[nodiscard]] bool stillFails(const std::string& text) const {
    const checks::Result result = test(text);
    const auto* seen = std::get_if<checks::Symptom>(&result);
    return seen != nullptr && failure_.subject->isSameFailure(failure_.symptom, *seen);
  }

  // Runs the command outside SwiftPM, on each of its primary files until one crashes.
  void reproduce(const FailingCommand& command) {
    std::vector<Bundle::Module> modules;
    std::set<std::string> visited;
    addModule(command.module, modules, visited);
    if (modules.empty()) {
      throw InputError(
          fmt::format("the compiler crashes on {}, which is not a target of {} or of "
                      "its local dependencies. Reduce the package that has it",
                      command.module, path_.string()));
    }
    modules.back().flags = command.flags;
    for (swift::Command& flag : modules.back().flags) {
      if (flag[0] == "-package-name") flag.back() = "package";
    }
    // For the modules that are not reduced, such as those written in C.
    for (const swift::Command& flag : command.flags) {
      if (flag[0] != "-I" && flag[0] != "-Xcc") continue;
      for (std::size_t i = 0; i + 1 < modules.size(); ++i) modules[i].flags.push_back(flag);
    }
    failure_.subject =
        commandSubject(reduction_.toolchain,
                       [this](const std::string& text) { return bundle_->procedureOf(text); },
                       {"no file of the bundle", reduction_.timeLimit, stop_});

    std::vector<syntax::Source>& files = modules.back().files;
    for (std::size_t i = 0; i < std::max<std::size_t>(command.primaryFiles.size(), 1); ++i) {
      const bool hasPrimary = !command.primaryFiles.empty();
      const std::string last = hasPrimary ? plainName(command.primaryFiles[i]) : "main.swift";
      std::stable_partition(files.begin(), files.end(),
                            [&](const auto& file) { return file.name != last; });
      bundle_ = std::make_unique<Bundle>(
          modules, hasPrimary ? Bundle::Mode::LastFile : Bundle::Mode::WholeModule);
      text_ = bundle_->text();
      const checks::Result result = test(text_);
      if (const auto* symptom = std::get_if<checks::Symptom>(&result)) {
        failure_.symptom = *symptom;
        return;
      }
    }
    throw FlakyFailure(fmt::format(
        "the compiler crashes on {} in the build ({}), but not on one of its files at a time",
        command.module, command.headline));
  }

  bool simplifyLayout() {
    const std::size_t files = bundle_->procedureOf(text_).sources.size();
    for (const std::string& simpler : {bundle_->asOneFile(text_), bundle_->asOneModule(text_)}) {
      if (bundle_->procedureOf(simpler).sources.size() == files || !stillFails(simpler)) continue;
      text_ = simpler;
      return true;
    }
    return false;
  }

  // All at once if it can, and else one by one. The action stays.
  bool dropFlags() {
    const auto isOptional = [](const swift::Command& flag) {
      return flag.empty() || (flag[0] != "-c" && flag[0] != "-emit-module");
    };
    const std::vector<swift::Command> before = bundle_->procedureOf(text_).commands;
    for (Bundle::Module& module : bundle_->modules()) {
      const auto tryWithout = [&](const auto& isDropped) {
        const Bundle::Flags all = module.flags;
        const std::vector<swift::Command> commands = bundle_->procedureOf(text_).commands;
        std::erase_if(module.flags, isDropped);
        try {
          if (bundle_->procedureOf(text_).commands == commands || stillFails(text_)) return;
        } catch (const swift::Interrupted&) {
          module.flags = all;
          throw;
        }
        module.flags = all;
      };
      tryWithout(isOptional);
      for (const swift::Command& flag : Bundle::Flags(module.flags))
        tryWithout([&](const swift::Command& each) { return each == flag && isOptional(flag); });
    }
    return bundle_->procedureOf(text_).commands != before;
  }

  fs::path path_;
  const PackageReduction& reduction_;
  const swift::StopFlag& stop_;
  swiftpm::Workspace workspace_;
  swiftpm::Configuration configuration_{};
  std::unique_ptr<Bundle> bundle_;
  DetectedFailure failure_{};
  std::string text_;
};

}  // namespace

ReducedPackage reducePackage(const fs::path& package, const PackageReduction& reduction,
                             const swift::StopFlag& stop) {
  try {
    return PackageReducer(package, reduction, stop).run();
  } catch (const swiftpm::PackageError& error) {
    throw InputError(error.what());
  }
}

}  // namespace wrtcheck::harness
