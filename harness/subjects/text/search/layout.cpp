#include "harness/subjects/text/search/layout.h"

namespace wrtcheck::reduction {
namespace {

constexpr std::size_t widestLine = 100;
constexpr std::size_t indentStep = 2;

void indent(const Outline& outline, Draft& draft) {
  struct Open {
    std::size_t closer;
    std::size_t indent;  // Of the line that it is on.
  };
  std::vector<Open> open;
  std::size_t current = 0;
  for (std::size_t at = 0; at < outline.all().end; ++at) {
    Piece& piece = draft[at];
    const bool closes = !open.empty() && open.back().closer == at;
    if (piece.startsLine()) {
      current = open.empty() ? 0 : open.back().indent + (closes ? 0 : indentStep);
      const Unit& unit = outline.unitAt(at);
      const bool inList = !open.empty() && !outline.is(open.back().closer, "}");
      if (at > unit.keyword && !closes && !inList && piece.kind != Piece::Kind::Pound &&
          !outline.isAny(at, {"{", "else", "catch"})) {
        current += indentStep;
      }
    }
    if (!piece.hasComment() && !piece.lead.empty()) {
      piece.lead = at == 0 ? "" : piece.startsLine() ? "\n" + std::string(current, ' ') : " ";
    }
    if (closes) open.pop_back();
    if (outline.opens(at) && !outline.is(at, "#if"))
      open.push_back({outline.inside(at).end, current});
  }
  if (!draft.back().hasComment()) draft.back().lead = draft.size() > 1 ? "\n" : "";
}

bool fitsOnOneLine(const Draft& draft, Span inside) {
  std::size_t width = 0;
  for (std::size_t at = inside.begin; at-- > 0 && width <= widestLine;) {
    width += draft[at].lead.size() + draft[at].text.size();
    if (draft[at].startsLine()) break;
  }
  for (std::size_t at = inside.begin; at <= inside.end; ++at) {
    const bool isEdge = at == inside.begin || at == inside.end;
    if (draft[at].hasComment() || (!isEdge && draft[at].startsLine())) return false;
    width += 1 + draft[at].text.size();
  }
  return width <= widestLine || inside.size() == 0;
}

}  // namespace

Draft tidied(const Outline& outline) {
  Draft draft = outline.draft();
  indent(outline, draft);
  for (std::size_t index = outline.blocks().size(); index-- > 0;) {
    const Block& block = outline.blocks()[index];
    if (!outline.isAny(block.span.begin - 1, {"{", "in"})) continue;
    if (block.units.size() > (block.kind == Block::Kind::Code ? 1 : 0)) continue;
    if (!fitsOnOneLine(draft, block.span)) continue;
    const bool isBare = block.units.empty() && block.signature.size() == 0;
    draft[block.span.begin].lead = draft[block.span.end].lead = isBare ? "" : " ";
  }
  return draft;
}

}  // namespace wrtcheck::reduction
