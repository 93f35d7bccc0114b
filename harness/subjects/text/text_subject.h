#pragma once

#include <filesystem>
#include <functional>
#include <mutex>

#include "harness/engine/subject.h"

// A user's text, which need not be Swift that wrtcheck can parse, and the ways to see how it fails.
namespace wrtcheck::harness {

class TextCase : public Case {
 public:
  explicit TextCase(std::string text) : text_(std::move(text)) {}
  [[nodiscard]] std::string text() const override { return text_; }

 private:
  std::string text_;
};

class TextSubject : public Subject {
 public:
  // Inconclusive, with its first error, if the compiler rejects the text.
  [[nodiscard]] virtual checks::Result test(const std::string& text) = 0;
  // What it runs, as a user would type it.
  [[nodiscard]] virtual std::string describe() const = 0;

  [[nodiscard]] SoloRun examineAlone(const CasePtr& testCase, checks::Check check) final;
  [[nodiscard]] bool isSameFailure(const checks::Symptom& original,
                                   const checks::Symptom& seen) const override;
  // For a fault that dies differently each time, as after a corrupted heap.
  void compareByActivity() { byActivity_ = true; }

  [[nodiscard]] std::uint64_t runs() const;
  // The titles of the failures that it has seen, other than this one.
  [[nodiscard]] std::set<std::string> otherFailures(const checks::Symptom& original) const;

 private:
  bool byActivity_ = false;
  mutable std::mutex mutex_;
  std::uint64_t runs_ = 0;
  std::map<std::string, checks::Symptom> seen_;  // By signature.
};

[[nodiscard]] checks::Symptom textSymptom(checks::Kind kind, std::string signature,
                                          std::string title, checks::Detail detail = {});

// What all subjects of one file share.
struct TextSetting {
  std::string fileName;                     // Without a folder.
  std::optional<swift::Seconds> timeLimit;  // If none, one that suits the subject and the text.
  const swift::StopFlag& stop;
};

// By C-Reduce's convention: the script is run without arguments, in a temporary folder that has the
// file, and exits with 0 if that is interesting. Throws InputError.
[[nodiscard]] std::unique_ptr<TextSubject> scriptSubject(const std::filesystem::path& script,
                                                         const TextSetting& setting);

// Commands that are run in order, in a temporary folder with the sources.
struct Procedure {
  std::vector<swift::Command> commands;
  std::vector<syntax::Source> sources{};
};
using ProcedureOf = std::function<Procedure(const std::string& text)>;

// Sees a tool that crashes or hangs, a failure to link, and a built program that dies or hangs.
[[nodiscard]] std::unique_ptr<TextSubject> commandSubject(swift::Toolchain toolchain,
                                                          ProcedureOf procedureOf,
                                                          const TextSetting& setting);

// For the first of these checks on which the compiler disagrees with the model about `text`. Null
// if there is none. A bug of the known list counts only for `legality`.
[[nodiscard]] std::unique_ptr<TextSubject> disagreementSubject(
    const swift::Toolchain& toolchain, const std::string& text,
    const std::vector<checks::Check>& checks, const std::vector<Finding>& known,
    const TextSetting& setting);

// After which a compiler counts as hung. A large file needs longer.
[[nodiscard]] swift::Seconds timeLimitFor(const std::string& text, const TextSetting& setting);

// The lines of that file which a stack dump names.
[[nodiscard]] std::vector<std::uint32_t> linesBlamed(std::string_view output,
                                                     const std::string& fileName);
// The first error of a compiler, apart from those that come with its crash.
[[nodiscard]] std::optional<std::string> firstError(std::string_view output);

}  // namespace wrtcheck::harness
