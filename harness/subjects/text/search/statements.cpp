#include "harness/subjects/text/search/passes.h"

namespace wrtcheck::reduction {
namespace {

// `let x: T = value` or `typealias X = value`. Empty for anything else.
Span definitionOf(const Outline& outline, const Unit& unit) {
  const std::size_t end = outline.find(unit.span, {";"});
  if (!outline.isAny(unit.keyword, {"let", "var", "typealias"})) return {end, end};
  return {std::min(outline.find({unit.keyword, end}, {"="}) + 1, end), end};
}

Edit replacingUses(const Unit& unit, const Binding& binding, const std::vector<Piece>& value) {
  Edit edit{{{unit.span}}};
  for (const std::size_t use : binding.uses) edit.splices.push_back({{use, use + 1}, value});
  return edit;
}

// The first name in the span that is declared outside the unit, by a declaration of the same sort.
std::optional<std::size_t> firstPeer(const Outline& outline, const Names& names, const Unit& unit,
                                     Span span) {
  const bool isFunction = outline.is(unit.keyword, "func");
  for (std::size_t at = span.begin; at < span.end; ++at) {
    const Binding* binding = names.bindingAt(at);
    if (binding == nullptr || unit.span.contains(binding->declarations.front())) continue;
    const std::size_t declaration = binding->declarations.front();
    const bool isValue =
        outline.isAny(declaration - 1, {"let", "var"}) || outline.isLabel(declaration);
    if (isFunction ? outline.is(declaration - 1, "func") : isValue) return at;
  }
  return std::nullopt;
}

// The memberwise initializer goes with the property.
Edit withArguments(const Outline& outline, const Names& names, const Unit& property) {
  Edit edit{{{property.span}}};
  for (const std::size_t at : names.namesakes(property.keyword + 1)) {
    if (!outline.isLabel(at) || !outline.isCode(at)) continue;
    const std::size_t end = outline.find({at, outline.all().end}, {",", ")", "]"});
    const bool isLast = !outline.is(end, ",");
    edit.splices.push_back(
        {{isLast && outline.is(at - 1, ",") ? at - 1 : at, isLast ? end : end + 1}});
  }
  return edit;
}

// The type of its first stored property takes its place, and its value that of each property.
Edit flattened(const Outline& outline, const Names& names, const Unit& type,
               const Binding& binding) {
  std::vector<Piece> simpler;
  std::vector<Splice> accesses;
  for (std::size_t at = type.body; at < type.span.end; ++at) {
    const Unit& member = outline.unitAt(at);
    if (at != member.keyword || !outline.isAny(at, {"let", "var"})) continue;
    if (outline.blocks()[member.block].kind != Block::Kind::Members) continue;
    if (simpler.empty() && outline.is(at + 2, ":") && outline.is(at, "var")) {
      simpler = outline.copy(outline.resultOf(member));
    }
    for (const std::size_t use : names.namesakes(at + 1)) {
      if (outline.is(use - 1, ".") && !type.span.contains(use))
        accesses.push_back({{use - 1, use + 1}});
    }
  }
  Edit edit = replacingUses(type, binding, simpler.empty() ? piecesOf("Float") : simpler);
  edit.splices.insert(edit.splices.end(), accesses.begin(), accesses.end());
  return edit;
}

// Moves the members of an extension into the type.
void mergeExtension(const Outline& outline, const Names& names, const Unit& extension,
                    Edits& edits) {
  const Binding* binding = names.bindingAt(extension.keyword + 1);
  if (binding == nullptr || extension.body != extension.keyword + 2 ||
      !outline.opens(extension.body))
    return;
  const Unit& type = outline.unitAt(binding->declarations.front());
  if (type.body == type.span.end || !outline.opens(type.body)) return;
  std::vector<Piece> members = outline.copy(outline.inside(extension.body));
  if (members.empty()) return;
  members.front().lead = "\n";
  const std::size_t end = outline.inside(type.body).end;
  edits.push_back({{{extension.span}, {{end, end}, members, true}}});
}

// Ends a function with the value that one of its statements assigns.
void returnEarly(const Outline& outline, const Block& body, Edits& edits) {
  for (const std::size_t index : body.units) {
    const Unit& unit = outline.units()[index];
    const std::size_t sign = outline.find({unit.keyword, unit.body}, {"="});
    if (sign == unit.body || index == body.units.back()) continue;
    if (!outline.isName(unit.keyword) && !outline.isAny(unit.keyword, {"let", "var"})) continue;
    edits.push_back(
        {{{{unit.span.begin, sign + 1}, piecesOf("return")}, {{unit.span.end, body.span.end}}}});
  }
}

}  // namespace

Edits dropComments(const Outline& outline, const Names& /*names*/) {
  Edits edits;
  for (std::size_t at = 0; at < outline.draft().size(); ++at) {
    Piece piece = outline[at];
    if (!piece.hasComment()) continue;
    piece.lead = at == 0 ? "" : piece.startsLine() ? "\n" : " ";
    edits.push_back({{{{at, at + 1}, {piece}, true}}});
  }
  return edits;
}

Edits emptyBodies(const Outline& outline, const Names& /*names*/) {
  Edits edits;
  for (const Block& block : outline.blocks()) {
    if (!block.owner || block.units.empty()) continue;
    const Unit& owner = outline.units()[*block.owner];
    const bool isOwnBody = block.span.begin == owner.body + 1;
    // Where there is a statement to remove instead, that is the better edit.
    if (outline.isAny(owner.keyword, {"if", "for", "while", "switch", "guard", "do", "case"}))
      continue;
    edits.push_back({{{block.span}}});
    const Span result = outline.resultOf(owner);
    if (block.kind != Block::Kind::Code ||
        (isOwnBody && result.size() == 0 && owner.code > owner.body)) {
      continue;
    }
    const auto parameter = isOwnBody ? parameterOfType(outline, owner, result) : std::nullopt;
    edits.push_back(
        {{{block.span, piecesOf(parameter ? outline[*parameter].text : "fatalError()")}}});
  }
  return edits;
}

Edits dropUnits(const Outline& outline, const Names& names) {
  Edits edits;
  for (const Unit& unit : outline.units()) {
    const bool isMember = outline.blocks()[unit.block].kind == Block::Kind::Members;
    Edit edit{{{unit.span}}};
    if (isMember && outline.isAny(unit.keyword, {"let", "var"})) {
      edit = withArguments(outline, names, unit);
    }
    // Whether a member is still used cannot be known, but fewer namesakes are grounds for hope.
    if (isMember) edit.context = names.namesakes(unit.keyword + 1).size();
    edits.push_back(std::move(edit));
  }
  // A witness can only go with its requirement, and an override with what it overrides.
  for (const Unit& unit : outline.units()) {
    if (outline.blocks()[unit.block].kind != Block::Kind::Members) continue;
    Edit all;
    for (const std::size_t at : names.namesakes(unit.keyword + 1)) {
      if (all.splices.empty() && at != unit.keyword + 1) break;
      if (at == outline.unitAt(at).keyword + 1 && names.isDeclaration(at)) {
        all.splices.push_back({outline.unitAt(at).span});
      }
    }
    if (all.splices.size() > 1) edits.push_back(std::move(all));
  }
  return edits;
}

Edits unwrapBlocks(const Outline& outline, const Names& names) {
  Edits edits;
  for (const Block& block : outline.blocks()) {
    if (!block.owner || block.units.empty()) continue;
    const Unit* owner = &outline.units()[*block.owner];
    const Block& around = outline.blocks()[owner->block];
    if (outline.is(owner->keyword, "switch")) continue;
    if (outline.is(owner->keyword, "extension")) mergeExtension(outline, names, *owner, edits);
    if (outline.parametersOf(*owner) && outline.resultOf(*owner).size() > 0) {
      returnEarly(outline, block, edits);
    }
    if (outline.isAny(owner->keyword, {"case", "default"}) && around.owner) {
      owner = &outline.units()[*around.owner];
    } else if (around.kind == Block::Kind::Members && !outline.is(owner->keyword, "#if")) {
      continue;
    }
    edits.push_back(narrowed(owner->span, block.span));
    if (const std::size_t at = outline.find(owner->span, {"else"});
        outline.is(owner->keyword, "if") && at == block.span.end + 1) {
      edits.push_back({{{{at, owner->span.end}}}});
    }
  }
  return edits;
}

Edits inlineNames(const Outline& outline, const Names& names) {
  Edits edits;
  for (const Unit& unit : outline.units()) {
    const Binding* binding = names.bindingAt(unit.keyword + 1);
    if (binding == nullptr || binding->declarations != std::vector{unit.keyword + 1}) continue;
    const Span value = definitionOf(outline, unit);
    if (binding->uses.empty()) {
      const bool isMember = outline.blocks()[unit.block].kind == Block::Kind::Members;
      if (value.size() > 0 && !isMember) edits.push_back({{{{unit.span.begin, value.begin}}}});
      continue;
    }
    if (value.size() > 0 && (value.size() - 1) * binding->uses.size() < unit.span.size()) {
      edits.push_back(replacingUses(unit, *binding, outline.copy(value)));
    }
    // One link less in a chain of variables or of calls.
    const Span source = outline.is(unit.keyword, "func") ? Span{unit.body, unit.span.end} : value;
    if (const auto peer = firstPeer(outline, names, unit, source)) {
      edits.push_back(replacingUses(unit, *binding, outline.copy({*peer, *peer + 1})));
    }
    if (outline.isType(unit) && !outline.is(unit.keyword, "protocol")) {
      edits.push_back(flattened(outline, names, unit, *binding));
    }
  }
  return edits;
}

}  // namespace wrtcheck::reduction
