#include "oracles/swift/demangler.h"

#include <algorithm>

#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

constexpr std::size_t longestCommandLine = std::size_t{256} << 10U;

struct DemanglerMode {
  std::string_view flag;
  std::string Demangling::*answer;
};
constexpr DemanglerMode compactMode{"--compact", &Demangling::compact};
constexpr DemanglerMode remangleMode{"--test-remangle", &Demangling::remangled};

Command commandFor(const DemanglerMode& mode, std::span<const std::string> symbols) {
  Command words{"swift-demangle", std::string(mode.flag), "--"};
  words.insert(words.end(), symbols.begin(), symbols.end());
  return words;
}

// The tool has stopped at this symbol.
void recordStop(const DemanglerMode& mode, const ProcessResult& result, Demangling& answer) {
  const std::string_view other = trimmed(after(result.err, "re-mangled name"));
  if (result.ending == ProcessResult::Ending::Exited && !other.empty()) {
    answer.*mode.answer = before(other, "\n");
    return;
  }
  if (answer.ending != Demangling::Ending::Answered) return;
  answer.ending = succeeded(result) ? Fate::Unknown : fateOf(result);
  answer.status = describeEnding(result);
  answer.output = result.err;
}

void demangleIn(const DemanglerMode& mode, std::span<const std::string> symbols,
                std::span<Demangling> answers,
                const std::function<ProcessResult(const Command&)>& run) {
  if (symbols.empty()) return;
  const ProcessResult result = run(commandFor(mode, symbols));
  const std::vector<std::string_view> lines = split(result.out, '\n');
  const auto complete = static_cast<std::size_t>(std::ranges::count(result.out, '\n'));
  const bool whole = succeeded(result) && complete == symbols.size();
  if (!whole && symbols.size() == 1) return recordStop(mode, result, answers[0]);
  // Lines match symbols only if the tool has stopped early or has printed one for each.
  const std::size_t done = whole ? complete : succeeded(result) ? 0 : complete % symbols.size();
  for (std::size_t i = 0; i < done; ++i) answers[i].*mode.answer = lines[i];
  if (whole) return;
  // The next one is guilty, unless the tool has died with answers in its buffer.
  const std::size_t middle = (done + 1 + symbols.size()) / 2;
  for (const auto& [from, to] :
       {std::pair(done, done + 1), {done + 1, middle}, {middle, symbols.size()}}) {
    demangleIn(mode, symbols.subspan(from, to - from), answers.subspan(from, to - from), run);
  }
}

}  // namespace

std::vector<Command> demanglerCommands(const std::string& symbol) {
  return {commandFor(compactMode, {&symbol, 1}), commandFor(remangleMode, {&symbol, 1})};
}

std::vector<Demangling> demangleAll(std::span<const std::string> symbols,
                                    const std::function<ProcessResult(const Command&)>& run) {
  std::vector<Demangling> answers(symbols.size(), {.ending = Demangling::Ending::Answered});
  for (std::size_t from = 0, to = 0; from < symbols.size(); from = to) {
    for (std::size_t bytes = 0; to < symbols.size() && bytes < longestCommandLine; ++to) {
      bytes += symbols[to].size() + 1 + sizeof(char*);
    }
    for (const DemanglerMode& mode : {compactMode, remangleMode}) {
      demangleIn(mode, symbols.subspan(from, to - from),
                 std::span(answers).subspan(from, to - from), run);
    }
  }
  return answers;
}

}  // namespace wrtcheck::swift
