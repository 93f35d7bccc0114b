#include "harness/report/export/quoting.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "harness/io/files.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

bool isControl(char character) { return std::iscntrl(static_cast<unsigned char>(character)) != 0; }

bool isMadeOf(std::string_view word, std::string_view punctuation) {
  return std::all_of(word.begin(), word.end(), [&](char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 ||
           punctuation.find(character) != std::string_view::npos;
  });
}

// More backticks than the text has in a row.
std::string fenceFor(std::string_view text, std::size_t least) {
  std::size_t longest = 0;
  std::size_t run = 0;
  for (const char character : text) {
    run = character == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return std::string(std::max(least, longest + 1), '`');
}

}  // namespace

std::string oneLine(std::string_view text) {
  std::string line(text);
  std::replace_if(line.begin(), line.end(), isControl, ' ');
  return line;
}

std::string shellQuoted(std::string_view word) {
  if (!word.empty() && isMadeOf(word, "-_./=+,")) return std::string(word);
  std::string quoted = "'";
  for (const char character : word)
    quoted += character == '\'' ? R"('"'"')" : std::string(1, character);
  return quoted + "'";
}

std::string shellLine(std::vector<std::string> command) {
  for (std::string& word : command) word = shellQuoted(word);
  return fmt::format("{}\n", fmt::join(command, " "));
}

std::string markdownText(std::string_view text) {
  std::vector<std::string> words;
  const std::string line = oneLine(text);
  for (std::string_view word : swift::split(line, ' ')) {
    if (word.empty()) continue;
    if (isMadeOf(word, "-.,;'\"?()") && !word.starts_with("www.") && !word.starts_with('-')) {
      words.emplace_back(word);
      continue;
    }
    if (word.size() > 2 && word.starts_with('\'') && word.ends_with('\'')) {
      word = word.substr(1, word.size() - 2);
    }
    const std::string fence = fenceFor(word, 1);
    words.push_back(fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", word));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

std::string markdownBlock(std::string_view text, std::string_view language) {
  std::string body(text);
  std::erase_if(body, [](char each) { return isControl(each) && each != '\n' && each != '\t'; });
  if (!body.ends_with('\n')) body += '\n';
  return fmt::format("{0}{1}\n{2}{0}\n", fenceFor(body, 3), language, body);
}

std::vector<std::vector<std::string>> plainCommands(const Variant& variant) {
  // The style of diagnostics can decide whether printing them crashes, and their names are checked.
  const bool needsDiagnostics =
      swift::mentions(variant.output, ": error: ") && variant.kind != checks::Kind::WrongReject;
  std::vector<std::vector<std::string>> commands;
  for (const std::vector<std::string>& stored : variant.commands) {
    const std::string tool = stored.empty() ? "" : stored.front();
    if (tool != "swift-frontend" && tool != "swiftc" && tool != "swift-demangle" &&
        !(tool.starts_with("./") && isMadeOf(tool.substr(2), "-_"))) {
      throw InputError(fmt::format(
          "'{}' is no tool of a toolchain, and no program that it has built", oneLine(tool)));
    }
    std::vector<std::string>& command = commands.emplace_back();
    for (std::size_t i = 0; i < stored.size(); ++i) {
      if (oneLine(stored[i]) != stored[i]) throw InputError("a command has a control character");
      if (!needsDiagnostics && stored[i] == "-diagnostic-style") {
        ++i;
      } else if (needsDiagnostics ||
                 (stored[i] != "-debug-diagnostic-names" && stored[i] != "-suppress-warnings")) {
        command.push_back(stored[i]);
      }
    }
  }
  return commands;
}

}  // namespace wrtcheck::harness
