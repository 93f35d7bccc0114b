#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/syntax/source_text.h"

namespace wrtcheck::syntax {

struct Token {
  enum class Kind : std::uint8_t {
    Word,     // An identifier or a keyword.
    Escaped,  // An identifier with its backticks.
    Pound,    // #if, #warning, #macro
    // `->`, `==`, `...` or one character of an operator, so that `>>` can close two lists.
    Operator,
    Open,
    Close,
    Punctuation,
    Number,
    // A string or regex. Interpolations are ordinary tokens, between the pieces of their string.
    Literal,
    End,
  };
  // What separates it from the token before. `Directive` is a newline with `#if` lines cut out.
  enum class Gap : std::uint8_t { None, Space, Newline, Directive };

  std::string_view text;
  Kind kind;
  Gap gap;
  std::uint32_t close = 0;  // Of an Open token, the index of its partner; see `matchBrackets`.

  [[nodiscard]] bool is(std::string_view wanted) const { return text == wanted; }
  [[nodiscard]] bool startsLine() const { return gap >= Gap::Newline; }
  [[nodiscard]] bool isAttached() const { return gap == Gap::None; }
  // An identifier or a keyword.
  [[nodiscard]] bool isWord() const { return kind == Kind::Word || kind == Kind::Escaped; }
  // An identifier or `_`.
  [[nodiscard]] bool isName() const;
  // Without backticks; empty for `_`.
  [[nodiscard]] std::string_view name() const;
};

// The last token is always End.
[[nodiscard]] std::vector<Token> tokenize(const SourceText& source);

// Sets `close`, and refuses brackets that do not match or nest too deeply.
void matchBrackets(std::vector<Token>& tokens, const SourceText& source);

}  // namespace wrtcheck::syntax
