#include "harness/subjects/text/search/names.h"

#include <algorithm>
#include <set>

namespace wrtcheck::reduction {
namespace {

struct Binder {
  std::size_t at;
  Span scope;
};

class BinderFinder {
 public:
  explicit BinderFinder(const Outline& outline) : outline_(outline) {}

  // Outer scopes first.
  std::vector<Binder> find() && {
    for (const Unit& unit : outline_.units()) addUnit(unit);
    for (const Block& block : outline_.blocks()) addClosure(block);
    std::stable_sort(binders_.begin(), binders_.end(), [](const Binder& left, const Binder& right) {
      return std::pair(left.scope.begin, right.scope.end) <
             std::pair(right.scope.begin, left.scope.end);
    });
    return std::move(binders_);
  }

 private:
  void add(std::size_t at, Span scope) {
    if (outline_.isName(at)) binders_.push_back({at, scope});
  }

  // `x` or `(x, (y, _))`.
  void addPattern(std::size_t at, Span scope) {
    for (std::size_t each = at; each < outline_.after(at); ++each) add(each, scope);
  }

  // An `#if` is no scope.
  [[nodiscard]] Span scopeAround(const Unit& unit) const {
    const Block& block = outline_.blocks()[unit.block];
    if (!block.owner || !outline_.is(outline_.units()[*block.owner].keyword, "#if")) {
      return block.span;
    }
    return scopeAround(outline_.units()[*block.owner]);
  }

  void addUnit(const Unit& unit) {
    const Span around = scopeAround(unit);
    const Span rest{unit.span.end, around.end};
    const std::size_t first = unit.keyword + 1;
    const Block::Kind place = outline_.blocks()[unit.block].kind;
    if (outline_.isAny(unit.keyword, {"let", "var"})) {
      for (const Span each : outline_.elements({first, unit.body})) {
        addPattern(each.begin, place == Block::Kind::Code ? rest : around);
      }
    } else if (outline_.is(unit.keyword, "case") && place == Block::Kind::Members) {
      for (const Span each : outline_.elements({first, unit.body})) add(each.begin, around);
    } else if (outline_.isAny(unit.keyword, {"if", "while", "for", "case", "guard"})) {
      addConditions(unit,
                    outline_.is(unit.keyword, "guard") ? rest : Span{unit.body, unit.span.end});
    } else if (!outline_.is(unit.keyword, "extension") &&
               (outline_.isType(unit) || outline_.parametersOf(unit) ||
                outline_.isAny(unit.keyword, {"typealias", "associatedtype"}))) {
      add(first, around);
      addParameters(unit);
    }
  }

  void addConditions(const Unit& unit, Span scope) {
    std::size_t end = unit.body;
    if (outline_.is(unit.keyword, "case")) scope.begin = end = outline_.find(unit.span, {":"});
    for (std::size_t at = unit.keyword; at < end; ++at) {
      if (outline_.isAny(at, {"let", "var", "for"})) addPattern(at + 1, scope);
    }
  }

  void addParameters(const Unit& unit) {
    if (const std::size_t open = outline_.find({unit.keyword, unit.body}, {"<", "(", ":", "="});
        outline_.opens(open, "<")) {
      for (const Span each : outline_.elements(outline_.inside(open))) add(each.begin, unit.span);
    }
    if (const auto open = outline_.parametersOf(unit)) {
      for (const Span each : outline_.elements(outline_.inside(*open))) {
        add(outline_.find(each, {":"}) - 1, unit.span);
      }
    }
  }

  void addClosure(const Block& block) {
    Span list{block.signature.begin, outline_.find(block.signature, {"->"})};
    if (list.size() > 0 && outline_.opens(list.begin, "[")) list.begin = outline_.after(list.begin);
    if (list.size() > 0 && outline_.opens(list.begin, "(")) list = outline_.inside(list.begin);
    for (const Span each : outline_.elements(list)) {
      add(outline_.find(each, {":"}) - 1, block.span);
    }
  }

  const Outline& outline_;
  std::vector<Binder> binders_;
};

}  // namespace

Names::Names(const Outline& outline)
    : outline_(outline), bindingAt_(outline.draft().size()), declares_(outline.draft().size()) {
  const std::vector<Binder> binders = BinderFinder(outline).find();
  for (const Binder& binder : binders) declares_[binder.at] = true;

  // For each name, the scopes that have been entered, with their bindings.
  std::unordered_map<std::string_view, std::vector<std::pair<Span, std::size_t>>> scopes;
  auto next = binders.begin();
  for (std::size_t at = 0; at < outline.draft().size(); ++at) {
    for (; next != binders.end() && next->scope.begin <= at; ++next) {
      auto& stack = scopes[outline[next->at].text];
      if (stack.empty() || stack.back().first.begin != next->scope.begin ||
          stack.back().first.end != next->scope.end) {
        stack.emplace_back(next->scope, bindings_.size());
        bindings_.emplace_back();
      }
      bindingAt_[next->at] = stack.back().second;
      bindings_[stack.back().second].declarations.push_back(next->at);
    }
    if (!outline[at].isWord()) continue;
    places_[outline[at].text].push_back(at);
    if (declares_[at] || outline.is(at - 1, ".") || outline.isLabel(at)) continue;
    auto& stack = scopes[outline[at].text];
    while (!stack.empty() && !stack.back().first.contains(at)) stack.pop_back();
    if (stack.empty()) continue;
    bindingAt_[at] = stack.back().second;
    bindings_[stack.back().second].uses.push_back(at);
  }
}

const Binding* Names::bindingAt(std::size_t at) const {
  const std::optional<std::size_t> index = at < bindingAt_.size() ? bindingAt_[at] : std::nullopt;
  return index ? &bindings_[*index] : nullptr;
}

const std::vector<std::size_t>& Names::namesakes(std::size_t at) const {
  static const std::vector<std::size_t> none;
  const auto found = places_.find(outline_[at].text);
  return found == places_.end() ? none : found->second;
}

bool Names::leavesUndeclared(const Edit& edit) const {
  std::set<std::size_t> gone;
  std::set<const Binding*> touched;
  for (const Splice& splice : edit.splices) {
    for (std::size_t at = splice.span.begin; at < splice.span.end; ++at) {
      const Binding* binding = bindingAt(at);
      if (binding != nullptr) gone.insert(at);
      if (binding != nullptr && declares_[at]) touched.insert(binding);
    }
  }
  const auto allGone = [&](const std::vector<std::size_t>& places) {
    return std::all_of(places.begin(), places.end(), [&](auto at) { return gone.contains(at); });
  };
  return std::any_of(touched.begin(), touched.end(), [&](const Binding* binding) {
    return allGone(binding->declarations) && !allGone(binding->uses);
  });
}

}  // namespace wrtcheck::reduction
