#include "harness/report/pages/markup.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "model/syntax/lexer.h"

namespace wrtcheck::harness {
namespace {

// Of the character that the text starts with; 0 if XML has no such character.
std::size_t characterLength(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= ' ' || lead == '\n' || lead == '\t' ? 1 : 0;
  const std::size_t length = lead >= 0xf8   ? 0
                             : lead >= 0xf0 ? 4
                             : lead >= 0xe0 ? 3
                             : lead >= 0xc0 ? 2
                                            : 0;
  if (length == 0 || length > text.size()) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (const unsigned char next : text.substr(1, length - 1)) {
    if ((next & 0xc0U) != 0x80) return 0;
    code = code << 6U | (next & 0x3fU);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const bool isSurrogate = code >= 0xd800 && code <= 0xdfff;
  return code < least.at(length) || code > 0x10ffff || isSurrogate || code == 0xfffe ||
                 code == 0xffff
             ? 0
             : length;
}

bool isWordByte(unsigned char byte) {
  return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
}

struct Span {
  std::size_t length;
  std::string_view style{};
};

Span spanAtStartOf(std::string_view text) {
  if (text.starts_with("//")) return {text.find('\n'), "comment"};
  std::size_t length = 1;
  if (text[0] == '"') {
    while (length < text.size() && text[length] != '"' && text[length] != '\n')
      length += text[length] == '\\' ? 2 : 1;
    return {length + 1, "literal"};
  }
  const auto first = static_cast<unsigned char>(text[0]);
  if (first != '@' && !isWordByte(first)) return {1};
  while (length < text.size() && isWordByte(text[length])) ++length;
  const syntax::Token word{text.substr(0, length), syntax::Token::Kind::Word,
                           syntax::Token::Gap::None};
  return {length, first == '@'               ? "attribute"
                  : std::isdigit(first) != 0 ? "literal"
                  : !word.isName()           ? "keyword"
                  : std::isupper(first) != 0 ? "type"
                                             : ""};
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = characterLength(text);
    switch (text[0]) {
      case '&':
        result += "&amp;";
        break;
      case '<':
        result += "&lt;";
        break;
      case '>':
        result += "&gt;";
        break;
      case '"':
        result += "&quot;";
        break;
      case '\r':
        result += "&#13;";
        break;
      default:
        result += length == 0 ? "\uFFFD" : text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string highlighted(std::string_view source) {
  std::string html;
  while (!source.empty()) {
    const Span span = spanAtStartOf(source);
    const std::string_view text = source.substr(0, span.length);
    html += span.style.empty()
                ? escaped(text)
                : fmt::format(R"(<span class="{}">{}</span>)", span.style, escaped(text));
    source.remove_prefix(text.size());
  }
  return html;
}

}  // namespace wrtcheck::harness
