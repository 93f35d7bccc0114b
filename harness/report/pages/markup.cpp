#include "harness/report/pages/markup.h"

#include <fmt/format.h>

#include <cctype>

#include "model/syntax/lexer.h"
#include "model/syntax/lexicon.h"

namespace wrtcheck::harness {
namespace {

bool isXmlCharacter(char32_t code) {
  return code >= ' ' ? code != 0xfffe && code != 0xffff
                     : code == '\n' || code == '\t' || code == '\r';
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

std::string asXmlCharacters(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto character = syntax::decodeUtf8(text);
    const bool kept = character && isXmlCharacter(character->value);
    const std::size_t length = kept ? character->length : 1;
    result += kept ? text.substr(0, length) : "\uFFFD";
    text.remove_prefix(length);
  }
  return result;
}

std::string escaped(std::string_view text) {
  std::string result;
  for (const char byte : asXmlCharacters(text)) {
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
