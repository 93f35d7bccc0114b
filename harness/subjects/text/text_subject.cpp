#include "harness/subjects/text/text_subject.h"

#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

constexpr swift::Seconds shortestTimeLimit{10};
constexpr double bytesForEachSecond = 4000;

}  // namespace

SoloRun TextSubject::examineAlone(const CasePtr& testCase, checks::Check /*check*/) {
  SoloRun run{test(testCase->text())};
  const std::scoped_lock lock(mutex_);
  ++runs_;
  if (const checks::Symptom* symptom = run.symptom()) seen_.emplace(symptom->signature, *symptom);
  return run;
}

bool TextSubject::isSameFailure(const checks::Symptom& original,
                                const checks::Symptom& seen) const {
  const auto* first = std::get_if<checks::Death>(&original.detail);
  const auto* now = std::get_if<checks::Death>(&seen.detail);
  if (first == nullptr || now == nullptr) return Subject::isSameFailure(original, seen);
  // A crash of valid code must not turn into a crash of invalid code.
  return (first->afterErrors || !now->afterErrors) &&
         (byActivity_ ? now->activity == first->activity : seen.signature == original.signature);
}

std::uint64_t TextSubject::runs() const {
  const std::scoped_lock lock(mutex_);
  return runs_;
}

std::set<std::string> TextSubject::otherFailures(const checks::Symptom& original) const {
  const std::scoped_lock lock(mutex_);
  std::set<std::string> titles;
  for (const auto& [signature, symptom] : seen_) {
    const auto* death = std::get_if<checks::Death>(&symptom.detail);
    // Code that an edit has broken may crash in any way.
    if (death != nullptr && !death->afterErrors && !isSameFailure(original, symptom))
      titles.insert(symptom.title);
  }
  titles.erase(original.title);
  return titles;
}

checks::Symptom textSymptom(checks::Kind kind, std::string signature, std::string title,
                            checks::Detail detail) {
  checks::Symptom symptom{kind, std::move(signature), std::move(title), {}, {}};
  symptom.detail = std::move(detail);
  return symptom;
}

swift::Seconds timeLimitFor(const std::string& text, const TextSetting& setting) {
  return setting.timeLimit.value_or(
      shortestTimeLimit + swift::Seconds(static_cast<double>(text.size()) / bytesForEachSecond));
}

std::vector<std::uint32_t> linesBlamed(std::string_view output, const std::string& fileName) {
  std::vector<std::uint32_t> lines;
  for (const std::string& entry : swift::readCrash(output).context) {
    for (const swift::Location& location : swift::locationsIn(entry)) {
      if (location.file.ends_with(fileName)) lines.push_back(location.line);
    }
  }
  return lines;
}

// LLVM reports a fatal error of its own as one, too.
std::optional<std::string> firstError(std::string_view output) {
  // A driver may say that a command has failed before that command's own words arrive.
  std::optional<std::string> ofDriver;
  for (const std::string_view line : swift::split(swift::before(output, "Stack dump:"), '\n')) {
    if (swift::mentions(line, "fatal error encountered")) continue;
    if (swift::mentions(line, ": error: ")) return std::string(line);
    if (line.starts_with("error: ") && !ofDriver) ofDriver = line;
  }
  return ofDriver;
}

}  // namespace wrtcheck::harness
