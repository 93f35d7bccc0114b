#include <map>
#include <set>

#include "harness/subjects/text/search/passes.h"

namespace wrtcheck::reduction {
namespace {

using List = std::vector<Span>;

// The parameters of all functions with its name, the arguments of all calls to them, and the
// parameters of their derivatives.
std::vector<List> listsOf(const Outline& outline, const Names& names, const Unit& function) {
  std::vector<List> lists;
  const bool hasName = outline.is(function.keyword, "func");
  std::vector<std::size_t> places = names.namesakes(function.keyword + (hasName ? 1 : 0));
  if (places.empty()) places.push_back(function.keyword);
  if (const auto owner = outline.blocks()[function.block].owner;
      owner && outline.is(function.keyword, "init")) {
    const std::vector<std::size_t>& calls = names.namesakes(outline.units()[*owner].keyword + 1);
    places.insert(places.end(), calls.begin(), calls.end());
  }
  for (const std::size_t at : places) {
    std::optional<std::size_t> open = outline.parametersOf(outline.unitAt(at));
    if (outline.isCode(at))
      open = outline.opens(at + 1, "(") ? std::optional(at + 1) : std::nullopt;
    if (open && (outline.isCode(at) || at < *open)) {
      lists.push_back(outline.elements(outline.inside(*open)));
    }
  }
  return lists;
}

// What is left of its uses gets another parameter, or a literal.
void dropParameter(const Outline& outline, const Names& names, const List& list,
                   std::size_t position, Edit& edit) {
  edit.splices.push_back({withComma(list, position)});
  const Span type = valueOf(outline, list[position]);
  const std::size_t name = type.begin - 2;
  if (outline.isCode(list[position].begin) || !names.isDeclaration(name)) return;
  const auto other = parameterOfType(outline, outline.unitAt(name), type, name);
  for (const std::size_t use : names.bindingAt(name)->uses) {
    edit.splices.push_back({{use, use + 1}, piecesOf(other ? outline[*other].text : "0")});
  }
}

void dropGenericParameters(const Outline& outline, const Names& names, const Unit& unit,
                           Edits& edits) {
  const std::size_t open = outline.find({unit.keyword, unit.body}, {"<", "(", ":", "="});
  if (!outline.opens(open, "<") || unit.code < open) return;
  const List list = outline.elements(outline.inside(open));
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (!names.isDeclaration(list[i].begin)) continue;
    Edit edit{{{list.size() == 1 ? Span{open, outline.after(open)} : withComma(list, i)}}};
    const std::size_t other = list[i == 0 ? list.size() - 1 : 0].begin;
    for (const std::size_t use : names.bindingAt(list[i].begin)->uses) {
      edit.splices.push_back(
          {{use, use + 1}, piecesOf(list.size() > 1 ? outline[other].text : "Float")});
    }
    edits.push_back(std::move(edit));
  }
}

// Those that no other pass knows better.
std::vector<List> plainLists(const Outline& outline, const Names& names) {
  std::vector<List> lists;
  for (std::size_t at = 0; at < outline.all().end; ++at) {
    if (!outline.opens(at) || outline.isAny(at, {"{", "#if"})) continue;
    const Binding* callee = outline.isAttached(at) ? names.bindingAt(at - 1) : nullptr;
    if (callee != nullptr && outline.is(callee->declarations.front() - 1, "func")) continue;
    if (at == outline.parametersOf(outline.unitAt(at))) continue;
    List list = outline.elements(outline.inside(at));
    // An attribute loses its brackets along with its last argument, and generics cannot be empty.
    const bool needsOne = outline.is(at - 2, "@") || outline.is(at, "<");
    if (list.size() > 1 || !needsOne) lists.push_back(std::move(list));
  }
  for (const Unit& unit : outline.units()) {
    const std::size_t where = outline.find({unit.keyword, unit.body}, {"where", "else"});
    std::size_t start = where;
    if (outline.isType(unit)) start = outline.find({unit.keyword, where}, {":"});
    if (outline.isAny(unit.keyword, {"if", "guard", "while", "let", "var"}) ||
        (outline.is(unit.keyword, "case") && unit.code > unit.keyword)) {
      start = unit.keyword;
    }
    for (const Span span : {Span{start + 1, where}, Span{where + 1, unit.body}}) {
      List list = outline.elements(span);
      if (list.size() > 1) lists.push_back(std::move(list));
    }
  }
  return lists;
}

// Tuples, function types, arguments and closures that belong together are equally long.
void dropFromEqualLists(const Outline& outline, Edits& edits) {
  std::map<std::size_t, std::vector<List>> byLength;
  const auto add = [&](List list) { byLength[list.size()].push_back(std::move(list)); };
  for (std::size_t at = 0; at < outline.all().end; ++at) {
    if (outline.opens(at, "(") && !outline.is(at - 2, "@") && !outline.is(at + 1, "value")) {
      add(outline.elements(outline.inside(at)));
    }
  }
  for (const Block& block : outline.blocks()) add(outline.elements(block.signature));
  for (const auto& [length, lists] : byLength) {
    if (length < 2 || lists.size() < 2) continue;
    for (const std::size_t position : {length - 1, std::size_t{0}}) {
      Edit edit;
      for (const List& list : lists) edit.splices.push_back({withComma(list, position)});
      edits.push_back(std::move(edit));
    }
  }
}

// Removable parts, grouped by their spelling.
class Clauses {
 public:
  Clauses(const Outline& outline, const Names& names) : outline_(outline), names_(names) {}

  Edits edits() && {
    for (std::size_t at = 0; at < outline_.all().end; ++at) addAt(at);
    for (const Unit& unit : outline_.units()) addUnit(unit);
    Edits edits;
    for (const auto& [spelling, spans] : alike_) {
      Edit everywhere;
      for (const Span span : spans) everywhere.splices.push_back({span});
      edits.push_back(std::move(everywhere));
      if (spans.size() == 1) continue;
      for (const Span span : spans) edits.push_back({{{span}}});
    }
    return edits;
  }

 private:
  void add(Span span, std::string group = {}) {
    if (span.begin >= span.end) return;
    alike_[group.empty() ? outline_.spelling(span) : std::move(group)].push_back(span);
  }

  void addAt(std::size_t at) {
    const std::size_t end = outline_.afterModifier(at);
    add({at, end});
    if (end > at + 2 && outline_.opens(at + 2, "(")) {
      add({at + 2, end});
      add({outline_.find(outline_.inside(at + 2), {"where"}), end - 1});
    }
    if (outline_.isAny(at, {"throws", "rethrows", "async", "inout", "any", "some", "sending",
                            "isolated", "__owned", "__shared", "..."})) {
      add({at, outline_.opens(at + 1, "(") && outline_.isAttached(at + 1) ? outline_.after(at + 1)
                                                                          : at + 1});
    }
    if (outline_.is(at, "&") && !outline_.isCode(at) && outline_.isName(at + 1)) {
      add({at, at + 2});
      add({at - 1, at + 1});
    }
    // The label of an element of a tuple type.
    const Unit& unit = outline_.unitAt(at);
    if (!outline_.isCode(at) && outline_.isLabel(at) && outline_.is(at + 1, ":") &&
        outline_.resultOf(unit).contains(at)) {
      add({at, at + 2});
    }
  }

  void addUnit(const Unit& unit) {
    if (unit.code == unit.keyword) return;
    const std::size_t end = outline_.find({unit.keyword, unit.body}, {";"});
    const std::size_t where = outline_.find({unit.keyword, end}, {"where"});
    add({where, end});
    const std::size_t value = outline_.find({unit.keyword, where}, {"="});
    const std::size_t marker = outline_.find({unit.keyword, value}, {":", "->"});
    if (outline_.isAny(unit.keyword, {"let", "var"})) {
      // It needs either a type or a value.
      if (marker < value && value < where) add({marker, value});
      if (marker < value) add({value, outline_.find(unit.span, {";"})});
    } else {
      add({marker, value});
    }
    if (const std::size_t open = outline_.find({unit.keyword, marker}, {"<"});
        outline_.opens(open, "<")) {
      for (const Span each : outline_.elements(outline_.inside(open)))
        add({outline_.find(each, {":"}), each.end});
    }
    if (const auto open = outline_.parametersOf(unit)) {
      for (const Span each : outline_.elements(outline_.inside(*open))) addParameter(each);
    }
  }

  void addParameter(Span parameter) {
    add({outline_.find(parameter, {"="}), parameter.end});
    const std::size_t name = parameter.begin + 1;
    if (!outline_.is(name + 1, ":")) return;
    // Callers depend on the label, and the body on the name.
    const Binding* binding = names_.bindingAt(name);
    if (binding != nullptr && !binding->uses.empty()) {
      add({parameter.begin, name}, "label");
    } else {
      add({name, name + 1}, "name");
    }
  }

  const Outline& outline_;
  const Names& names_;
  std::map<std::string, std::vector<Span>> alike_;
};

}  // namespace

Edits dropParameters(const Outline& outline, const Names& names) {
  Edits edits;
  std::set<std::string> done;
  for (const Unit& unit : outline.units()) {
    dropGenericParameters(outline, names, unit, edits);
    const std::optional<std::size_t> open = outline.parametersOf(unit);
    if (!open) continue;
    const std::size_t length = outline.elements(outline.inside(*open)).size();
    const std::string name = outline.spelling({unit.keyword, unit.keyword + 2});
    if (!done.insert(name + std::to_string(length)).second) continue;
    std::vector<List> lists = listsOf(outline, names, unit);
    std::erase_if(lists, [&](const List& list) { return list.size() != length; });
    for (std::size_t position = 0; position < length; ++position) {
      Edit edit;
      for (const List& list : lists) dropParameter(outline, names, list, position, edit);
      edits.push_back(std::move(edit));
    }
  }
  return edits;
}

Edits dropElements(const Outline& outline, const Names& names) {
  Edits edits;
  dropFromEqualLists(outline, edits);
  for (const List& list : plainLists(outline, names)) {
    for (std::size_t i = 0; i < list.size(); ++i) edits.push_back({{{withComma(list, i)}}});
  }
  return edits;
}

Edits dropClauses(const Outline& outline, const Names& names) {
  return Clauses(outline, names).edits();
}

}  // namespace wrtcheck::reduction
