// Rewrites that add a step which changes no value, and facts on how values are shared and varied.
#include <algorithm>
#include <span>

#include "generators/program/rewrites/bindings.h"
#include "generators/program/rewrites/helpers.h"
#include "generators/program/rewrites/topics.h"
#include "generators/program/rewrites/words.h"

namespace wrtcheck::generators::rewrites {
namespace {

Expression withoutDerivative(const Expression& value) {
  return unaryOf(UnaryOp::WithoutDerivative, value.type, value);
}

void stopDerivative(Editor& /*editor*/, const Cursor& at) {
  require(isValue(at), "it is a value");
  at.get<Expression>() = withoutDerivative(at.get<Expression>());
}

// var s = S(p: withoutDerivative(at: p)); s.p = p
void constructThenAssign(Editor& editor, const Cursor& at) {
  auto& node = at.get<Expression>();
  Construct made = at.get<Construct>();
  const std::vector<Field>& fields = nominalOf(editor.program, made.nominal).fields;
  std::vector<Argument> arguments;
  for (const Expression& each : made.arguments) arguments.push_back({each});
  node = callHelper(editor, at, arguments, node.type, [&](const auto& parameters) {
    const Variable value = editor.freshVariable(node.type);
    Block body;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const Expression& given = parameters[i];
      made.arguments[i] = at.context().carries(given.type) ? withoutDerivative(given) : given;
      if (fields[i].noDerivative) continue;
      body.emplace_back(
          Update{UpdateOp::Assign, {given.type, Member{refTo(value), fields[i].id}}, given});
    }
    body.insert(body.begin(), varOf(value, {node.type, made}));
    body.emplace_back(Return{refTo(value)});
    return body;
  });
}

// array = first(array, array[0])
Statement readBack(Editor& editor, const Cursor& at, const Expression& array) {
  const Expression element =
      binaryOf(BinaryOp::Index, array.type.inner(), array, literalOf(TypeKind::Int, 0));
  return Update{UpdateOp::Assign, array,
                callHelper(editor, at, {{array}, {element}}, array.type,
                           [](const auto& parameters) { return returning(parameters[0]); })};
}

void readAfterAppend(Editor& editor, const Cursor& at) {
  const Update append = at.get<Update>();
  bool repeatable = true;
  walk(append.target, [&](const Expression& part) {
    repeatable &= part.is<VariableRef>() || part.is<Member>() || part.is<Element>();
    repeatable &= !isClass(editor.program, part.type);
  });
  if (repeatable) return editor.insertAfter(at, readBack(editor, at, append.target));
  // The place is reached once, as before.
  const auto body = [&](const std::vector<Expression>& given) {
    return Block{Update{UpdateOp::Append, given[0], given[1]}, readBack(editor, at, given[0])};
  };
  at.get<Statement>() =
      Evaluate{callHelper(editor, at, {{append.target, Passing::Inout}, {append.value}}, {}, body)};
}

void startWithBranch(Editor& /*editor*/, const Cursor& at) {
  Block& body = at.get<Loop>().body;
  body.insert(body.begin(), If{literalOf(TypeKind::Bool, 1), {}, {}});
}

// The variable whose very value an expression has, with no instruction between them. Swift wraps
// the result of a ternary, and not each branch.
const Cursor* variableBehind(const Cursor& at) {
  if (at.variable != nullptr) return &at;
  if (at.is(UnaryOp::Inject) && at.slot == Slot::Branch) return variableBehind(*at.children[0]);
  const auto* element = at.as<Element>();
  if (element == nullptr || !at.children[0]->is<TupleLiteral>()) return nullptr;
  return variableBehind(*at.children[0]->children[element->position]);
}

// Whether an instruction that runs after `at` takes the value of `other` as it is.
bool isTakenAfter(const Cursor& other, const Cursor& at) {
  const Cursor* taker = other.parent;
  while (taker->is<TupleLiteral>() || taker->is(UnaryOp::Inject) ||
         (taker->is<Element>() && taker->children[0]->is<TupleLiteral>())) {
    taker = taker->parent;
  }
  // The accessors of a place that is written run when the other operands are ready.
  while (taker->written) taker = taker->parent;
  if (taker->is<Ternary>() && taker->holds(at)) return false;
  // In 6.0, a constant is just another name for its value.
  return other.index >= at.end || taker->holds(at) || taker->is(Binding::Keyword::Let) ||
         other.function != at.function;
}

// Whether a constant's value is needed again after this use.
bool isShared(const Cursor& use) {
  const Cursor& declaration = *use.variable->place;
  const auto* parameter = declaration.as<Parameter>();
  if (declaration.is(Binding::Keyword::Var) ||
      (parameter != nullptr && parameter->passing == Passing::Inout)) {
    return false;
  }
  const Cursor* loop = use.enclosing<Loop>();
  if (loop != nullptr && !loop->holds(declaration)) return true;
  if (std::ranges::any_of(use.variable->uses, [&](const Cursor* other) {
        return other != &use && isTakenAfter(*other, use);
      })) {
    return true;
  }
  if (!declaration.is<Binding>()) return false;
  const Cursor* value = declaration.children[0];
  if (declaration.declares.size() > 1 && value->is<TupleLiteral>()) {
    const auto position = std::ranges::find(declaration.declares, use.variable);
    value = value->children[static_cast<std::size_t>(position - declaration.declares.begin())];
  }
  const Cursor* source = variableBehind(*value);
  return source != nullptr && isShared(*source);
}

// The part of a returned value at `path`, as far as it is written out.
const Cursor& resultAt(const Cursor& value, std::span<const std::size_t> path) {
  if (path.empty() || !value.is<TupleLiteral>()) return value;
  return resultAt(*value.children[path.front()], path.subspan(1));
}

bool hasActiveResult(const Cursor& value, std::size_t way) {
  if (!value.is<TupleLiteral>()) return value.activities[way].active();
  return std::ranges::any_of(value.children,
                             [&](const Cursor* each) { return hasActiveResult(*each, way); });
}

// Whether it is a result that no return makes varied, of a derivative that has another which is.
bool isConstantResult(const Cursor& at) {
  std::vector<std::size_t> path;
  const Cursor* whole = &at;
  for (; whole->parent->is<TupleLiteral>(); whole = whole->parent) {
    path.insert(path.begin(), whole->position);
  }
  if (!whole->parent->is<Return>() || at.is<TupleLiteral>()) return false;
  for (std::size_t way = 0; way < at.activities.size(); ++way) {
    if (!at.activities[way].useful || at.activities[way].varied) continue;
    bool varies = false;
    bool hasOther = false;
    walkPlaces(*at.function, [&](const Cursor& each) {
      if (each.function != at.function) return;
      if (each.is<Parameter>() && each.get<Parameter>().passing == Passing::Inout) {
        hasOther |= each.activities[way].active();
      } else if (each.is<Return>()) {
        varies |= resultAt(*each.children[0], path).activities[way].varied;
        hasOther |= hasActiveResult(*each.children[0], way);
      }
    });
    if (hasOther && !varies) return true;
  }
  return false;
}

// Of the arguments that the pullback of a function value returns a tangent for.
bool hasConstantBeforeVaried(const Cursor& at) {
  const std::span<const Type> parameters = at.get<Apply>().callee->type.parameters();
  for (std::size_t way = 0; way < at.activities.size(); ++way) {
    bool constant = false;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (parameters[i] != bare(parameters[i])) continue;
      const bool varied = at.children[i + 1]->activities[way].varied;
      if (varied && constant) return true;
      constant |= !varied;
    }
  }
  return false;
}

// Whether something between it and its statement may keep it from being evaluated.
bool isConditional(const Cursor& at, const Cursor& statement) {
  for (const Cursor* inner = &at; inner->parent != &statement; inner = inner->parent) {
    const Cursor& outer = *inner->parent;
    const bool mayStop =
        outer.is<Ternary>() || outer.is(BinaryOp::And) || outer.is(BinaryOp::Coalesce);
    if (outer.is<Closure>() || (mayStop && inner != outer.children.front())) return true;
  }
  return false;
}

// Whether the next statement is sure to need an element of what this one changes.
bool isIndexedNext(const Cursor& at) {
  const auto next = std::ranges::find(at.parent->children, &at) + 1;
  if (next == at.parent->children.end() || (*next)->block != at.block) return false;
  bool found = false;
  for (const Cursor* operand : (*next)->operands()) {
    walkPlaces(*operand, [&](const Cursor& each) {
      found |= each.is(BinaryOp::Index) && each.activity.useful && !each.written &&
               *each.get<Binary>().left == at.get<Update>().target && !isConditional(each, **next);
    });
  }
  return found;
}

void addValueFacts(const Cursor& at, Facts& facts) {
  const auto say = [&](bool holds, const char* word) {
    if (holds) facts.insert(word);
  };
  if (const auto* node = at.as<Expression>()) {
    const Cursor* variable = variableBehind(at);
    say(variable != nullptr && isShared(*variable), "shared-value");
    say(at.context().carries(node->type) && isConstantResult(at), "constant-result");
    say(at.is<Apply>() && hasConstantBeforeVaried(at), "constant-before-varied");
  }
  say(std::ranges::any_of(at.operands(), [](const Cursor* each) { return each->activity.varied; }),
      "operand:varied");
  say(at.is(UpdateOp::Append) && isIndexedNext(at), "indexed-next");
  if (!at.is<Loop>() || at.get<Loop>().body.empty()) return;
  for (const std::string_view word : kindWords(*at.children[at.operands().size()])) {
    facts.insert("first:" + std::string(word));
  }
}

}  // namespace

Topic valuesTopic() {
  return {{
              {"stop-derivative",
               "Read the '@noDerivative' property through 'withoutDerivative(at:)'",
               {"member", "field:no-derivative", "!parent:without-derivative"},
               stopDerivative},
              {"construct-then-assign",
               "Make the struct from constants, and then assign its properties",
               {"construct", "type:struct", "!type:alias-tangent"},
               constructThenAssign},
              {"read-after-append",
               "Pass the array and one of its elements through a function that returns the array",
               {"append"},
               readAfterAppend},
              {"start-with-branch",
               "Start the body of the loop with a branch",
               {"loop"},
               startWithBranch},
          },
          addValueFacts};
}

}  // namespace wrtcheck::generators::rewrites
