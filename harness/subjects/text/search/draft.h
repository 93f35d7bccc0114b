#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/syntax/lexer.h"

// Reduction of source text, whether or not it is Swift that wrtcheck can parse.
namespace wrtcheck::reduction {

struct Piece {
  using Kind = syntax::Token::Kind;

  std::string lead;  // The white space and comments before it.
  std::string text;
  Kind kind = Kind::Word;
  std::uint32_t id = 0;  // Stays with it through edits. Zero until it is in a draft.

  [[nodiscard]] bool startsLine() const { return lead.find_first_of("\r\n") != std::string::npos; }
  [[nodiscard]] bool isWord() const { return kind == Kind::Word || kind == Kind::Escaped; }
  [[nodiscard]] bool hasComment() const;
};

// A file as tokens, from which its text can be had again exactly. The last is of the kind End.
using Draft = std::vector<Piece>;

// Text that is not made of Swift's tokens is cut into words and single characters.
[[nodiscard]] Draft draftOf(const std::string& text);
[[nodiscard]] std::string textOf(const Draft& draft);

struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] bool contains(std::size_t at) const { return begin <= at && at < end; }
};

struct Splice {
  Span span;
  std::vector<Piece> replacement{};
  bool ownLead = false;  // Otherwise the replacement stands where the span stood.
};

struct Edit {
  std::vector<Splice> splices{};  // In any order. One that starts inside another has no effect.
  std::uint64_t context = 0;      // When this changes, an edit that has failed is tried again.
};

// Leaves the layout around the splices as it is.
[[nodiscard]] Draft applied(const Draft& draft, const Edit& edit);

// The fewest splices that give `draft` the tokens of `wanted`. Takes quadratic time.
[[nodiscard]] Edit difference(const Draft& draft, const Draft& wanted);

}  // namespace wrtcheck::reduction
