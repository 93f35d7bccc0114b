#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace wrtcheck::symbols {

[[nodiscard]] constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
[[nodiscard]] constexpr bool isLower(char c) { return c >= 'a' && c <= 'z'; }
[[nodiscard]] constexpr bool isSymbolCharacter(char c) {
  return isLower(c) || isUpper(c) || isDigit(c) || c == '_' || c == '$';
}

// The first word of `rest`, which loses everything up to the word's end. Empty if there is none.
[[nodiscard]] std::string_view takeWord(std::string_view& rest);

// The words that later identifiers of a symbol can refer to by one letter. Holds views.
class WordList {
 public:
  [[nodiscard]] bool full() const { return size_ == words_.size(); }
  void add(std::string_view word) {
    if (word.size() > 1 && !full()) words_[size_++] = word;
  }
  // Empty past the end.
  [[nodiscard]] std::string_view at(std::size_t index) const {
    return index < size_ ? words_[index] : std::string_view();
  }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view word) const;

 private:
  std::array<std::string_view, 26> words_;
  std::size_t size_ = 0;
};

// Between "<+>" and "lpg". Bytes outside ASCII stay as they are.
[[nodiscard]] std::string encodeOperator(std::string_view name);
[[nodiscard]] std::optional<std::string> decodeOperator(std::string_view letters);

}  // namespace wrtcheck::symbols
