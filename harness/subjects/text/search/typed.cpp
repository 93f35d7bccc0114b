#include "harness/subjects/text/search/typed.h"

#include "generators/signature/shrink.h"
#include "harness/subjects/text/search/passes.h"
#include "model/syntax/printer.h"
#include "oracles/reference/checker.h"

namespace wrtcheck::reduction {
namespace {

constexpr std::size_t mostPiecesToJudge = 5000;
constexpr std::size_t mostPiecesToShrink = 500;

std::optional<ast::Case> treeOf(const Draft& draft, std::size_t mostPieces) {
  if (draft.size() > mostPieces) return std::nullopt;
  try {
    return syntax::parse(textOf(draft));
  } catch (const syntax::ParseError&) {
    return std::nullopt;
  }
}

}  // namespace

Soundness soundnessOf(const Draft& draft) {
  const std::optional<ast::Case> tree = treeOf(draft, mostPiecesToJudge);
  if (!tree) return Soundness::Unknown;
  const ast::Legality verdict = legality(reference::check(ast::Subject(*tree)));
  return verdict == ast::Legality::Illegal ? Soundness::Parses : Soundness::Legal;
}

Edits shrinkTree(const Outline& outline, const Names& /*names*/) {
  Edits edits;
  const std::optional<ast::Case> tree = treeOf(outline.draft(), mostPiecesToShrink);
  if (!tree) return edits;
  for (const ast::Case& candidate : generators::shrink(*tree)) {
    // As a difference, so that the rest of the file keeps its layout.
    edits.push_back(difference(outline.draft(), draftOf(syntax::print(candidate))));
  }
  return edits;
}

}  // namespace wrtcheck::reduction
