#include "harness/subjects/text/detect.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "harness/io/files.h"
#include "harness/subjects/text/search/outline.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

namespace fs = std::filesystem;
using Flags = std::vector<std::string>;

// So that one that fails only sometimes is seldom said not to fail.
constexpr int triesOfChosenTest = 5;

bool includes(const Flags& flags, std::string_view flag) {
  return std::find(flags.begin(), flags.end(), flag) != flags.end();
}

bool isAction(const std::string& flag) {
  if (flag.starts_with("-emit-")) return !flag.ends_with("-path") && flag != "-emit-verbose-sil";
  return flag.starts_with("-dump-") || flag.starts_with("-print-ast") ||
         includes({"-c", "-S", "-typecheck", "-parse", "-interpret", "-resolve-imports"}, flag);
}

// The compiler runs in another folder, so what the flags name has to be found from there.
class Invoker {
 public:
  Invoker(const syntax::Source& file, const Flags& given, const std::string& fileName) {
    for (const std::string& word : given) {
      const std::string previous = flags_.empty() ? "" : flags_.back();
      std::error_code ignored;
      if (word == "-frontend") continue;
      if (fs::equivalent(word, file.name, ignored) && !previous.starts_with("-o")) {
        flags_.push_back(fileName);
      } else if (includes({"-I", "-F", "-Isystem", "-Fsystem", "-sdk", "-resource-dir",
                           "-plugin-path", "-import-objc-header"},
                          previous)) {
        flags_.push_back(fs::absolute(word));
      } else if (word.size() > 2 && word.starts_with("-I") &&
                 fs::is_directory(word.substr(2), ignored)) {
        flags_.push_back("-I" + fs::absolute(word.substr(2)).string());
      } else if (word.ends_with(".swift") && !word.starts_with('-')) {
        flags_.push_back(fs::path(word).filename());
        companions_.push_back({flags_.back(), readFile(word)});
      } else {
        flags_.push_back(word);
      }
    }
    if (!includes(flags_, fileName)) flags_.push_back(fileName);
    addDefault({"-module-name", "m"});
  }

  void addDefault(const Flags& option) {
    const bool given = std::any_of(flags_.begin(), flags_.end(), [&](const std::string& flag) {
      return swift::before(flag, "=") == option.front();
    });
    if (!given) flags_.insert(flags_.begin(), option.begin(), option.end());
  }

  [[nodiscard]] Procedure compiling(const Flags& mode) const {
    swift::Command command{"swift-frontend"};
    command.insert(command.end(), mode.begin(), mode.end());
    command.insert(command.end(), flags_.begin(), flags_.end());
    return {{command}, companions_};
  }

  [[nodiscard]] Procedure running(Flags mode) const {
    mode.insert(mode.begin(), {"-c", "-o", "main.o"});
    Procedure procedure = compiling(mode);
    procedure.commands.push_back({"swiftc", "main.o", "-o", "main"});
    procedure.commands.push_back({"./main"});
    return procedure;
  }

 private:
  Flags flags_;
  std::vector<syntax::Source> companions_;
};

// What a file shows of how it has to be compiled.
struct Needs {
  bool builtins = false;
  bool mainAttribute = false;
  bool runsCode = false;
};

Needs needsOf(const std::string& text) {
  const reduction::Draft draft = reduction::draftOf(text);
  const reduction::Outline outline(draft);
  Needs needs;
  for (const reduction::Unit& unit : outline.units()) {
    if (outline.blocks()[unit.block].kind != reduction::Block::Kind::File) continue;
    needs.builtins |= outline.is(unit.keyword, "import") && outline.is(unit.keyword + 1, "Builtin");
    needs.mainAttribute |= outline.find({unit.span.begin, unit.keyword}, {"main"}) < unit.keyword;
    needs.runsCode |= needs.mainAttribute || unit.code < unit.span.end;
  }
  return needs;
}

class Detector {
 public:
  Detector(const syntax::Source& file, const Detection& detection, const TextSetting& setting)
      : file_(file),
        detection_(detection),
        setting_(setting),
        invoker_(file, detection.flags, setting.fileName) {
    if (needs_.builtins) invoker_.addDefault({"-enable-builtin-module"});
  }

  DetectedFailure detect() && {
    if (std::any_of(detection_.flags.begin(), detection_.flags.end(), isAction)) {
      for (int i = 0; i < triesOfChosenTest && !found_; ++i) attempt(invoker_.compiling({}));
      tried_ = {subjectFor(invoker_.compiling({}))->describe()};
    } else {
      if (needs_.mainAttribute) invoker_.addDefault({"-parse-as-library"});
      tryStages();
      tryChecks();
    }
    if (found_) return std::move(*found_);
    throw InputError(fmt::format(
        "{} does not fail on Swift {}: nothing crashes, hangs or goes against the model.{}\n"
        "Tried: {}.\nGive the frontend's flags after `--`, or say what is wrong with --test "
        "SCRIPT.",
        file_.name, detection_.toolchain.version,
        refusal_ ? " The compiler rejects it:\n  " + *refusal_ : "", fmt::join(tried_, "; ")));
  }

 private:
  std::unique_ptr<TextSubject> subjectFor(Procedure procedure) const {
    const auto withText = [procedure = std::move(procedure),
                           name = setting_.fileName](const std::string& text) {
      Procedure whole = procedure;
      whole.sources.push_back({name, text});
      return whole;
    };
    return commandSubject(detection_.toolchain, withText, setting_);
  }

  // True if the compiler accepts the file, and there is reason to go on.
  bool attempt(std::unique_ptr<TextSubject> subject) {
    if (detection_.onAttempt) detection_.onAttempt(subject->describe());
    const checks::Result result = subject->test(file_.text);
    const auto* refusal = std::get_if<checks::Inconclusive>(&result);
    if (!refusal_ && refusal != nullptr) refusal_ = refusal->detail;
    if (const auto* symptom = std::get_if<checks::Symptom>(&result))
      found_ = {std::move(subject), *symptom};
    return !found_ && refusal == nullptr;
  }

  bool attempt(Procedure procedure) { return attempt(subjectFor(std::move(procedure))); }

  bool compiles(const Flags& mode) {
    if (found_) return false;
    tried_.push_back(fmt::format("{}", fmt::join(mode, " ")));
    return attempt(invoker_.compiling(mode));
  }

  void tryStages() {
    const bool choosesMode = !includes(detection_.flags, "-swift-version");
    if (!compiles({"-typecheck"})) {
      if (!choosesMode || !compiles({"-typecheck", "-swift-version", "6"})) return;
      invoker_.addDefault({"-swift-version", "6"});
    }
    if (compiles({"-emit-silgen"}) && compiles({"-emit-sil"}) && compiles({"-c"})) {
      tryRunning("-Onone");
      compiles({"-c", "-g"});
      compiles({"-c", "-O"});
      tryRunning("-O");
    }
    compiles({"-emit-module"});
    compiles({"-emit-module", "-experimental-skip-non-inlinable-function-bodies-without-types"});
    compiles({"-c", "-enable-library-evolution"});
    if (choosesMode) compiles({"-c", "-swift-version", "6"});
    // No plain build runs the verifier, and it would hide what such a build shows.
    compiles({"-emit-sil", "-sil-verify-all"});
    compiles({"-c", "-O", "-g", "-sil-verify-all"});
  }

  void tryRunning(const char* level) {
    if (found_ || !needs_.runsCode) return;
    tried_.push_back(fmt::format("running it with {}", level));
    attempt(invoker_.running({level}));
  }

  // The checks compile with flags of their own.
  void tryChecks() {
    if (found_ || !detection_.flags.empty() || detection_.checks.empty()) return;
    try {
      (void)syntax::parse({file_});
    } catch (const syntax::ParseError&) {
      return;
    }
    tried_.emplace_back("the checks");
    if (detection_.onAttempt) detection_.onAttempt(tried_.back());
    if (auto subject = disagreementSubject(detection_.toolchain, file_.text, detection_.checks,
                                           detection_.known, setting_))
      attempt(std::move(subject));
  }

  const syntax::Source& file_;
  const Detection& detection_;
  const TextSetting& setting_;
  Needs needs_ = needsOf(file_.text);
  Invoker invoker_;
  std::vector<std::string> tried_;
  std::optional<std::string> refusal_;
  std::optional<DetectedFailure> found_;
};

}  // namespace

DetectedFailure detectFailure(const syntax::Source& file, const Detection& detection,
                              const TextSetting& setting) {
  return Detector(file, detection, setting).detect();
}

DetectedFailure requireFailure(const syntax::Source& file, std::unique_ptr<TextSubject> subject) {
  for (int i = 0; i < triesOfChosenTest; ++i) {
    const checks::Result result = subject->test(file.text);
    if (const auto* symptom = std::get_if<checks::Symptom>(&result))
      return {std::move(subject), *symptom};
  }
  throw InputError(fmt::format(
      "{} does not fail: {} does not exit with 0 for it. The script is run without arguments, in a "
      "temporary folder that has a copy of the file",
      file.name, subject->describe()));
}

}  // namespace wrtcheck::harness
