#include "harness/subjects/text/search/outline.h"

#include <algorithm>

namespace wrtcheck::reduction {

Outline::Outline(const Draft& draft) : Brackets(draft), unitAt_(draft.size()) {
  readBlock({Block::Kind::File, all()});
}

bool Outline::isType(const Unit& unit) const {
  return isAny(unit.keyword, {"struct", "class", "enum", "protocol", "actor", "extension"}) &&
         (*this)[unit.keyword + 1].kind != Piece::Kind::Operator;
}

std::optional<std::size_t> Outline::parametersOf(const Unit& unit) const {
  if (!isAny(unit.keyword, {"func", "init", "subscript"})) return std::nullopt;
  const std::size_t open = find({unit.keyword, unit.body}, {"("});
  return open < unit.body && opens(open) ? std::optional(open) : std::nullopt;
}

Span Outline::resultOf(const Unit& unit) const {
  const std::size_t end = find({unit.keyword, unit.body}, {"where", "=", ";"});
  const std::size_t marker = find({unit.keyword, end}, {is(unit.keyword, "var") ? ":" : "->"});
  return {std::min(marker + 1, end), end};
}

std::size_t Outline::afterModifier(std::size_t at) const {
  if (is(at, "@") && (*this)[at + 1].isWord()) {
    std::size_t end = at + 2;
    if (opens(end, "<")) end = after(end);
    return opens(end, "(") && isAttached(end) ? after(end) : end;
  }
  const bool isModifier =
      isAny(at,
            {"public",      "private",     "fileprivate", "internal",    "open",      "package",
             "static",      "final",       "override",    "mutating",    "lazy",      "weak",
             "unowned",     "convenience", "required",    "dynamic",     "indirect",  "optional",
             "nonmutating", "nonisolated", "consuming",   "__consuming", "borrowing", "prefix",
             "postfix",     "infix",       "distributed"}) ||
      (is(at, "class") && isAny(at + 1, {"func", "var", "subscript", "override", "final"}));
  const std::size_t end = opens(at + 1, "(") && is(at + 3, ")") ? at + 4 : at + 1;
  return isModifier && ((*this)[end].isWord() || is(end, "@")) ? end : at;
}

std::size_t Outline::keywordFrom(std::size_t at, std::size_t limit) const {
  while (afterModifier(at) != at && afterModifier(at) < limit) at = afterModifier(at);
  return at;
}

bool Outline::startsStatement(std::size_t at) const {
  const Piece& piece = (*this)[at];
  if (is(at - 1, ";") || is(at - 1, "#endif")) return true;
  if (isAny(at, {"else", "catch", "where", "throws", "rethrows", "async", "as", "is", "in", "{",
                 ":", ",", ";", "."})) {
    return is(at, "async") && is(at + 1, "let");
  }
  // Accessors and clauses may share a line. So may a second trailing closure, and `repeat`'s end.
  if (!piece.startsLine()) {
    return is(at - 1, "}") && (piece.isWord() || is(at, "@")) && !is(at, "while") &&
           (is(at, "default") || !is(at + 1, ":"));
  }
  if (isAny(at - 1, {",", ":", ".", "where", "else"})) return false;
  // An operator with space on both sides is binary.
  std::size_t first = at;
  while ((*this)[first - 1].kind == Piece::Kind::Operator && (first == at || isAttached(first))) {
    --first;
  }
  if (first < at && !isAttached(first)) return false;
  std::size_t next = at;
  while ((*this)[next].kind == Piece::Kind::Operator && (next == at || isAttached(next))) ++next;
  return next == at || isAttached(next);
}

std::size_t Outline::endOfStatement(std::size_t keyword, std::size_t limit) const {
  std::size_t at = after(keyword);
  while (at < limit && !startsStatement(at)) at = after(at);
  return std::min(at, limit);
}

bool Outline::isClause(std::size_t keyword, const Block& block) const {
  return block.kind == Block::Kind::Code && isAny(keyword, {"case", "default"}) &&
         is(block.span.begin - 1, "{");
}

std::size_t Outline::endOfClause(std::size_t keyword, std::size_t limit) const {
  std::size_t at = find({keyword, limit}, {":"}) + 1;
  while (at < limit && !isAny(keywordFrom(at, limit), {"case", "default"})) {
    at = endOfStatement(keywordFrom(at, limit), limit);
  }
  return std::min(at, limit);
}

Span Outline::closureSignature(Span inside) const {
  std::size_t at = inside.begin;
  while (at < inside.end && (isName(at) || (opens(at) && !is(at, "{")) ||
                             isAny(at, {"_", ",", "->", ".", "?", "@", "throws", "Self"}))) {
    at = after(at);
  }
  return {inside.begin, at < inside.end && is(at, "in") ? at : inside.begin};
}

void Outline::readBlock(Block block) {
  const std::size_t index = blocks_.size();
  if (block.owner) units_[*block.owner].blocks.push_back(index);
  const std::size_t limit = block.span.end;
  blocks_.push_back(block);
  for (std::size_t at = block.span.begin; at < limit;) {
    const std::size_t keyword = keywordFrom(at, limit);
    const std::size_t end =
        isClause(keyword, block) ? endOfClause(keyword, limit) : endOfStatement(keyword, limit);
    Unit unit{{at, end}, keyword, index, keyword, find({keyword, end}, {"{"})};
    if (isAny(keyword, {"let", "var"})) {
      unit.code = find({keyword, end}, {"="});
    } else if (isType(unit) || block.kind == Block::Kind::Members ||
               isAny(keyword, {"func", "typealias", "import", "get", "set"})) {
      unit.code = end;
    }
    blocks_[index].units.push_back(units_.size());
    for (; at < end; ++at) unitAt_[at] = units_.size();
    units_.push_back(unit);
    readInside(units_.size() - 1);
  }
}

void Outline::readInside(std::size_t index) {
  const Unit unit = units_[index];
  const Block::Kind outer = blocks_[unit.block].kind;
  Span scanned = unit.span;
  if (opens(unit.keyword, "#if")) {
    const std::size_t end = inside(unit.keyword).end;
    for (std::size_t at = unit.keyword; at < end;) {
      for (++at; at < end && !(*this)[at].startsLine();) at = after(at);
      const Span branch{std::min(at, end), find({at, end}, {"#else", "#elseif"})};
      readBlock({outer, branch, {}, index});
      at = branch.end;
    }
    return;
  }
  if (isClause(unit.keyword, blocks_[unit.block])) {
    scanned.end = std::min(find(unit.span, {":"}) + 1, unit.span.end);
  }
  for (std::size_t at = scanned.begin; at < scanned.end; ++at) {
    if (!opens(at, "{")) continue;
    Block block{isType(unit) ? Block::Kind::Members : Block::Kind::Code, inside(at), {}, index};
    block.signature = closureSignature(block.span);
    if (block.signature.size() > 0) block.span.begin = block.signature.end + 1;
    readBlock(block);
    at = block.span.end;
  }
  if (scanned.end < unit.span.end) readBlock({outer, {scanned.end, unit.span.end}, {}, index});
}

}  // namespace wrtcheck::reduction
