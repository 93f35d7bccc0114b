#include "harness/package/explain/fix_it.h"

#include <fmt/ranges.h>

#include <algorithm>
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
  const syntax::Token* after;
  std::string text;
};

// `at` is the `@` of the attribute.
Insertion insertionAt(std::vector<syntax::Token>::const_iterator at, const std::string& clause) {
  if (!at[2].is("(")) return {&at[1], "(" + clause + ")"};
  if (at[3].is(")")) return {&at[2], clause};
  if (at[3].is("where")) return {&at[2], clause + " "};
  return {&at[3], ", " + clause};
}

}  // namespace

const FixItWriter::File& FixItWriter::file(const std::string& name) {
  const auto source = std::find_if(sources_.begin(), sources_.end(),
                                   [&](const syntax::Source& each) { return each.name == name; });
  return files_.try_emplace(name, *source).first->second;
}

FixIt FixItWriter::write(const ast::Site& site, const ast::WrtSuggestion& suggestion) {
  const auto& node = std::get<ast::AttributeSite>(site.node);
  const std::vector<std::string> names = parameterNames(
      site, node.accessor != nullptr ? std::optional(node.accessor->kind) : std::nullopt);
  ast::DifferentiableAttribute fixed = *node.attribute;
  for (const ast::Slot slot : suggestion.wrt) fixed.wrt.push_back(wrtEntryFor(slot, names));

  const File& source = file(site.place.file->name);
  const auto isEarlier = [&](const syntax::Token& token) {
    const ast::Origin origin = source.text.origin(token.text.data());
    return std::pair(origin.line, origin.column) < std::pair(site.origin.line, site.origin.column);
  };
  Insertion insertion =
      insertionAt(std::partition_point(source.tokens.begin(), source.tokens.end(), isEarlier),
                  "wrt: " + syntax::print(fixed.wrt));
  const std::string_view before = insertion.after->text;
  const ast::Origin place = source.text.origin(before.data() + before.size());
  return {fmt::format("did you mean to differentiate with respect to '{}'?",
                      fmt::join(slotNames(suggestion.wrt, names), "' and '")),
          {site.place.file->name, place.line, place.column},
          std::move(insertion.text),
          syntax::print(fixed)};
}

}  // namespace wrtcheck::harness
