#include "model/syntax/lexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "model/syntax/lexicon.h"

namespace wrtcheck::syntax {
namespace {

bool isAnyOf(char character, std::string_view set) {
  return set.find(character) != std::string_view::npos;
}

bool isDigit(char character) { return character >= '0' && character <= '9'; }

std::string strayCharacter(char32_t character) {
  if (character == '\'') return "Swift strings take double quotes";
  return fmt::format("control character U+{:04X} outside a string or comment",
                     static_cast<std::uint32_t>(character));
}

class Lexer {
 public:
  explicit Lexer(const SourceText& source) : source_(source), text_(source.text()) {}

  std::vector<Token> run() && {
    if (lookingAt("#!")) skipLine();
    while (skipTrivia()) token();
    gap_ = Token::Gap::Newline;
    emit(Token::Kind::End, at_);
    return std::move(tokens_);
  }

 private:
  // NUL past the end; the text itself has none.
  [[nodiscard]] char charAt(std::size_t offset) const {
    return offset < text_.size() ? text_[offset] : '\0';
  }
  [[nodiscard]] CodePoint current() const {
    return decodeUtf8(text_.substr(at_)).value_or(CodePoint{0, 1});
  }
  [[nodiscard]] bool lookingAt(std::string_view wanted) const {
    return text_.substr(at_).starts_with(wanted);
  }
  // How many `#` stand at `offset`, counting no further than `most`.
  [[nodiscard]] std::size_t poundsAt(std::size_t offset, std::size_t most) const {
    std::size_t count = 0;
    while (count < most && charAt(offset + count) == '#') ++count;
    return count;
  }
  [[noreturn]] void fail(std::size_t offset, const std::string& cause) const {
    source_.fail(text_.data() + offset, cause);
  }

  void emit(Token::Kind kind, std::size_t start) {
    tokens_.push_back({text_.substr(start, at_ - start), kind, gap_});
    gap_ = Token::Gap::None;
  }
  void take(Token::Kind kind, std::size_t length) {
    at_ += length;
    emit(kind, at_ - length);
  }
  void skipLine() { at_ = std::min(text_.find_first_of("\r\n", at_), text_.size()); }
  void skipWord() {
    while (isIdentifierCharacter(current().value)) at_ += current().length;
  }

  bool skipTrivia();
  void skipBlockComment();
  void token();
  void number();
  void escapedName();
  void pound();
  void string(std::size_t pounds);
  void interpolation();
  void extendedRegex(std::size_t pounds);
  [[nodiscard]] std::size_t bareRegexLength() const;
  void operatorPiece();

  const SourceText& source_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t interpolations_ = 0;
  Token::Gap gap_ = Token::Gap::Newline;
  std::vector<Token> tokens_;
};

// False at the end of the text.
bool Lexer::skipTrivia() {
  constexpr char32_t noBreakSpace = 0xA0;
  while (at_ < text_.size()) {
    if (isAnyOf(text_[at_], "\r\n")) {
      gap_ = Token::Gap::Newline;
      ++at_;
    } else if (isAnyOf(text_[at_], " \t\v\f") || current().value == noBreakSpace) {
      at_ += current().length;
    } else if (lookingAt("//")) {
      skipLine();
    } else if (lookingAt("/*")) {
      skipBlockComment();
    } else {
      return true;
    }
    gap_ = std::max(gap_, Token::Gap::Space);
  }
  return false;
}

void Lexer::skipBlockComment() {
  const std::size_t start = at_;
  std::size_t depth = 0;
  do {
    if (at_ >= text_.size()) fail(start, "unterminated comment");
    if (lookingAt("/*") || lookingAt("*/")) {
      depth = text_[at_] == '/' ? depth + 1 : depth - 1;
      ++at_;
    } else if (isAnyOf(text_[at_], "\r\n")) {
      gap_ = Token::Gap::Newline;
    }
    ++at_;
  } while (depth > 0);
}

void Lexer::token() {
  const char first = text_[at_];
  if (isDigit(first)) return number();
  if (first == '`') return escapedName();
  if (first == '"') return string(0);
  if (first == '#') return pound();
  if (isAnyOf(first, "([{")) return take(Token::Kind::Open, 1);
  if (isAnyOf(first, ")]}")) return take(Token::Kind::Close, 1);
  if (isAnyOf(first, ",:;@\\")) return take(Token::Kind::Punctuation, 1);
  if (isOperatorCharacter(current().value)) return operatorPiece();
  if (!isIdentifierCharacter(current().value)) fail(at_, strayCharacter(current().value));
  const std::size_t start = at_;
  skipWord();
  emit(Token::Kind::Word, start);
}

// The sign of an exponent becomes an operator, which does no harm: no value is ever computed.
void Lexer::number() {
  const std::size_t start = at_;
  skipWord();
  while (charAt(at_) == '.' && isDigit(charAt(at_ + 1))) {
    ++at_;
    skipWord();
  }
  emit(Token::Kind::Number, start);
}

void Lexer::escapedName() {
  const std::size_t end = text_.find_first_of("`\r\n", at_ + 1);
  if (charAt(end) != '`' || end == at_ + 1) fail(at_, "expected a name and a closing backtick");
  take(Token::Kind::Escaped, end + 1 - at_);
}

void Lexer::pound() {
  const std::size_t pounds = poundsAt(at_, text_.size());
  if (charAt(at_ + pounds) == '"') return string(pounds);
  if (charAt(at_ + pounds) == '/') return extendedRegex(pounds);
  const std::size_t start = at_++;
  skipWord();
  if (at_ == start + 1) fail(start, "expected a name or a literal after '#'");
  emit(Token::Kind::Pound, start);
}

void Lexer::string(std::size_t pounds) {
  const std::size_t start = at_;
  at_ += pounds;
  // `#"""#` is one quote; a multi-line string has nothing after its opening.
  const bool multiline = lookingAt(R"(""")") && (pounds == 0 || isAnyOf(charAt(at_ + 3), "\r\n"));
  const std::string_view quote = multiline ? R"(""")" : "\"";
  at_ += quote.size();
  std::size_t piece = start;
  while (!lookingAt(quote) || poundsAt(at_ + quote.size(), pounds) < pounds) {
    if (at_ >= text_.size() || (!multiline && isAnyOf(text_[at_], "\r\n")))
      fail(start, "unterminated string literal");
    if (text_[at_++] != '\\' || poundsAt(at_, pounds) < pounds) continue;
    at_ += pounds;
    if (charAt(at_) == '(') {
      emit(Token::Kind::Literal, piece);
      interpolation();
      piece = at_;
    } else if (isAnyOf(charAt(at_), "\\\"")) {
      ++at_;
    }
  }
  at_ += quote.size() + pounds;
  emit(Token::Kind::Literal, piece);
}

void Lexer::interpolation() {
  const std::size_t start = at_;
  source_.checkNesting(++interpolations_, text_.data() + start);
  std::size_t open = 0;
  do {
    if (!skipTrivia()) fail(start, "unterminated string interpolation");
    if (text_[at_] == '(') ++open;
    if (text_[at_] == ')') --open;
    token();
  } while (open > 0);
  --interpolations_;
}

void Lexer::extendedRegex(std::size_t pounds) {
  const std::size_t start = at_;
  at_ += pounds + 1;
  while (charAt(at_) != '/' || poundsAt(at_ + 1, pounds) < pounds) {
    if (at_ >= text_.size()) fail(start, "unterminated regex literal");
    at_ += text_[at_] == '\\' ? 2 : 1;
  }
  at_ += 1 + pounds;
  emit(Token::Kind::Literal, start);
}

// Zero if the slash is an operator, by the rules of SE-0354.
std::size_t Lexer::bareRegexLength() const {
  if (!tokens_.empty()) {
    const Token& previous = tokens_.back();
    const bool separated = gap_ != Token::Gap::None || previous.kind == Token::Kind::Open ||
                           previous.is(",") || previous.is(":") || previous.is(";");
    if (!separated || previous.is("func") || previous.is("operator")) return 0;
  }
  if (isAnyOf(charAt(at_ + 1), " \t") || lookingAt("/= ")) return 0;
  std::size_t groups = 0;
  bool inClass = false;
  for (std::size_t end = at_ + 1; end < text_.size() && !isAnyOf(text_[end], "\r\n"); ++end) {
    const char character = text_[end];
    if (character == '/') return isAnyOf(text_[end - 1], " \t") ? 0 : end + 1 - at_;
    if (character == '\\') ++end;
    if (isAnyOf(character, "[]")) inClass = character == '[';
    if (character == '(' && !inClass) ++groups;
    if (character == ')' && !inClass && groups-- == 0) return 0;
  }
  return 0;
}

void Lexer::operatorPiece() {
  if (const std::size_t length = text_[at_] == '/' ? bareRegexLength() : 0)
    return take(Token::Kind::Literal, length);
  for (const std::string_view piece : {"->", "==", "..."}) {
    if (lookingAt(piece)) return take(Token::Kind::Operator, piece.size());
  }
  take(Token::Kind::Operator, current().length);
}

}  // namespace

bool Token::isName() const {
  return kind == Kind::Escaped || (kind == Kind::Word && (is("_") || !isKeyword(text)));
}

std::string_view Token::name() const {
  const std::string_view bare = kind == Kind::Escaped ? text.substr(1, text.size() - 2) : text;
  return bare == "_" ? std::string_view() : bare;
}

std::vector<Token> tokenize(const SourceText& source) { return Lexer(source).run(); }

void matchBrackets(std::vector<Token>& tokens, const SourceText& source) {
  std::vector<Token*> open;
  for (Token& token : tokens) {
    if (token.kind == Token::Kind::Open) {
      open.push_back(&token);
      source.checkNesting(open.size(), token.text.data());
    } else if (token.kind == Token::Kind::Close) {
      const std::string found = "'" + std::string(token.text) + "'";
      if (open.empty()) source.fail(token.text.data(), found + " closes nothing");
      const std::string_view opening = open.back()->text;
      if (opening != (token.is(")") ? "(" : token.is("]") ? "[" : "{")) {
        source.fail(token.text.data(), found + " does not match the '" + std::string(opening) +
                                           "' on line " +
                                           std::to_string(source.origin(opening.data()).line));
      }
      open.back()->close = static_cast<std::uint32_t>(&token - tokens.data());
      open.pop_back();
    }
  }
  if (!open.empty()) {
    const std::string_view opening = open.back()->text;
    source.fail(opening.data(), "'" + std::string(opening) + "' is never closed");
  }
}

}  // namespace wrtcheck::syntax
