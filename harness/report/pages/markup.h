#pragma once

#include <string>
#include <string_view>

namespace wrtcheck::harness {

// What XML cannot hold, such as control characters and invalid UTF-8, becomes U+FFFD.
[[nodiscard]] std::string asXmlCharacters(std::string_view text);

// The same as text for an element or a quoted attribute of HTML.
[[nodiscard]] std::string escaped(std::string_view text);

// That, with Swift's keywords, attributes, types, literals and comments in spans. It takes any
// text, since reproducers need not be valid.
[[nodiscard]] std::string highlighted(std::string_view source);

}  // namespace wrtcheck::harness
