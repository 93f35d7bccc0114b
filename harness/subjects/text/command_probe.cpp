#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "harness/subjects/text/probe.h"
#include "oracles/swift/crash.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

constexpr swift::Seconds shortestTimeLimit{10};
constexpr double bytesForEachSecond = 4000;

// LLVM reports a fatal error of its own as one, too.
std::optional<std::string> firstError(std::string_view output) {
  for (const std::string_view line : swift::split(swift::before(output, "Stack dump:"), '\n')) {
    if ((swift::mentions(line, ": error: ") || line.starts_with("error: ")) &&
        !swift::mentions(line, "fatal error encountered")) {
      return std::string(line);
    }
  }
  return std::nullopt;
}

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
Sighting deathOfProgram(const swift::ProcessResult& result) {
  std::string message;
  for (const char* marker : {"Fatal error", "Precondition failed", "Assertion failed"}) {
    if (!message.empty() || !swift::mentions(result.err, marker)) continue;
    message = fmt::format("{}{}", marker, swift::before(swift::after(result.err, marker), "\n"));
  }
  const std::string headline = fmt::format("the program dies of {}{}{}", describeEnding(result),
                                           message.empty() ? "" : ": ", message);
  std::erase_if(message, [](char character) { return character >= '0' && character <= '9'; });
  return {fmt::format("run: {} {}", result.code, message), headline, "run"};
}

class ToolProbe : public CommandProbe {
 public:
  ToolProbe(swift::Toolchain toolchain, Procedure procedure, ProbeSetting setting)
      : toolchain_(std::move(toolchain)),
        procedure_(std::move(procedure)),
        setting_(std::move(setting)) {}

  Outcome examine(const std::string& text) override {
    const swift::ScratchFolder scratch;
    for (const syntax::Source& other : procedure_.companions) scratch.write(other.name, other.text);
    scratch.write(setting_.fileName, text);
    const swift::Seconds limit = timeLimitFor(text, setting_);
    for (const swift::Command& command : procedure_.commands) {
      const swift::ProcessResult result =
          swift::runCommand(toolchain_, command, scratch.path(), {limit}, setting_.stop);
      if (!succeeded(result)) return outcomeOf(command, result, scratch, limit);
    }
    return {};
  }

  [[nodiscard]] std::string describe() const override {
    std::vector<std::string> lines;
    for (const swift::Command& command : procedure_.commands) {
      lines.push_back(fmt::format("{}", fmt::join(command, " ")));
    }
    return fmt::format("{}", fmt::join(lines, " && "));
  }

 private:
  Outcome outcomeOf(const swift::Command& command, const swift::ProcessResult& result,
                    const swift::ScratchFolder& scratch, swift::Seconds limit) {
    const bool isProgram = command.front().starts_with("./");
    // A tool rejects its input with status 1, and a program may exit as it likes.
    const bool exited =
        result.ending == swift::ProcessResult::Ending::Exited && (isProgram || result.code == 1);
    switch (exited ? swift::Fate::Answered : fateOf(result)) {
      case swift::Fate::Hung:
        return {Sighting{"hang: " + command.front(), fmt::format("{} does not end in {:.3g} s",
                                                                 command.front(), limit.count())}};
      case swift::Fate::Crashed:
        return {isProgram ? deathOfProgram(result) : crashOf(command, result, scratch, limit)};
      case swift::Fate::Unknown:
        return {};
      case swift::Fate::Answered:
        break;
    }
    if (isProgram) return {};
    if (swift::mentions(result.err, "undefined reference to")) {
      // A name that the program leaves to a library is no fault of the compiler.
      const std::string_view symbol = swift::after(result.err, "undefined reference to ");
      if (symbol.substr(std::min<std::size_t>(1, symbol.size())).starts_with("$s")) {
        return {Sighting{"link", fmt::format("it does not link: undefined reference to {}",
                                             swift::before(symbol, "\n"))}};
      }
    }
    return {.refusal = firstError(result.err).value_or(describeEnding(result))};
  }

  Sighting crashOf(const swift::Command& command, const swift::ProcessResult& result,
                   const swift::ScratchFolder& scratch, swift::Seconds limit) {
    swift::Crash crash = swift::readCrash(result.err);
    if (crash.vague && !crash.remark && crash.frames.empty() && !crash.stackShape.empty()) {
      const std::scoped_lock lock(mutex_);
      if (!framesByShape_.contains(crash.stackShape) && hasSymbols_) {
        const swift::ProcessResult named = swift::runCommand(
            toolchain_, command, scratch.path(), {limit * 2, swift::Frames::Names}, setting_.stop);
        const auto& frames = framesByShape_[crash.stackShape] = swift::readCrash(named.err).frames;
        if (framesByShape_.size() == 1) hasSymbols_ = !frames.empty();
      }
      crash.frames = framesByShape_[crash.stackShape];
    }
    return {signature(crash) + siteOf(crash), headline(crash), "crash during " + crash.activity,
            firstError(result.err).has_value(), linesBlamed(result.err, setting_.fileName)};
  }

  swift::Toolchain toolchain_;
  Procedure procedure_;
  ProbeSetting setting_;
  std::mutex mutex_;
  std::map<std::string, std::vector<std::string>> framesByShape_;  // Naming them is slow.
  bool hasSymbols_ = true;
};

}  // namespace

swift::Seconds timeLimitFor(const std::string& text, const ProbeSetting& setting) {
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

std::unique_ptr<CommandProbe> commandProbe(swift::Toolchain toolchain, Procedure procedure,
                                           const ProbeSetting& setting) {
  return std::make_unique<ToolProbe>(std::move(toolchain), std::move(procedure), setting);
}

}  // namespace wrtcheck::harness
