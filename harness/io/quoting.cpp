#include "harness/io/quoting.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "model/syntax/lexicon.h"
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

std::string codeSpan(std::string_view code) {
  const std::string fence = fenceFor(code, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", code);
}

// The length of the quotation that `text` starts with, or 0. An apostrophe does not end one.
std::size_t quotationLength(std::string_view text) {
  if (!text.starts_with('\'') && !text.starts_with('`')) return 0;
  for (std::size_t end = 1; (end = text.find(text[0], end + 1)) != std::string_view::npos;) {
    if (end + 1 == text.size() || !swift::isWordCharacter(text[end + 1])) return end + 1;
  }
  return 0;
}

// The word without the punctuation of the sentence after it.
std::string_view withoutPunctuation(std::string_view word) {
  const auto isUnopened = [&] {
    return word.back() == ')' && std::ranges::count(word, ')') > std::ranges::count(word, '(');
  };
  while (!word.empty() &&
         (swift::mentions(".,;:?\"", word.substr(word.size() - 1)) || isUnopened()))
    word.remove_suffix(1);
  return word;
}

bool isProse(std::string_view word) {
  return isMadeOf(word, "-.,;'\"?()/") && !swift::mentions(word, "www.") &&
         !word.starts_with('-') && !word.starts_with("GH-");
}

}  // namespace

std::string printable(std::string_view text, std::string_view kept) {
  std::string result;
  while (!text.empty()) {
    const auto character = syntax::decodeUtf8(text);
    const char32_t code = character ? character->value : 0;
    const bool isFine = code < ' '
                            ? character && swift::mentions(kept, text.substr(0, 1))
                            : (code < 0x7f || code > 0x9f) && code != 0xfffe && code != 0xffff;
    const std::size_t length = character ? character->length : 1;
    if (isFine || !text.starts_with("\r\n")) result += isFine ? text.substr(0, length) : "\uFFFD";
    text.remove_prefix(length);
  }
  return result;
}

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

std::vector<std::vector<std::string>> shellCommands(std::string_view line) {
  std::vector<std::vector<std::string>> commands(1);
  while (!(line = swift::trimmed(line)).empty()) {
    if (line.starts_with("&&")) {
      commands.emplace_back();
      line.remove_prefix(2);
      continue;
    }
    std::string& word = commands.back().emplace_back();
    for (char quote = 0; !line.empty() && (quote != 0 || line[0] != ' '); line.remove_prefix(1)) {
      if (quote != 0 ? line[0] != quote : line[0] != '\'' && line[0] != '"') {
        word += line[0];
      } else {
        quote = quote != 0 ? '\0' : line[0];
      }
    }
  }
  return commands;
}

std::string markdownText(std::string_view text) {
  const std::string line = printable(oneLine(text));
  std::string markdown;
  for (std::string_view rest = swift::trimmed(line); !rest.empty();) {
    std::size_t length = quotationLength(rest);
    const std::string_view word = withoutPunctuation(swift::before(rest, " "));
    if (length > 0) {
      markdown += codeSpan(rest.substr(1, length - 2));
    } else if (word.empty() || word[0] == '(' || word[0] == '"') {
      markdown += rest[length++];
    } else {
      length = word.size();
      markdown += isProse(word) ? std::string(word) : codeSpan(word);
    }
    rest.remove_prefix(length);
    // Two spans in a row would be read as one.
    if (markdown.ends_with('`') && !withoutPunctuation(swift::before(rest, " ")).empty())
      markdown += ' ';
  }
  return markdown;
}

bool isWebAddress(std::string_view text) {
  return (text.starts_with("https://") || text.starts_with("http://")) &&
         isMadeOf(text, "-._~:/?#@!$&*+,;=%");
}

std::string markdownLink(std::string_view address) {
  return isWebAddress(address) ? fmt::format("<{}>", address) : markdownText(address);
}

std::string markdownBlock(std::string_view text, std::string_view language) {
  std::string body = printable(text);
  if (!body.ends_with('\n')) body += '\n';
  return fmt::format("{0}{1}\n{2}{0}\n", fenceFor(body, 3), language, body);
}

}  // namespace wrtcheck::harness
