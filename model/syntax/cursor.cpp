#include "model/syntax/cursor.h"

namespace wrtcheck::syntax {

std::size_t Cursor::after(std::size_t index) const {
  const Token& token = (*this)[index];
  return (token.kind == Token::Kind::Open ? token.close : index) + 1;
}

bool Cursor::extendsOperator(std::size_t index) const {
  const Token& token = (*this)[index];
  return token.kind == Token::Kind::Operator && token.isAttached() &&
         (*this)[index - 1].kind == Token::Kind::Operator;
}

std::string Cursor::text(TokenRange range) const {
  std::string text;
  const char* start = (*this)[range.begin].text.data();
  for (std::size_t i = range.begin; i < range.end; ++i) {
    const bool last = i + 1 == range.end;
    if (!last && (*this)[i + 1].gap != Token::Gap::Directive) continue;
    text.append(start, (*this)[i].text.data() + (*this)[i].text.size());
    if (!last) text += '\n';
    start = (*this)[i + 1].text.data();
  }
  return text;
}

bool Cursor::accept(std::string_view text) {
  if (!at(text)) return false;
  ++position_;
  return true;
}

void Cursor::expect(std::string_view text) {
  if (!accept(text)) expected("'" + std::string(text) + "'");
}

std::string Cursor::name(std::string_view what) {
  if (peek().name().empty()) expected(what);
  return nameOrBlank(what);
}

std::string Cursor::nameOrBlank(std::string_view what) {
  if (!peek().isName()) expected(what);
  return std::string(next().name());
}

std::string Cursor::operatorName() {
  std::string text(next().text);
  // The `<` of `==<T>` opens the generic parameters.
  while (extendsOperator(position_) && !(at("<") && peek(1).isWord() && peek(1).isAttached()))
    text += next().text;
  return text;
}

void Cursor::fail(const std::string& cause) const { source_.fail(peek().text.data(), cause); }

void Cursor::expected(std::string_view what) const {
  constexpr std::size_t longestQuote = 40;
  const Token& token = peek();
  std::string found = "'" + std::string(token.text) + "'";
  if (token.kind == Token::Kind::End) found = "the end of the file";
  if (token.kind == Token::Kind::Literal) found = "a literal";
  fail("expected " + std::string(what) + (found.size() > longestQuote ? "" : ", found " + found));
}

Cursor::Level::Level(Cursor& cursor) : cursor_(cursor), outerDeepest_(cursor.deepest_) {
  cursor.source_.checkNesting(cursor.depth_ + 1, cursor.peek().text.data());
  cursor.deepest_ = ++cursor.depth_;
}

Cursor::Level::~Level() {
  --cursor_.depth_;
  cursor_.deepest_ = std::max(cursor_.deepest_, outerDeepest_);
}

void Cursor::Level::wrap() {
  cursor_.source_.checkNesting(++cursor_.deepest_, cursor_.peek().text.data());
}

}  // namespace wrtcheck::syntax
