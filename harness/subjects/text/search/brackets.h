#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "harness/subjects/text/search/draft.h"

namespace wrtcheck::reduction {

// A draft with its brackets paired: round, square, curly, those of generics, and `#if` with
// `#endif`. One that has no partner, or is nested beyond the limit, is a piece like any other.
class Brackets {
 public:
  explicit Brackets(const Draft& draft);  // Points into it.

  [[nodiscard]] const Draft& draft() const { return draft_; }
  [[nodiscard]] Span all() const { return {0, draft_.size() - 1}; }
  // Any place outside the draft is its End.
  [[nodiscard]] const Piece& operator[](std::size_t at) const {
    return at < draft_.size() ? draft_[at] : draft_.back();
  }
  [[nodiscard]] bool is(std::size_t at, std::string_view text) const {
    return (*this)[at].text == text;
  }
  [[nodiscard]] bool isAny(std::size_t at, std::initializer_list<std::string_view> texts) const;
  [[nodiscard]] bool isAttached(std::size_t at) const { return (*this)[at].lead.empty(); }
  // An identifier, and no keyword.
  [[nodiscard]] bool isName(std::size_t at) const;
  // The `x` of `(x: 1)`, or either name of `(x y: Float)`.
  [[nodiscard]] bool isLabel(std::size_t at) const;

  [[nodiscard]] bool opens(std::size_t at) const { return at < closer_.size() && closer_[at] > 0; }
  [[nodiscard]] bool opens(std::size_t at, std::string_view text) const {
    return opens(at) && is(at, text);
  }
  [[nodiscard]] Span inside(std::size_t open) const { return {open + 1, closer_[open]}; }
  // The place after a piece, or after all that it opens.
  [[nodiscard]] std::size_t after(std::size_t at) const {
    return (opens(at) ? closer_[at] : at) + 1;
  }

  // The first outside any brackets, or else the end of the span.
  [[nodiscard]] std::size_t find(Span span, std::initializer_list<std::string_view> texts) const;
  // What lies between its commas.
  [[nodiscard]] std::vector<Span> elements(Span span) const;
  // Equal for equal tokens.
  [[nodiscard]] std::string spelling(Span span) const;
  [[nodiscard]] std::vector<Piece> copy(Span span) const;

 private:
  void pairAngles();

  const Draft& draft_;
  std::vector<std::size_t> closer_;  // Zero where nothing is opened.
};

}  // namespace wrtcheck::reduction
