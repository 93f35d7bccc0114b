#include "harness/reduce/text/passes.h"

namespace wrtcheck::reduction {

Edits dropTokens(const Outline& outline, const Names& /*names*/) {
  Edits edits;
  std::vector<bool> closes(outline.draft().size());
  for (std::size_t at = 0; at < outline.all().end; ++at) {
    if (outline.opens(at)) closes[outline.inside(at).end] = true;
  }
  for (std::size_t at = 0; at < outline.all().end; ++at) {
    if (closes[at]) continue;
    const std::size_t end = outline.after(at);
    edits.push_back({{{{at, end}}}});
    if (outline.opens(at)) edits.push_back(narrowed({at, end}, outline.inside(at)));
    if (end < outline.all().end && !closes[end]) edits.push_back({{{{at, outline.after(end)}}}});
  }
  return edits;
}

}  // namespace wrtcheck::reduction
