#pragma once

#include <optional>
#include <string>
#include <string_view>

// RFC 3492 as Swift varies it: `_` is the delimiter, the digits are a-z and A-J, and an ASCII
// character that cannot be in a symbol is first moved up by U+D800.
namespace wrtcheck::symbols {

[[nodiscard]] bool needsPunycode(std::string_view identifier);

// Nothing if the text is not UTF-8.
[[nodiscard]] std::optional<std::string> encodePunycode(std::string_view text);
[[nodiscard]] std::optional<std::string> decodePunycode(std::string_view encoded);

}  // namespace wrtcheck::symbols
