// Rewrites of how a call takes its arguments and gives its results.
#include <algorithm>
#include <map>

#include "generators/program/rewrites/bindings.h"
#include "generators/program/rewrites/helpers.h"
#include "generators/program/rewrites/topics.h"
#include "generators/program/rewrites/words.h"

namespace wrtcheck::generators::rewrites {
namespace {

const Cursor& withItsTry(const Cursor& call) {
  const Cursor& parent = *call.parent;
  return parent.is<Expression>() && isTry(parent.get<Expression>()) ? parent : call;
}

bool isStoredPath(const Expression& place) {
  return place.is<VariableRef>() ||
         ((place.is<Member>() || place.is<Element>()) && isStoredPath(*ownerOf(place)));
}

// let r = f(&y); var t = (r, y); y = t.1; t.0
// To the compiler a `var` is useful as a whole.
void useAllResults(Editor& editor, const Cursor& at) {
  const Cursor& whole = withItsTry(at);
  std::vector<Expression> changed;
  for (const Cursor* operand : at.operands()) {
    const auto& place = operand->get<Expression>();
    if (!operand->written || !at.context().conforms(place.type)) continue;
    require(isStoredPath(place), "it can be read and written again");
    changed.push_back(place);
  }
  if (changed.empty()) {
    require(!whole.parent->is(Binding::Keyword::Var) || whole.parent->declares.size() > 1,
            "it is not in one variable yet");
    bindBefore(editor, whole, Binding::Keyword::Var);
    return;
  }
  auto& node = whole.get<Expression>();
  Block steps;
  std::vector<Expression> results = changed;
  if (isVoid(node.type)) {
    steps.emplace_back(Evaluate{node});
  } else {
    const Variable result = editor.freshVariable(node.type);
    steps.push_back(letOf(result, node));
    results.push_back(refTo(result));
  }
  const Expression all = tupleLiteralOf(results);
  const Variable tuple = editor.freshVariable(all.type);
  steps.push_back(varOf(tuple, all));
  const auto element = [&](std::size_t i) {
    return Expression{results[i].type, Element{refTo(tuple), i}};
  };
  for (std::size_t i = 0; i < changed.size(); ++i) {
    steps.emplace_back(Update{UpdateOp::Assign, changed[i], element(i)});
  }
  if (const auto* binding = whole.parent->as<Binding>()) {
    steps.emplace_back(Binding{binding->keyword, binding->variables, element(changed.size())});
  }
  editor.replaceStatement(at, steps);
}

// As callHelper(), for a body that needs the local functions at `at`.
Expression callLocalHelper(Editor& editor, const Cursor& at, const std::vector<Argument>& arguments,
                           const Type& result, const HelperBody& body, Function::Effect effect) {
  Function helper{
      .id = editor.fresh<FunctionId>(), .role = Role::Local, .result = result, .effect = effect};
  Call call{helper.id, {}};
  std::vector<Expression> parameters;
  for (const auto& [value, passing] : arguments) {
    helper.parameters.push_back(
        {editor.fresh<VariableId>(), value.type, passing, at.context().conforms(value.type)});
    parameters.push_back(refTo(helper.parameters.back()));
    call.arguments.push_back(value);
  }
  helper.body = body(parameters);
  editor.insertBefore(at, LocalFunction{helper.id});
  editor.add(std::move(helper));
  return {result, std::move(call)};
}

// var r = 2; _ = try helper(x, &r); r
void returnThroughInout(Editor& editor, const Cursor& call) {
  const Cursor& at = *call.parent;
  auto& node = at.get<Expression>();
  prepareToBind(editor, at);
  const bool optional = at.is(UnaryOp::OptionalTry);
  const Variable result = editor.freshVariable(node.type);
  const Expression initial =
      optional ? Expression{node.type, Nil{}} : simplestValue(editor.program, node.type);

  std::vector<Argument> arguments;
  std::vector<Expression*> passed;
  const std::function<void(const Cursor&)> pass = [&](const Cursor& whole) {
    for (const Cursor* operand : whole.operands()) {
      if (operand->written || isValue(*operand)) {
        passed.push_back(operand->as<Expression>());
        arguments.push_back({*passed.back(), operand->written ? Passing::Inout : Passing::Value});
      } else {
        pass(*operand);
      }
    }
  };
  pass(call);
  arguments.push_back({refTo(result), Passing::Inout});
  const Type flag = TypeKind::Bool;  // `try?` needs a value to wrap.
  const auto body = [&](const std::vector<Expression>& parameters) {
    for (std::size_t i = 0; i < passed.size(); ++i) *passed[i] = parameters[i];
    const auto& inner = call.get<Expression>();
    const Variable value = editor.freshVariable(inner.type);
    const Expression stored =
        optional ? unaryOf(UnaryOp::Inject, result.type, refTo(value)) : refTo(value);
    return Block{letOf(value, unaryOf(UnaryOp::Try, inner.type, inner)),
                 Update{UpdateOp::Assign, parameters.back(), stored}, Return{literalOf(flag, 1)}};
  };
  const auto& callee = call.callee->get<Function>();
  const Expression helper = isNested(callee)
                                ? callLocalHelper(editor, at, arguments, flag, body, callee.effect)
                                : callHelper(editor, at, arguments, flag, body, callee.effect);
  editor.insertBefore(at, varOf(result, initial));
  editor.insertBefore(
      at, Evaluate{unaryOf(at.get<Unary>().op, optional ? optionalOf(flag) : flag, helper)});
  node = refTo(result);
}

// A tuple is passed as its elements.
bool hasDirectOtherTangent(const Cursor& callee, const Type& type) {
  if (type.is(TypeKind::Tuple)) {
    return std::ranges::any_of(
        type.parts(), [&](const Type& part) { return hasDirectOtherTangent(callee, part); });
  }
  const Context context = callee.context();
  return context.conforms(type) && !context.isOwnTangent(type) && !isAddressOnly(callee, type);
}

// Whether SIL passes it as a value, and its tangent has another type.
bool isDirectWithOtherTangent(const Cursor& argument) {
  const Cursor& callee = *argument.parent->callee;
  const Type& type = callee.get<Function>().parameters[argument.position].type;
  return !argument.written && argument.activity.varied && hasDirectOtherTangent(callee, type);
}

// Gives a copy of a function its own copies of the closures and local functions in it.
void copyNestedFunctions(Editor& editor, Function& function,
                         std::map<FunctionId, FunctionId>& copies) {
  std::vector<FunctionId> nested;
  const auto declare = [&](FunctionId id) {
    nested.push_back(id);
    copies[id] = editor.fresh<FunctionId>();
  };
  walkStatements(function.body, [&](Statement& each) {
    if (auto* local = each.as<LocalFunction>()) {
      declare(local->function);
      local->function = copies[local->function];
    }
  });
  const auto follow = [&](FunctionId& id) {
    if (copies.contains(id)) id = copies[id];
  };
  walkFunction(function, [&](Expression& each) {
    if (auto* closure = each.as<Closure>()) {
      declare(closure->function);
      follow(closure->function);
    }
    if (auto* call = each.as<Call>()) follow(call->function);
    if (auto* named = each.as<Reference>()) follow(named->function);
  });
  for (const FunctionId id : nested) {
    Function copy = functionOf(editor.program, id);
    copy.id = copies[id];
    copyNestedFunctions(editor, copy, copies);
    editor.add(std::move(copy));
  }
}

// A copy, since other calls may not be whole statements. A member becomes a free function, which
// can take any parameter as `inout`.
Function copyOfCallee(Editor& editor, const Cursor& callee) {
  Function copy = callee.get<Function>();
  require(
      !isDispatched(editor.program, copy) &&
          std::ranges::none_of(callee.uses, [&](const Cursor* use) { return callee.holds(*use); }),
      "the call runs this body, once");
  copy.id = editor.fresh<FunctionId>();
  if (!isNested(copy)) copy.role = Role::Free;
  copy.host = {};
  copy.implements.reset();
  copy.secondAttribute = false;
  if (copy.placement != Placement::Client) copy.placement = Placement::Default;
  for (Generic& generic : copy.generics) generic.origin = Generic::Origin::Own;
  std::map<FunctionId, FunctionId> copies;
  copyNestedFunctions(editor, copy, copies);
  return copy;
}

void passInout(Editor& editor, const Cursor& at) {
  Function callee = copyOfCallee(editor, *at.callee);
  for (const Cursor* operand : at.operands()) {
    if (!isDirectWithOtherTangent(*operand)) {
      if (isValue(*operand) && !operand->children.empty()) bindBefore(editor, *operand);
      continue;
    }
    bindBefore(editor, *operand, Binding::Keyword::Var);
    // The body may capture the value, which it cannot do with an `inout` parameter.
    Parameter& parameter = callee.parameters[operand->position];
    const Variable value{parameter.id, parameter.type};
    parameter = {editor.fresh<VariableId>(), parameter.type, Passing::Inout, parameter.wrt};
    callee.body.insert(callee.body.begin(), letOf(value, refTo(parameter)));
  }
  at.get<Call>().function = callee.id;
  // Only a whole statement passes anything as `inout`.
  const Cursor& whole = withItsTry(at);
  if (!whole.parent->is<Binding>() && !whole.parent->is<Evaluate>()) bindBefore(editor, whole);
  if (isNested(callee)) editor.insertAfter(*at.callee->parent, LocalFunction{callee.id});
  editor.add(std::move(callee));
}

void addResultFacts(const Cursor& at, Facts& facts) {
  if (!at.is<Call>() && !at.is<Apply>()) return;
  if (std::ranges::any_of(at.children, [](const Cursor* each) {
        return each->slot == Slot::Argument && each->activity.varied;
      })) {
    facts.insert("varied-argument");
  }
  if (at.is<Call>() && std::ranges::any_of(at.children, [](const Cursor* each) {
        return isDirectWithOtherTangent(*each);
      })) {
    facts.insert("direct-argument-with-other-tangent");
  }
}

}  // namespace

Topic resultsTopic() {
  return {{
              {"use-all-results",
               "Keep all results of the call in one 'var' tuple",
               {"call|apply", "!written"},
               useAllResults},
              {"return-through-inout",
               "Have a throwing function hand the result back through an 'inout' parameter",
               {"call", "parent:try", "!type:void"},
               returnThroughInout},
              {"pass-inout",
               "Pass structs, classes, arrays and optionals as 'inout'",
               {"call", "direct-argument-with-other-tangent"},
               passInout},
          },
          addResultFacts};
}

}  // namespace wrtcheck::generators::rewrites
