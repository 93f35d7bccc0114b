#include "harness/report/pages/markup.h"

#include <fmt/format.h>

#include <cctype>

#include "harness/io/quoting.h"
#include "model/syntax/lexer.h"

namespace wrtcheck::harness {
namespace {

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
  for (const char byte : printable(text, "\n\t\r")) {
    switch (byte) {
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
        result += byte;
    }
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
