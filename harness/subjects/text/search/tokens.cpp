#include "harness/subjects/text/search/passes.h"

namespace wrtcheck::reduction {
namespace {

// Whether a token or a bracketed group starts at each place.
std::vector<bool> atomStarts(const Outline& outline) {
  std::vector<bool> starts(outline.draft().size(), true);
  starts.back() = false;
  for (std::size_t at = 0; at < outline.all().end; ++at) {
    if (outline.opens(at)) starts[outline.inside(at).end] = false;
  }
  return starts;
}

}  // namespace

Edits dropTokens(const Outline& outline, const Names& /*names*/) {
  Edits edits;
  const std::vector<bool> starts = atomStarts(outline);
  for (std::size_t at = 0; at < outline.all().end; ++at) {
    const Span atom{at, outline.after(at)};
    if (starts[at]) edits.push_back({{{atom}}});
    if (outline.opens(at)) edits.push_back(narrowed(atom, outline.inside(at)));
  }
  return edits;
}

Edits dropTokenPairs(const Outline& outline, const Names& /*names*/) {
  Edits edits;
  const std::vector<bool> starts = atomStarts(outline);
  for (std::size_t at = 0; at < outline.all().end; ++at) {
    const std::size_t second = outline.after(at);
    if (starts[at] && starts[second]) edits.push_back({{{{at, outline.after(second)}}}});
  }
  return edits;
}

}  // namespace wrtcheck::reduction
