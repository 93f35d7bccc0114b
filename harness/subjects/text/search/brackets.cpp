#include "harness/subjects/text/search/brackets.h"

#include <algorithm>

#include "model/syntax/lexicon.h"

namespace wrtcheck::reduction {
namespace {

// Keeps the search for a `>` linear.
constexpr std::size_t longestGenericClause = 200;

std::string_view openerOf(std::string_view closer) {
  if (closer == "#endif") return "#if";
  return closer == ")" ? "(" : closer == "]" ? "[" : "{";
}

}  // namespace

Brackets::Brackets(const Draft& draft) : draft_(draft), closer_(draft.size()) {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < draft.size(); ++at) {
    if (draft[at].kind == Piece::Kind::Open || is(at, "#if")) open.push_back(at);
    if (draft[at].kind != Piece::Kind::Close && !is(at, "#endif")) continue;
    // Those in between were never closed.
    const std::size_t reach = std::min(open.size(), syntax::maxNesting);
    for (std::size_t depth = open.size(); depth-- > open.size() - reach;) {
      if (!is(open[depth], openerOf(draft[at].text))) continue;
      if (depth < syntax::maxNesting) closer_[open[depth]] = at;
      open.resize(depth);
      break;
    }
  }
  pairAngles();
}

// From the right, so that inner lists are known when the outer ones are looked at.
void Brackets::pairAngles() {
  for (std::size_t open = draft_.size(); open-- > 1;) {
    if (!is(open, "<") || !isAttached(open) || !draft_[open - 1].isWord()) continue;
    std::size_t at = open + 1;
    while (at < open + longestGenericClause &&
           ((*this)[at].isWord() || (opens(at) && !is(at, "{")) ||
            isAny(at, {".", ",", ":", "&", "?", "->", "@", "==", "~", "..."}))) {
      at = after(at);
    }
    if (is(at, ">")) closer_[open] = at;
  }
}

bool Brackets::isAny(std::size_t at, std::initializer_list<std::string_view> texts) const {
  return std::find(texts.begin(), texts.end(), (*this)[at].text) != texts.end();
}

bool Brackets::isName(std::size_t at) const {
  return (*this)[at].isWord() && !is(at, "_") && !syntax::isKeyword((*this)[at].text);
}

bool Brackets::isLabel(std::size_t at) const {
  const auto startsElement = [&](std::size_t place) {
    return (*this)[place].isWord() && isAny(place - 1, {"(", ",", "["});
  };
  if (!(*this)[at].isWord()) return false;
  if (is(at + 1, ":")) return startsElement(at) || startsElement(at - 1);
  return startsElement(at) && (*this)[at + 1].isWord() && is(at + 2, ":");
}

std::size_t Brackets::find(Span span, std::initializer_list<std::string_view> texts) const {
  std::size_t at = span.begin;
  while (at < span.end && !isAny(at, texts)) at = after(at);
  return std::min(at, span.end);
}

std::vector<Span> Brackets::elements(Span span) const {
  std::vector<Span> found;
  for (std::size_t at = span.begin; at < span.end;) {
    found.push_back({at, find({at, span.end}, {","})});
    at = found.back().end + 1;
  }
  return found;
}

std::string Brackets::spelling(Span span) const {
  std::string text;
  for (std::size_t at = span.begin; at < span.end; ++at) text.append(draft_[at].text).append(" ");
  return text;
}

std::vector<Piece> Brackets::copy(Span span) const {
  std::vector<Piece> pieces;
  for (std::size_t at = span.begin; at < span.end; ++at) {
    pieces.push_back({draft_[at].lead, draft_[at].text, draft_[at].kind});
  }
  return pieces;
}

}  // namespace wrtcheck::reduction
