#include <map>

#include "harness/subjects/text/search/passes.h"

namespace wrtcheck::reduction {
namespace {

// An operand or a type: a name, a literal or a group, with all that is attached to it.
struct Chain {
  Span span;
  std::vector<std::size_t> suffixes{};  // Where each `.name`, `(...)`, `?` or closure starts.
};

bool startsChain(const Outline& outline, std::size_t at) {
  const Piece::Kind kind = outline[at].kind;
  if (outline.is(at, ".")) return outline[at + 1].isWord() && outline.isAttached(at + 1);
  return (outline.isName(at) && !outline.isLabel(at) && !outline.is(at - 1, "@")) ||
         kind == Piece::Kind::Number || kind == Piece::Kind::Literal || outline.opens(at, "(") ||
         outline.opens(at, "[") ||
         outline.isAny(at, {"self", "Self", "super", "nil", "true", "false"});
}

// The end of the suffix that starts here; `at` itself if none does.
std::size_t afterSuffix(const Outline& outline, std::size_t at) {
  if (outline.is(at, ".") && outline.isAttached(at + 1) &&
      (outline.isAttached(at) || outline[at].startsLine()) &&
      (outline[at + 1].isWord() || outline[at + 1].kind == Piece::Kind::Number)) {
    return at + 2;
  }
  if (outline.opens(at, "{")) {
    const Unit& unit = outline.unitAt(at);
    const bool isControl = outline.isAny(unit.keyword, {"if", "for", "while", "switch", "guard"});
    return outline.isCode(at) && !(isControl && at >= unit.body) ? outline.after(at) : at;
  }
  const bool isSuffix = outline.opens(at) || outline[at].kind == Piece::Kind::Literal ||
                        (outline.isAny(at, {"?", "!"}) && !outline.is(at + 1, "="));
  return isSuffix && outline.isAttached(at) ? outline.after(at) : at;
}

std::vector<Chain> chainsIn(const Outline& outline) {
  std::vector<Chain> chains;
  std::vector<bool> taken(outline.draft().size() + 1);
  for (std::size_t at = 0; at < outline.all().end; ++at) {
    if (outline.is(at, "@"))
      taken[std::min(at + 2, outline.draft().size())] = outline.isAttached(at + 2);
    if (taken[at] || !startsChain(outline, at)) continue;
    const std::size_t limit = outline.unitAt(at).span.end;
    Chain chain{{at, outline.is(at, ".") ? at + 2 : outline.after(at)}};
    taken[at + 1] = outline.is(at, ".");
    for (std::size_t& end = chain.span.end; end < limit && afterSuffix(outline, end) != end;) {
      chain.suffixes.push_back(end);
      taken[end] = true;
      taken[end + 1] = outline.is(end, ".");
      end = afterSuffix(outline, end);
    }
    chains.push_back(std::move(chain));
  }
  return chains;
}

// What is in the brackets of a chain, without labels.
std::vector<Span> partsOf(const Outline& outline, const Chain& chain) {
  std::vector<Span> parts;
  for (std::size_t at = chain.span.begin; at < chain.span.end; at = outline.after(at)) {
    if (!outline.opens(at) || outline.is(at, "{")) continue;
    for (const Span element : outline.elements(outline.inside(at))) {
      parts.push_back(valueOf(outline, element));
    }
  }
  return parts;
}

void simplifyOperand(const Outline& outline, const Names& names, const Chain& chain, Edits& edits) {
  for (const Span part : partsOf(outline, chain)) {
    if (part.size() > 0) edits.push_back(narrowed(chain.span, part));
  }
  // A function's name, or a method's, is seldom an operand.
  const Binding* head = names.bindingAt(chain.span.begin);
  const bool isValue = head != nullptr && !outline.is(head->declarations.front() - 1, "func");
  for (const std::size_t at : chain.suffixes) {
    const bool isCall = outline.isAny(at, {"(", "{"}) && outline[at - 1].isWord();
    const bool isFirst = at == chain.suffixes.front();
    if (isFirst ? isValue || !outline[at - 1].isWord() : !isCall) {
      edits.push_back({{{{at, chain.span.end}}}});
    }
  }
  const bool isStatement = outline.unitAt(chain.span.begin).span.size() == chain.span.size();
  if (chain.span.size() > 2 && !isStatement) edits.push_back({{{chain.span, piecesOf("0")}}});
}

// The place after a binary operator that starts here; `at` itself if none does.
std::size_t afterOperator(const Outline& outline, std::size_t at) {
  if (outline.isAny(at, {"as", "is"})) return outline.isAny(at + 1, {"?", "!"}) ? at + 2 : at + 1;
  std::size_t end = at;
  while (outline[end].kind == Piece::Kind::Operator && (end == at || outline.isAttached(end)))
    ++end;
  return outline.isAttached(at) == outline.isAttached(end) && !outline.is(at, "->") ? end : at;
}

// The other operand is whatever follows, up to the next operator.
void simplifyOperation(const Outline& outline, const Chain& left,
                       const std::map<std::size_t, std::size_t>& chainEnds, Edits& edits) {
  const Unit& unit = outline.unitAt(left.span.begin);
  const std::size_t sign = left.span.end;
  const std::size_t right = sign < unit.span.end ? afterOperator(outline, sign) : sign;
  if (right == sign) return;
  if (outline.is(sign, "?") && right == sign + 1) {
    const std::size_t colon = outline.find({right, unit.span.end}, {":"});
    if (colon == unit.span.end) return;
    const std::size_t end = outline.find({colon, unit.span.end}, {",", ")", "]", ";"});
    edits.push_back({{{{left.span.begin, colon + 1}}}});
    edits.push_back(narrowed({left.span.begin, end}, {right, colon}));
    return;
  }
  if (!outline.isAny(sign, {"as", "is"})) edits.push_back({{{{left.span.begin, right}}}});
  const bool assigns = outline.is(right - 1, "=") && left.span.begin == unit.keyword;
  if (const auto next = chainEnds.lower_bound(right);
      !assigns && next != chainEnds.end() && next->first <= right + 1) {
    edits.push_back({{{{sign, next->second}}}});
  }
}

void dropKeywords(const Outline& outline, Edits& edits) {
  for (std::size_t at = 0; at < outline.all().end; ++at) {
    if (!outline.isCode(at)) continue;
    const Unit& unit = outline.unitAt(at);
    const bool isAlone = outline.blocks()[unit.block].units.size() == 1;
    const bool isPrefix = outline.isAny(at, {"-", "!"}) && outline.isAttached(at + 1) &&
                          (!outline.isAttached(at) || outline.is(at - 1, "("));
    if (isPrefix || outline.isAny(at, {"try", "await"}) || (outline.is(at, "return") && isAlone)) {
      const bool isMarked =
          !isPrefix && outline.isAny(at + 1, {"?", "!"}) && outline.isAttached(at + 1);
      edits.push_back({{{{at, at + (isMarked ? 2 : 1)}}}});
      if (isMarked) edits.push_back({{{{at + 1, at + 2}}}});
    } else if (at == unit.keyword && outline.is(at, "_") && outline.is(at + 1, "=")) {
      edits.push_back({{{{at, at + 2}}}});
    }
  }
}

bool isTypeChain(const Outline& outline, const Chain& chain) {
  const Unit& unit = outline.unitAt(chain.span.begin);
  // Not the name that is declared, and not the parameters of a function type.
  const bool isPattern = outline.isAny(unit.keyword, {"let", "var"}) && chain.suffixes.empty();
  return !outline.isCode(chain.span.begin) &&
         chain.span.begin > unit.keyword + (isPattern ? 0 : 1) &&
         chain.span.begin != outline.parametersOf(unit) &&
         !outline.isAny(chain.span.end, {"->", "throws", "async"});
}

}  // namespace

Edits simplifyExpressions(const Outline& outline, const Names& names) {
  std::vector<Chain> chains = chainsIn(outline);
  std::erase_if(chains, [&](const Chain& chain) { return !outline.isCode(chain.span.begin); });
  std::map<std::size_t, std::size_t> chainEnds;
  for (const Chain& chain : chains) chainEnds.emplace(chain.span.begin, chain.span.end);
  Edits edits;
  for (const Chain& chain : chains) {
    simplifyOperand(outline, names, chain, edits);
    simplifyOperation(outline, chain, chainEnds, edits);
  }
  for (const Block& block : outline.blocks()) {
    if (block.signature.size() > 0)
      edits.push_back({{{{block.signature.begin, block.span.begin}}}});
  }
  dropKeywords(outline, edits);
  return edits;
}

// A type seldom changes alone, so each edit is offered for all that are spelled alike, too.
Edits simplifyTypes(const Outline& outline, const Names& /*names*/) {
  std::map<std::string, std::vector<Chain>> alike;
  for (const Chain& chain : chainsIn(outline)) {
    if (chain.span.size() > 1 && isTypeChain(outline, chain)) {
      alike[outline.spelling(chain.span)].push_back(chain);
    }
  }
  Edits edits;
  for (const auto& [spelling, chains] : alike) {
    const Chain& first = chains.front();
    std::vector<Span> parts = partsOf(outline, first);
    if (!first.suffixes.empty()) parts.push_back({first.span.begin, first.suffixes.back()});
    std::vector<std::vector<Piece>> simpler;
    for (const Span part : parts) {
      if (part.size() > 0) simpler.push_back(outline.copy(part));
    }
    simpler.push_back(piecesOf(spelling == "( ) " ? "Void" : "Float"));
    for (const std::vector<Piece>& type : simpler) {
      Edit everywhere;
      for (const Chain& chain : chains) everywhere.splices.push_back({chain.span, type});
      edits.push_back(std::move(everywhere));
    }
    if (chains.size() == 1) continue;
    for (const Chain& chain : chains) edits.push_back({{{chain.span, simpler.front()}}});
  }
  return edits;
}

}  // namespace wrtcheck::reduction
