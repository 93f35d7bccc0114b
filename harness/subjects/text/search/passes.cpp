#include "harness/subjects/text/search/passes.h"

namespace wrtcheck::reduction {

std::vector<Piece> piecesOf(const std::string& text) {
  Draft pieces = draftOf(text);
  pieces.pop_back();
  return pieces;
}

Edit narrowed(Span whole, Span part) {
  return {{{{whole.begin, part.begin}}, {{part.end, whole.end}}}};
}

Span withComma(const std::vector<Span>& elements, std::size_t position) {
  const Span element = elements[position];
  if (position + 1 < elements.size()) return {element.begin, elements[position + 1].begin};
  return {position > 0 ? elements[position - 1].end : element.begin, element.end};
}

Span valueOf(const Outline& outline, Span element) {
  if (!outline.isLabel(element.begin)) return element;
  return {std::min(outline.find(element, {":"}) + 1, element.end), element.end};
}

std::optional<std::size_t> parameterOfType(const Outline& outline, const Unit& unit, Span type,
                                           std::size_t except) {
  const std::optional<std::size_t> open = outline.parametersOf(unit);
  if (!open) return std::nullopt;
  for (const Span parameter : outline.elements(outline.inside(*open))) {
    const Span own = valueOf(outline, parameter);
    const std::size_t name = own.begin - 2;
    if (own.size() == type.size() && name != except && outline.isName(name) &&
        outline.spelling(own) == outline.spelling(type)) {
      return name;
    }
  }
  return std::nullopt;
}

}  // namespace wrtcheck::reduction
