#pragma once

#include <string>
#include <string_view>

namespace wrtcheck::harness {

// As text for an element or a quoted attribute of HTML, with U+FFFD for what is not printable.
[[nodiscard]] std::string escaped(std::string_view text);

// That, with Swift's keywords, attributes, types, literals and comments in spans. It takes any
// text, since reproducers need not be valid.
[[nodiscard]] std::string highlighted(std::string_view source);

}  // namespace wrtcheck::harness
