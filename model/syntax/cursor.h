#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "model/syntax/lexer.h"

namespace wrtcheck::syntax {

// The tokens from `begin` up to, but not including, `end`.
struct TokenRange {
  std::size_t begin;
  std::size_t end;
  [[nodiscard]] std::size_t size() const { return end - begin; }
};

// A position in the tokens of one file, whose brackets are matched.
class Cursor {
 public:
  Cursor(const SourceText& source, const std::vector<Token>& tokens)
      : source_(source), tokens_(tokens), end_(tokens.size()) {}

  // End, for any index past the last token.
  [[nodiscard]] const Token& operator[](std::size_t index) const {
    return index < end_ ? tokens_[index] : tokens_.back();
  }
  // The index that follows the token at `index`, or the whole group if it opens one.
  [[nodiscard]] std::size_t after(std::size_t index) const;
  // Whether the token at `index` is an operator character that extends the one before it.
  [[nodiscard]] bool extendsOperator(std::size_t index) const;
  // The source of `range`, with its comments but without what `#if` leaves out.
  [[nodiscard]] std::string text(TokenRange range) const;

  [[nodiscard]] std::size_t position() const { return position_; }
  void moveTo(std::size_t index) { position_ = index; }
  // Makes the tokens from `index` on read as End.
  void stopAt(std::size_t index) { end_ = index; }
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return (*this)[position_ + ahead];
  }
  [[nodiscard]] bool at(std::string_view text) const { return peek().is(text); }
  [[nodiscard]] bool atAttached(std::string_view text) const {
    return at(text) && peek().isAttached();
  }
  [[nodiscard]] ast::Origin origin() const { return origin(position_); }
  [[nodiscard]] ast::Origin origin(std::size_t index) const {
    return source_.origin((*this)[index].text.data());
  }

  const Token& next() { return (*this)[position_++]; }
  bool accept(std::string_view text);
  void expect(std::string_view text);
  // `what` is for the error message. The name may be `_` only for the second of these.
  std::string name(std::string_view what);
  std::string nameOrBlank(std::string_view what);
  std::string operatorName();

  // Calls `element` for each item of a list with commas, and takes the `close` that ends it.
  template <class Element>
  void listUntil(std::string_view close, const Element& element) {
    while (!at(close)) {
      element();
      if (!accept(",")) break;
    }
    expect(close);
  }

  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void expected(std::string_view what) const;

  // One level of the tree, for as long as it lives. It bounds the recursion of every later pass.
  class Level {
   public:
    explicit Level(Cursor& cursor);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level();
    // Puts a node around all that has been parsed at this level, as the `?` of `[X]?` does.
    void wrap();

   private:
    Cursor& cursor_;
    std::size_t outerDeepest_;
  };

 private:
  const SourceText& source_;
  const std::vector<Token>& tokens_;
  std::size_t end_;
  std::size_t position_ = 0;
  std::size_t depth_ = 0;
  std::size_t deepest_ = 0;  // Since the innermost Level began.
};

}  // namespace wrtcheck::syntax
