#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "harness/subjects/text/text_subject.h"
#include "oracles/swift/crash.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

using checks::Kind;

// Within one build, an address does for the name of the function that crashed.
std::string siteOf(const swift::Crash& crash) {
  constexpr std::size_t framesOfSignalHandler = 3;
  const std::vector<std::string_view> addresses = swift::split(crash.stackShape, ' ');
  if (!crash.vague || crash.remark || !crash.frames.empty() ||
      addresses.size() <= framesOfSignalHandler)
    return {};
  return fmt::format(" at {}", addresses[framesOfSignalHandler]);
}

// The message of a trap tells it from any other way to die of the same signal.
checks::Symptom deathOfProgram(const swift::ProcessResult& result) {
  std::string message;
  for (const char* marker : {"Fatal error", "Precondition failed", "Assertion failed"}) {
    if (!message.empty() || !swift::mentions(result.err, marker)) continue;
    message = fmt::format("{}{}", marker, swift::before(swift::after(result.err, marker), "\n"));
  }
  const std::string headline = fmt::format("the program dies of {}{}{}", describeEnding(result),
                                           message.empty() ? "" : ": ", message);
  std::erase_if(message, [](char character) { return character >= '0' && character <= '9'; });
  return textSymptom(Kind::RuntimeCrash, fmt::format("run: {} {}", result.code, message), headline,
                     checks::Death{"run"});
}

class CommandSubject : public TextSubject {
 public:
  CommandSubject(swift::Toolchain toolchain, ProcedureOf procedureOf, TextSetting setting)
      : toolchain_(std::move(toolchain)),
        procedureOf_(std::move(procedureOf)),
        setting_(std::move(setting)) {}

  checks::Result test(const std::string& text) override {
    const swift::ScratchFolder scratch;
    const Procedure procedure = procedureOf_(text);
    for (const syntax::Source& each : procedure.sources) scratch.write(each.name, each.text);
    const swift::Seconds limit = timeLimitFor(text, setting_);
    for (const swift::Command& command : procedure.commands) {
      const swift::ProcessResult result =
          swift::runCommand(toolchain_, command, scratch.path(), {limit}, setting_.stop);
      if (!succeeded(result)) return resultOf(command, result, scratch, limit);
    }
    return checks::Agreed{};
  }

  [[nodiscard]] std::string describe() const override {
    const Procedure procedure = procedureOf_("");
    std::vector<std::string> lines;
    for (const swift::Command& command : procedure.commands) {
      lines.push_back(fmt::format("{}", fmt::join(command, " ")));
    }
    return fmt::format("{}", fmt::join(lines, " && "));
  }

 private:
  checks::Result resultOf(const swift::Command& command, const swift::ProcessResult& result,
                          const swift::ScratchFolder& scratch, swift::Seconds limit) {
    const bool isProgram = command.front().starts_with("./");
    // A tool rejects its input with status 1, and a program may exit as it likes.
    const bool exited =
        result.ending == swift::ProcessResult::Ending::Exited && (isProgram || result.code == 1);
    switch (exited ? swift::Fate::Answered : fateOf(result)) {
      case swift::Fate::Hung:
        return textSymptom(
            Kind::Hang, "hang: " + command.front(),
            fmt::format("{} does not end in {:.3g} s", command.front(), limit.count()));
      case swift::Fate::Crashed:
        return isProgram ? deathOfProgram(result) : crashOf(command, result, scratch, limit);
      case swift::Fate::Unknown:
        return checks::Skipped{};
      case swift::Fate::Answered:
        break;
    }
    if (isProgram) return checks::Agreed{};
    if (swift::mentions(result.err, "undefined reference to")) {
      // A name that the program leaves to a library is no fault of the compiler.
      const std::string_view symbol = swift::after(result.err, "undefined reference to ");
      if (symbol.substr(std::min<std::size_t>(1, symbol.size())).starts_with("$s")) {
        return textSymptom(
            Kind::WrongReject, "link",
            fmt::format("it does not link: undefined reference to {}", swift::before(symbol, "\n")),
            checks::DoesNotLink{});
      }
    }
    return checks::Inconclusive{checks::Reason::OtherError,
                                firstError(result.err).value_or(describeEnding(result))};
  }

  checks::Symptom crashOf(const swift::Command& command, const swift::ProcessResult& result,
                          const swift::ScratchFolder& scratch, swift::Seconds limit) {
    swift::Crash crash = swift::readCrash(result.err);
    if (crash.vague && !crash.remark && crash.frames.empty() && !crash.stackShape.empty()) {
      const std::scoped_lock lock(framesMutex_);
      if (!framesByShape_.contains(crash.stackShape) && hasSymbols_) {
        const swift::ProcessResult named = swift::runCommand(
            toolchain_, command, scratch.path(), {limit * 2, swift::Frames::Names}, setting_.stop);
        const auto& frames = framesByShape_[crash.stackShape] = swift::readCrash(named.err).frames;
        if (framesByShape_.size() == 1) hasSymbols_ = !frames.empty();
      }
      crash.frames = framesByShape_[crash.stackShape];
    }
    return textSymptom(
        Kind::Crash, signature(crash) + siteOf(crash), headline(crash),
        checks::Death{"crash during " + crash.activity, firstError(result.err).has_value(),
                      linesBlamed(result.err, setting_.fileName)});
  }

  swift::Toolchain toolchain_;
  ProcedureOf procedureOf_;
  TextSetting setting_;
  std::mutex framesMutex_;
  std::map<std::string, std::vector<std::string>> framesByShape_;  // Naming them is slow.
  bool hasSymbols_ = true;
};

}  // namespace

std::unique_ptr<TextSubject> commandSubject(swift::Toolchain toolchain, ProcedureOf procedureOf,
                                            const TextSetting& setting) {
  return std::make_unique<CommandSubject>(std::move(toolchain), std::move(procedureOf), setting);
}

}  // namespace wrtcheck::harness
