#pragma once

#include <string>
#include <vector>

#include "harness/subjects/text/search/names.h"

// Each pass offers edits that make a draft smaller, and that are likely to leave it valid Swift.
namespace wrtcheck::reduction {

using Edits = std::vector<Edit>;

// In statements.cpp.
[[nodiscard]] Edits dropComments(const Outline& outline, const Names& names);
[[nodiscard]] Edits emptyBodies(const Outline& outline, const Names& names);
[[nodiscard]] Edits dropUnits(const Outline& outline, const Names& names);
[[nodiscard]] Edits unwrapBlocks(const Outline& outline, const Names& names);
[[nodiscard]] Edits inlineNames(const Outline& outline, const Names& names);

// In expressions.cpp.
[[nodiscard]] Edits simplifyExpressions(const Outline& outline, const Names& names);
[[nodiscard]] Edits simplifyTypes(const Outline& outline, const Names& names);

// In signatures.cpp.
[[nodiscard]] Edits dropParameters(const Outline& outline, const Names& names);
[[nodiscard]] Edits dropElements(const Outline& outline, const Names& names);
[[nodiscard]] Edits dropClauses(const Outline& outline, const Names& names);

// In typed.cpp: the generators' passes on the typed tree, where the draft is small and parses.
[[nodiscard]] Edits shrinkTree(const Outline& outline, const Names& names);

// In tokens.cpp: any token or bracketed group, whatever becomes of the syntax.
[[nodiscard]] Edits dropTokens(const Outline& outline, const Names& names);
[[nodiscard]] Edits dropTokenPairs(const Outline& outline, const Names& names);

// What the passes share.

[[nodiscard]] std::vector<Piece> piecesOf(const std::string& text);
// Removes all of `whole` but `part`.
[[nodiscard]] Edit narrowed(Span whole, Span part);
// An element of a list, with one of the commas beside it.
[[nodiscard]] Span withComma(const std::vector<Span>& elements, std::size_t position);
// An element of a list, without its label.
[[nodiscard]] Span valueOf(const Outline& outline, Span element);
// The name of a parameter of that function, other than `except`, whose type is spelled as `type`
// is.
[[nodiscard]] std::optional<std::size_t> parameterOfType(const Outline& outline, const Unit& unit,
                                                         Span type, std::size_t except = 0);

}  // namespace wrtcheck::reduction
