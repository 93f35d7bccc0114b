// Rewrites that put a value into a variable.
#include "generators/program/rewrites/bindings.h"

#include <algorithm>

#include "generators/program/rewrites/topics.h"

namespace wrtcheck::generators::rewrites {
namespace {

using Keyword = Binding::Keyword;

template <class Test>
bool anyPart(const Expression& whole, const Test& test) {
  bool found = false;
  walk(whole, [&](const Expression& part) { found = found || test(part); });
  return found;
}

bool runsCode(const Expression& node) {
  return node.is<Call>() || node.is<Apply>() || node.is<Reduce>() || node.is(BinaryOp::Map) ||
         node.is(BinaryOp::PlainMap) || node.is(BinaryOp::Gradient);
}

// Whether it can trap, throw, or have a value or a derivative that is no number.
bool canFail(const Expression& node) {
  return runsCode(node) || node.is(UnaryOp::Unwrap) || node.is(UnaryOp::Cast) || node.is<Math>() ||
         node.is(BinaryOp::Index) || node.is(BinaryOp::Divide) || node.is(BinaryOp::Less) ||
         node.is(BinaryOp::Minimum) || node.is(BinaryOp::Maximum);
}

bool changesObjects(const Editor& editor) {
  return std::ranges::any_of(editor.places(), [&](const Cursor& each) {
    return each.written && each.parent->written &&
           isClass(editor.program, each.get<Expression>().type);
  });
}

// Whether it could be noticed which of the two runs first.
bool interfere(const Editor& editor, const Expression& first, const Expression& second) {
  const auto affects = [&](const Expression& actor, const Expression& other) {
    const auto throws = [](const Expression& part) { return part.is(UnaryOp::Try); };
    const auto reads = [](const Expression& part) { return part.is<Member>() || runsCode(part); };
    return (anyPart(actor, throws) && anyPart(other, canFail)) ||
           (anyPart(actor, runsCode) && anyPart(other, reads) && changesObjects(editor));
  };
  return affects(first, second) || affects(second, first);
}

bool isConditional(const Cursor& at) {
  const Cursor& parent = *at.parent;
  const bool lazy = parent.is(BinaryOp::And) || parent.is(BinaryOp::Coalesce);
  return at.slot == Slot::Branch || (lazy && at.slot == Slot::Right) ||
         (parent.is<Loop>() && at.slot == Slot::Condition);
}

bool isAtom(const Expression& node) {
  return node.is<VariableRef>() || node.is<Literal>() || node.is<Omitted>() || node.is<Nil>();
}

Variable moveOut(Editor& editor, const Cursor& at, Keyword keyword) {
  require(isValue(at), "it is a value");
  auto& node = at.get<Expression>();
  Variable variable = editor.freshVariable(node.type);
  editor.insertBefore(at, Binding{keyword, {variable}, node});
  node = refTo(variable);
  return variable;
}

// The largest values that its statement works out before it, in their order.
std::vector<const Cursor*> valuesBefore(const Cursor& at) {
  if (!at.is<Expression>()) return {};
  std::vector<const Cursor*> found = valuesBefore(*at.parent);
  const std::function<void(const Cursor&)> add = [&](const Cursor& each) {
    if (isAtom(each.get<Expression>())) return;
    if (isValue(each)) return found.push_back(&each);
    for (const Cursor* operand : each.operands()) add(*operand);
  };
  for (const Cursor* sibling : at.parent->operands()) {
    if (sibling->index < at.index && sibling->slot != Slot::Branch) add(*sibling);
  }
  return found;
}

void bindToLet(Editor& editor, const Cursor& at) { bindBefore(editor, at); }

void bindToVar(Editor& editor, const Cursor& at) { bindBefore(editor, at, Keyword::Var); }

template <Keyword Declaring>
void bindOperands(Editor& editor, const Cursor& at) {
  const std::function<void(const Cursor&)> bind = [&](const Cursor& whole) {
    for (const Cursor* operand : whole.operands()) {
      const auto& node = operand->get<Expression>();
      // A `let` for a variable would be the same value to the compiler.
      const bool gains = Declaring == Keyword::Var
                             ? operand->context().carries(node.type)
                             : !isAtom(node) || (operand->variable != nullptr &&
                                                 operand->variable->place->is(Keyword::Var));
      if (!isValue(*operand) && node.is<ArrayLiteral>()) {
        bind(*operand);
      } else if (isValue(*operand) && gains) {
        bindBefore(editor, *operand, Declaring);
      }
    }
  };
  bind(at.is<Expression>() && isTry(at.get<Expression>()) ? *at.children[0] : at);
}

void makeVar(Editor& /*editor*/, const Cursor& at) { at.get<Binding>().keyword = Keyword::Var; }

void copyParameter(Editor& editor, const Cursor& at) {
  const auto& parameter = at.get<Parameter>();
  require(!at.declares[0]->uses.empty(), "it is used");
  const Variable copy = editor.freshVariable(parameter.type);
  for (const Cursor* use : at.declares[0]->uses) {
    require(!use->written, "it is only read");
    use->get<Expression>() = refTo(copy);
  }
  Block& body = at.function->get<Function>().body;
  body.insert(body.begin(), varOf(copy, refTo(parameter)));
}

// It will be written twice, so its indices are worked out once, before.
void bindIndices(Editor& editor, const Cursor& place) {
  for (const Cursor* operand : place.operands()) {
    if (operand->written) {
      bindIndices(editor, *operand);
    } else if (!operand->is<Literal>() && !operand->is<Omitted>()) {
      bindBefore(editor, *operand);
    }
  }
}

// To read a place and to write it back is to change it, unless `_modify` yields another place
// than the getter returns.
void requireNoModify(const Cursor& place) {
  for (const Cursor* part = &place; !part->is<VariableRef>(); part = part->children[0]) {
    const auto* getter = part->as<Call>();
    require(getter == nullptr || setterOf(*place.program, getter->function)->role != Role::Modify,
            "it has a plain setter");
  }
}

void expandAssignment(Editor& editor, const Cursor& at) {
  requireNoModify(*at.children[0]);
  bindIndices(editor, *at.children[0]);
  auto& update = at.get<Update>();
  if (interfere(editor, update.target, update.value)) bindBefore(editor, *at.children[1]);
  update.value = assignedBy(update);
  update.op = UpdateOp::Assign;
}

// var t = a.p; change(&t); a.p = t
void changeCopies(Editor& editor, const Cursor& at) {
  const Cursor& changer = at.written ? *at.parent : at;
  require(!changer.written && !changer.parent->is(UnaryOp::Try), "the copy is stored");
  std::vector<const Cursor*> places;
  for (const Cursor* operand : changer.operands()) {
    const auto& node = operand->get<Expression>();
    const bool chosen = at.written ? operand == &at : operand->written && !node.is<VariableRef>();
    if (chosen) {
      requireNoModify(*operand);
      bindIndices(editor, *operand);
      places.push_back(operand);
    } else if (isValue(*operand) && anyPart(node, runsCode)) {
      bindBefore(editor, *operand);
    }
  }
  for (const Cursor* each : places) {
    auto& place = each->get<Expression>();
    const Variable copy = editor.freshVariable(place.type);
    editor.insertBefore(at, varOf(copy, place));
    editor.insertAfter(at, Update{UpdateOp::Assign, place, refTo(copy)});
    place = refTo(copy);
  }
}

}  // namespace

bool isValue(const Cursor& at) {
  const auto* node = at.as<Expression>();
  if (node == nullptr || at.written || isVoid(node->type) || node->is<Omitted>()) return false;
  const Cursor& parent = *at.parent;
  if (parent.is<Expression>() && isTry(parent.get<Expression>())) return false;
  if (parent.is(UnaryOp::Copy) || at.slot == Slot::Input) return false;
  const auto* call = parent.as<Call>();
  if (call == nullptr) return true;
  const Passing passing = parent.callee->get<Function>().parameters[at.position].passing;
  return passing != Passing::Variadic && !(call->viaSuper && at.position == 0);
}

void prepareToBind(Editor& editor, const Cursor& at) {
  const auto& node = at.get<Expression>();
  bool conditional = false;
  for (const Cursor* each = &at; each->is<Expression>(); each = each->parent) {
    conditional |= isConditional(*each);
    if (!each->parent->is<Loop>() || each->slot != Slot::Condition) continue;
    for (const Declared* variable : freeVariables(at)) {
      require(std::ranges::none_of(variable->uses, &Cursor::written), "the loop leaves it alone");
    }
  }
  require(!conditional || !anyPart(node, canFail), "it is harmless where it was not run");
  const std::vector<const Cursor*> earlier = valuesBefore(at);
  if (std::ranges::any_of(earlier, [&](const Cursor* each) {
        return interfere(editor, each->get<Expression>(), node);
      })) {
    require(!conditional, "what comes before it is always run");
    for (const Cursor* each : earlier) moveOut(editor, *each, Keyword::Let);
  }
}

Variable bindBefore(Editor& editor, const Cursor& at, Binding::Keyword keyword) {
  prepareToBind(editor, at);
  return moveOut(editor, at, keyword);
}

Topic bindingsTopic() {
  return {{
      {"bind-to-let", "Bind the value to a 'let' first", {"expression", "!parent:let"}, bindToLet},
      {"bind-to-var", "Bind the value to a 'var' first", {"expression", "!parent:var"}, bindToVar},
      {"bind-operands",
       "Bind each operand to a 'let' first",
       {"expression|statement", "!let", "!var"},
       bindOperands<Keyword::Let>},
      {"bind-operands-to-var",
       "Copy each differentiable operand into a 'var' first",
       {"expression|statement", "!var"},
       bindOperands<Keyword::Var>},
      {"let-to-var", "Declare it with 'var'", {"let"}, makeVar},
      {"copy-parameter",
       "Copy the parameter into a 'var', and use that",
       {"parameter"},
       copyParameter},
      {"expand-compound-assignment",
       "Write 'a = a + b' for 'a += b'",
       {"compound-assignment|append"},
       expandAssignment},
      {"copy-modify-store",
       "Copy the value into a 'var', change that, and assign it back",
       {"update|inout-argument|written"},
       changeCopies},
  }};
}

}  // namespace wrtcheck::generators::rewrites
