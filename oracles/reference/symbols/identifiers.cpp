#include "oracles/reference/symbols/identifiers.h"

namespace wrtcheck::symbols {
namespace {

constexpr std::string_view operatorCharacters = "&@/=><*!|+?%-~^.";
constexpr std::string_view operatorLetters = "acdeglmnopqrstxz";

}  // namespace

std::string_view takeWord(std::string_view& rest) {
  std::size_t start = 0;
  while (start < rest.size() && (isDigit(rest[start]) || rest[start] == '_')) ++start;
  std::size_t end = start < rest.size() ? start + 1 : start;
  while (end < rest.size() && rest[end] != '_' && (!isUpper(rest[end]) || isUpper(rest[end - 1]))) {
    ++end;
  }
  const std::string_view word = rest.substr(start, end - start);
  rest.remove_prefix(end);
  return word;
}

std::optional<std::size_t> WordList::find(std::string_view word) const {
  for (std::size_t index = 0; index < size_; ++index) {
    if (words_[index] == word) return index;
  }
  return std::nullopt;
}

std::string encodeOperator(std::string_view name) {
  std::string letters(name);
  for (char& c : letters) {
    const std::size_t at = operatorCharacters.find(c);
    if (at != std::string_view::npos) c = operatorLetters[at];
  }
  return letters;
}

std::optional<std::string> decodeOperator(std::string_view letters) {
  std::string name(letters);
  for (char& c : name) {
    if (static_cast<unsigned char>(c) >= 0x80) continue;
    const std::size_t at = operatorLetters.find(c);
    if (at == std::string_view::npos) return std::nullopt;
    c = operatorCharacters[at];
  }
  return name;
}

}  // namespace wrtcheck::symbols
