#include "model/syntax/lexicon.h"

#include <utf8.h>

#include <algorithm>
#include <utility>

#include "model/signature/case.h"

namespace wrtcheck::syntax {
namespace {

constexpr auto keywords = std::to_array<std::string_view>({"Any",
                                                           "Self",
                                                           "_",
                                                           "as",
                                                           "associatedtype",
                                                           "break",
                                                           "case",
                                                           "catch",
                                                           "class",
                                                           "continue",
                                                           "default",
                                                           "defer",
                                                           "deinit",
                                                           "do",
                                                           "else",
                                                           "enum",
                                                           "extension",
                                                           "fallthrough",
                                                           "false",
                                                           "fileprivate",
                                                           "for",
                                                           "func",
                                                           "guard",
                                                           "if",
                                                           "import",
                                                           "in",
                                                           "init",
                                                           "inout",
                                                           "internal",
                                                           "is",
                                                           "let",
                                                           "nil",
                                                           "operator",
                                                           "precedencegroup",
                                                           "private",
                                                           "protocol",
                                                           "public",
                                                           "repeat",
                                                           "rethrows",
                                                           "return",
                                                           "self",
                                                           "static",
                                                           "struct",
                                                           "subscript",
                                                           "super",
                                                           "switch",
                                                           "throw",
                                                           "throws",
                                                           "true",
                                                           "try",
                                                           "typealias",
                                                           "var",
                                                           "where",
                                                           "while"});
static_assert(std::is_sorted(keywords.begin(), keywords.end()));

// `operator-head` in the grammar of The Swift Programming Language.
constexpr auto operatorRanges = std::to_array<std::pair<char32_t, char32_t>>(
    {{0xA1, 0xA7},     {0xA9, 0xA9},     {0xAB, 0xAC},     {0xAE, 0xAE},     {0xB0, 0xB1},
     {0xB6, 0xB6},     {0xBB, 0xBB},     {0xBF, 0xBF},     {0xD7, 0xD7},     {0xF7, 0xF7},
     {0x2016, 0x2017}, {0x2020, 0x2027}, {0x2030, 0x203E}, {0x2041, 0x2053}, {0x2055, 0x205E},
     {0x2190, 0x23FF}, {0x2500, 0x2775}, {0x2794, 0x2BFF}, {0x2E00, 0x2E7F}, {0x3001, 0x3003},
     {0x3008, 0x3020}, {0x3030, 0x3030}});

}  // namespace

std::optional<CodePoint> decodeUtf8(std::string_view text) {
  constexpr std::size_t longest = 4;
  text = text.substr(0, longest);
  const char* end = text.begin();
  if (utf8::find_invalid(text.begin(), text.end()) == text.begin()) return std::nullopt;
  const char32_t value = utf8::unchecked::next(end);
  return CodePoint{value, static_cast<std::size_t>(end - text.begin())};
}

bool isIdentifierCharacter(char32_t character) {
  if (character > 0xA0) return !isOperatorCharacter(character);
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         (character >= '0' && character <= '9') || character == '_' || character == '$';
}

bool isOperatorCharacter(char32_t character) {
  if (character < 0x80) {
    return std::string_view("/=-+!*%<>&|^~?.").find(static_cast<char>(character)) !=
           std::string_view::npos;
  }
  return std::any_of(operatorRanges.begin(), operatorRanges.end(), [&](const auto& range) {
    return character >= range.first && character <= range.second;
  });
}

bool isOperatorName(std::string_view name) {
  if (name.empty()) return false;
  while (const auto character = decodeUtf8(name)) {
    if (!isOperatorCharacter(character->value)) return false;
    name.remove_prefix(character->length);
  }
  return name.empty();
}

bool isKeyword(std::string_view word) {
  return std::binary_search(keywords.begin(), keywords.end(), word);
}

std::string_view moduleOf(ast::Library library) {
  const bool differentiation = library == ast::Library::Differentiable ||
                               library == ast::Library::AnyDifferentiable ||
                               library == ast::Library::AnyDerivative;
  return differentiation ? ast::differentiationModule : "Swift";
}

}  // namespace wrtcheck::syntax
