#pragma once

#include "harness/package/explain/explanation.h"
#include "harness/package/explain/source_tokens.h"

namespace wrtcheck::harness {

// Turns a suggestion into an edit of the source, whose layout the tree does not keep. `site` is an
// AttributeSite without a `wrt:` clause.
[[nodiscard]] FixIt fixItFor(const ast::Site& site, const ast::WrtSuggestion& suggestion,
                             const SourceTokens& file);

}  // namespace wrtcheck::harness
