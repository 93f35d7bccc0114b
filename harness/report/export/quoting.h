#pragma once

#include <string>
#include <string_view>

#include "harness/findings/finding.h"

// Text from compilers and users has to stay text, wherever it is put.
namespace wrtcheck::harness {

// With spaces in place of line breaks and other control characters.
[[nodiscard]] std::string oneLine(std::string_view text);
// One word for a POSIX shell.
[[nodiscard]] std::string shellQuoted(std::string_view word);
[[nodiscard]] std::string shellLine(std::vector<std::string> command);
// Markdown in which nothing is markup, a link, or a mention of a user or an issue.
[[nodiscard]] std::string markdownText(std::string_view text);
[[nodiscard]] std::string markdownBlock(std::string_view text, std::string_view language);

// Its commands without the flags that only make diagnostics easier to read, where it has none.
// Throws InputError for a command that runs no tool of a toolchain.
[[nodiscard]] std::vector<std::vector<std::string>> plainCommands(const Variant& variant);

}  // namespace wrtcheck::harness
