#pragma once

#include <string>
#include <string_view>
#include <vector>

// Text from compilers and users has to stay text, wherever it is put.
namespace wrtcheck::harness {

// With U+FFFD for invalid UTF-8 and for each control character that is not `kept`. A terminal would
// obey those, and XML cannot have them.
[[nodiscard]] std::string printable(std::string_view text, std::string_view kept = "\n\t");
// With spaces in place of line breaks and other control characters.
[[nodiscard]] std::string oneLine(std::string_view text);
// One word for a POSIX shell.
[[nodiscard]] std::string shellQuoted(std::string_view word);
[[nodiscard]] std::string shellLine(std::vector<std::string> command);
// The commands of a line that has only words, quotes and `&&`.
[[nodiscard]] std::vector<std::vector<std::string>> shellCommands(std::string_view line);
// Markdown in which nothing is markup, a link, or a mention of a user or an issue. What is in
// 'quotes' or `backticks` becomes code.
[[nodiscard]] std::string markdownText(std::string_view text);
// Only a web address becomes a link.
[[nodiscard]] std::string markdownLink(std::string_view address);
[[nodiscard]] bool isWebAddress(std::string_view text);
[[nodiscard]] std::string markdownBlock(std::string_view text, std::string_view language);

}  // namespace wrtcheck::harness
