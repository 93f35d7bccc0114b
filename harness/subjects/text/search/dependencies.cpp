#include "harness/subjects/text/search/dependencies.h"

#include <algorithm>
#include <map>

namespace wrtcheck::reduction {

Dependencies::Dependencies(const Outline& outline, const Names& names, const Block& block)
    : needs_(block.units.size() + 1) {
  for (const std::size_t index : block.units) spans_.push_back(outline.units()[index].span);
  const std::size_t outside = spans_.size();
  for (const Binding& binding : names.bindings()) link(binding.uses, binding.declarations);
  addMembers(outline, names);
  for (std::size_t position = 0; position < outside; ++position) {
    const Unit& unit = outline.units()[block.units[position]];
    addCompanions(outline, names, unit);
    const bool isLast = block.kind == Block::Kind::Code && position + 1 == outside;
    const bool isOperator =
        outline.isAny(unit.keyword, {"operator", "precedencegroup"}) ||
        (outline.is(unit.keyword, "func") && !outline[unit.keyword + 1].isWord());
    if (isLast || isOperator || outline.isAny(unit.keyword, {"import", "init", "default"})) {
      needs_[outside].push_back(position);
    }
  }
  // Conditional imports.
  for (const Unit& unit : outline.units()) {
    if (outline.is(unit.keyword, "import")) needs_[outside].push_back(positionOf(unit.keyword));
  }
}

void Dependencies::link(const std::vector<std::size_t>& users,
                        const std::vector<std::size_t>& declarations) {
  std::vector<std::size_t> needed;
  for (const std::size_t at : declarations) {
    if (positionOf(at) < spans_.size()) needed.push_back(positionOf(at));
  }
  if (needed.empty()) return;
  for (const std::size_t at : users) needs_[positionOf(at)].push_back(needs_.size());
  needs_.push_back(std::move(needed));
}

// A member is needed wherever its name is written, unless that declares or means something else. A
// type that is used brings its own members along, so only those that can go alone count.
void Dependencies::addMembers(const Outline& outline, const Names& names) {
  std::map<std::string_view, std::vector<std::size_t>> members;
  const auto ownerOf = [&](std::size_t at) -> const Unit* {
    const Block& block = outline.blocks()[outline.unitAt(at).block];
    return block.kind == Block::Kind::Members && block.owner ? &outline.units()[*block.owner]
                                                             : nullptr;
  };
  for (const Unit& unit : outline.units()) {
    const std::size_t name = unit.keyword + 1;
    const Unit* owner = ownerOf(unit.keyword);
    if (owner == nullptr || !outline.isName(name)) continue;
    if (outline.is(owner->keyword, "extension") || positionOf(owner->keyword) != positionOf(name)) {
      members[outline[name].text].push_back(name);
    }
  }
  for (const auto& [text, declarations] : members) {
    std::vector<std::size_t> users = names.namesakes(declarations.front());
    std::erase_if(users, [&](std::size_t at) {
      const Unit* owner = ownerOf(at);
      const bool isRequirement = owner != nullptr && outline.is(owner->keyword, "protocol");
      return names.bindingAt(at) != nullptr && !isRequirement;
    });
    link(users, declarations);
  }
}

// Nothing names a conformance or a derivative, so they go with what they are for.
void Dependencies::addCompanions(const Outline& outline, const Names& names, const Unit& unit) {
  Span subjects{unit.keyword, unit.keyword};
  if (outline.is(unit.keyword, "extension")) subjects.end = unit.body;
  for (std::size_t at = unit.span.begin; at < unit.keyword; ++at) {
    if (outline.isAny(at, {"derivative", "transpose"}) && outline.opens(at + 1)) {
      subjects = outline.inside(at + 1);
    }
  }
  for (std::size_t at = subjects.begin; at < subjects.end; ++at) {
    const Binding* binding = names.bindingAt(at);
    if (binding == nullptr) continue;
    link(binding->declarations, {unit.keyword});
    break;
  }
}

Dependencies::Selection Dependencies::required() const {
  Selection selection(needs_.size());
  select(spans_.size(), selection);
  return selection;
}

void Dependencies::select(std::size_t position, Selection& selection) const {
  for (std::vector pending{position}; !pending.empty();) {
    const std::size_t node = pending.back();
    pending.pop_back();
    if (selection[node]) continue;
    selection[node] = true;
    pending.insert(pending.end(), needs_[node].begin(), needs_[node].end());
  }
}

std::size_t Dependencies::positionOf(std::size_t at) const {
  const auto found = std::partition_point(spans_.begin(), spans_.end(),
                                          [&](const Span& span) { return span.end <= at; });
  return found != spans_.end() && found->contains(at) ? found - spans_.begin() : spans_.size();
}

Edit Dependencies::keepOnly(const Selection& selection) const {
  Edit edit;
  for (std::size_t position = 0; position < spans_.size(); ++position) {
    if (!selection[position]) edit.splices.push_back({spans_[position]});
  }
  return edit;
}

}  // namespace wrtcheck::reduction
