#include "harness/package/explain/fix_it.h"

#include <fmt/ranges.h>

#include <utility>

#include "harness/package/explain/wording.h"
#include "model/syntax/printer.h"

namespace wrtcheck::harness {
namespace {

ast::WrtEntry wrtEntryFor(ast::Slot slot, const std::vector<std::string>& names) {
  if (slot.kind == ast::Slot::Kind::Self) return ast::WrtSelf{};
  if (names.at(slot.position).empty()) return ast::WrtIndex{slot.position};
  return ast::WrtName{names[slot.position]};
}

struct Insertion {
  std::size_t after;  // A token.
  std::string text;
};

// `at` is the `@` of the attribute.
Insertion insertionAt(const syntax::Cursor& tokens, std::size_t at, const std::string& clause) {
  if (!tokens[at + 2].is("(")) return {at + 1, "(" + clause + ")"};
  if (tokens[at + 3].is(")")) return {at + 2, clause};
  if (tokens[at + 3].is("where")) return {at + 2, clause + " "};
  return {at + 3, ", " + clause};
}

}  // namespace

FixIt fixItFor(const ast::Site& site, const ast::WrtSuggestion& suggestion,
               const SourceTokens& file) {
  const auto& node = std::get<ast::AttributeSite>(site.node);
  const std::vector<std::string> names = parameterNames(
      site, node.accessor != nullptr ? std::optional(node.accessor->kind) : std::nullopt);
  ast::DifferentiableAttribute fixed = *node.attribute;
  for (const ast::Slot slot : suggestion.wrt) fixed.wrt.push_back(wrtEntryFor(slot, names));

  const syntax::Cursor tokens = file.cursor();
  Insertion insertion =
      insertionAt(tokens, file.indexAt(site.origin), "wrt: " + syntax::print(fixed.wrt));
  ast::Origin place = tokens.origin(insertion.after);
  place.column += static_cast<std::uint32_t>(tokens[insertion.after].text.size());
  return {fmt::format("did you mean to differentiate with respect to '{}'?",
                      fmt::join(slotNames(suggestion.wrt, names), "' and '")),
          {site.place.file->name, place.line, place.column},
          std::move(insertion.text),
          syntax::print(fixed)};
}

}  // namespace wrtcheck::harness
