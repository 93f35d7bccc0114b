// Rewrites that put a function or a closure around something.
#include "generators/program/rewrites/helpers.h"

#include <algorithm>

#include "generators/program/rewrites/bindings.h"
#include "generators/program/rewrites/topics.h"
#include "model/program/validity.h"

namespace wrtcheck::generators::rewrites {
namespace {

// Gives a function its own copy of each generic parameter that it mentions. Returns the arguments
// for them.
std::vector<Type> makeGeneric(Editor& editor, const Cursor& at, Function& function) {
  std::vector<Generic> mentioned;
  std::vector<Type> own;
  std::vector<Type> arguments;
  for (const Generic& generic : at.context().generics) {
    bool mentions = false;
    walkTypes(function, [&](const Type& type) {
      mentions |= contains(type, [&](const Type& part) { return part.is(generic.id); });
    });
    if (!mentions) continue;
    mentioned.push_back(generic);
    arguments.push_back(variableType(generic.id));
    Generic& copy = function.generics.emplace_back(generic);
    copy.id = editor.fresh<GenericId>();
    copy.origin = Generic::Origin::Own;
    own.push_back(variableType(copy.id));
  }
  walkTypes(function, [&](Type& type) { type = substitute(editor.program, type, mentioned, own); });
  return arguments;
}

bool isConstant(const Expression& value) {
  bool reads = false;
  walk(value, [&](const Expression& part) { reads |= part.is<VariableRef>(); });
  return !reads;
}

// Their bodies are apart from the expression, and would still use the variables that are here.
bool namesNestedFunction(const Cursor& at) {
  bool found = false;
  walkPlaces(at, [&](const Cursor& each) {
    found |= each.callee != nullptr && isNested(each.callee->get<Function>());
  });
  return found;
}

void passThroughIdentity(Editor& editor, const Cursor& at) {
  require(isValue(at), "it is a value");
  at.get<Expression>() = throughIdentity(editor, at, at.get<Expression>());
}

void passOperandsThroughIdentity(Editor& editor, const Cursor& at) {
  for (const Cursor* operand : at.operands()) {
    if (!isValue(*operand)) {
      if (!operand->written) passOperandsThroughIdentity(editor, *operand);
    } else if (at.context().carries(operand->get<Expression>().type)) {
      passThroughIdentity(editor, *operand);
    }
  }
}

void moveToFunction(Editor& editor, const Cursor& at) {
  require(isValue(at) && !namesNestedFunction(at), "it can stand elsewhere");
  auto& node = at.get<Expression>();
  const std::vector<Declared*> variables = freeVariables(at);
  std::vector<Argument> arguments;
  arguments.reserve(variables.size());
  for (const Declared* each : variables) {
    const bool changes = std::ranges::any_of(
        each->uses, [&](const Cursor* use) { return use->written && at.holds(*use); });
    arguments.push_back({refTo(each->variable), changes ? Passing::Inout : Passing::Value});
  }
  node = callHelper(editor, at, arguments, node.type, [&](const auto& parameters) {
    Expression moved = node;
    for (std::size_t i = 0; i < variables.size(); ++i) {
      replaceVariable(moved, variables[i]->variable.id, parameters[i]);
    }
    return returning(moved);
  });
}

// Whether it is the `value` of what makeVaried() has made.
bool isMadeVaried(const Cursor& at) {
  if (!at.parent->is<Call>() || at.position != 0) return false;
  const auto& callee = at.parent->callee->get<Function>();
  const auto* only = callee.body.size() == 1 ? callee.body[0].as<Return>() : nullptr;
  return callee.parameters.size() > 1 && callee.role == Role::Free && only != nullptr &&
         only->value && only->value->is(callee.parameters[0].id);
}

// The value itself, or an element of a tuple, which varies if the tuple does.
std::optional<Expression> differentiablePart(const Context& context, const Expression& value) {
  if (context.conforms(value.type)) return value;
  if (!value.type.is(TypeKind::Tuple)) return std::nullopt;
  for (std::size_t i = 0; i < value.type.parts().size(); ++i) {
    if (auto part = differentiablePart(context, {value.type.parts()[i], Element{value, i}}))
      return part;
  }
  return std::nullopt;
}

// `first(value, varied)` has the value, and the compiler has to assume that it varies.
void makeVaried(Editor& editor, const Cursor& at) {
  require(isValue(at), "it is a value");
  require(!isMadeVaried(at) || at.parent->callee->uses.size() > 1, "it is done once");
  auto& node = at.get<Expression>();
  std::vector<Declared*> candidates = variablesInScope(at);
  std::erase_if(candidates, [&](const Declared* each) {
    return each->place->function != at.function ||
           !differentiablePart(at.context(), refTo(each->variable));
  });
  std::stable_partition(candidates.begin(), candidates.end(),
                        [](const Declared* each) { return isScalar(each->variable.type); });
  std::vector<Declared*> chosen;
  std::vector<Argument> arguments{{node}};
  for (std::size_t way = 0; way < at.activities.size(); ++way) {
    const auto varies = [&](const Declared* each) { return each->activities[way].varied; };
    if (at.activities[way].varied || std::ranges::any_of(chosen, varies)) continue;
    const auto found = std::ranges::find_if(candidates, varies);
    if (found == candidates.end()) continue;
    chosen.push_back(*found);
    arguments.push_back(
        {differentiablePart(at.context(), refTo((*found)->variable)).value_or(node)});
  }
  require(!chosen.empty(), "something varies here");
  node = callHelper(editor, at, arguments, node.type,
                    [](const auto& parameters) { return returning(parameters[0]); });
}

bool isConstantArgument(const Cursor& argument) {
  const Cursor& call = *argument.parent;
  const std::size_t i = argument.position;
  bool wrt = call.context().conforms(argument.get<Expression>().type);
  if (call.is<Call>()) wrt = call.callee->get<Function>().parameters[i].wrt;
  if (const auto* applied = call.as<Apply>()) {
    wrt = i > 0 && !applied->callee->type.parameters()[i - 1].is(TypeKind::Excluded);
  }
  for (std::size_t way = 0; wrt && way < call.activities.size(); ++way) {
    if (call.activities[way].varied && !argument.activities[way].varied) return true;
  }
  return false;
}

void makeArgumentsVaried(Editor& editor, const Cursor& at) {
  for (const Cursor* operand : at.operands()) {
    if (!isConstantArgument(*operand)) continue;
    auto& node = operand->get<Expression>();
    if (node.is<Omitted>()) {
      node = at.callee->get<Function>().parameters[operand->position].fallback.value_or(node);
    }
    const bool isList = node.is<ArrayLiteral>() && !isValue(*operand) && !operand->children.empty();
    makeVaried(editor, isList ? *operand->children[0] : *operand);
  }
}

// { f($0) }
void wrapInClosure(Editor& editor, const Cursor& at) {
  auto& node = at.get<Expression>();
  const Reference named = at.get<Reference>();
  const auto& declared = at.callee->get<Function>();
  Function closure{.id = editor.fresh<FunctionId>(), .role = Role::Closure};
  closure.result = node.type.result();
  Call call{named.function, {}, named.typeArguments};
  if (named.receiver) {
    // The closure would work it out at each call, and see later changes.
    const Cursor& receiver = *at.children[0];
    const bool fixed = freeVariables(receiver).empty() ||
                       (receiver.variable != nullptr &&
                        std::ranges::none_of(receiver.variable->uses, &Cursor::written));
    call.arguments.push_back(fixed ? **named.receiver : refTo(bindBefore(editor, receiver)));
  }
  for (const Type& type : node.type.parameters()) {
    const Parameter& parameter = closure.parameters.emplace_back(Parameter{
        editor.fresh<VariableId>(), bare(type),
        type.is(TypeKind::Inout) ? Passing::Inout : Passing::Value, !type.is(TypeKind::Excluded)});
    const Type& wanted = declared.parameters[call.arguments.size()].type;
    const bool widens = wanted == optionalOf(parameter.type);
    call.arguments.push_back(widens ? unaryOf(UnaryOp::Inject, wanted, refTo(parameter))
                                    : refTo(parameter));
  }
  const Expression result{closure.result, call};
  const bool changes =
      std::ranges::count(closure.parameters, Passing::Inout, &Parameter::passing) > 0;
  if (changes && !isVoid(result.type)) {
    const Variable variable = editor.freshVariable(result.type);
    closure.body = {letOf(variable, result), Return{refTo(variable)}};
  } else {
    closure.body = returning(result);
  }
  node = {node.type, Closure{closure.id}};
  editor.add(std::move(closure));
}

// What a local function has captured becomes its first parameters.
void passCaptures(Editor& editor, const Cursor& at) {
  const Cursor& local = at.is<Function>()        ? at
                        : at.is<LocalFunction>() ? *at.children[0]
                                                 : *at.callee;
  auto& function = local.get<Function>();
  std::vector<Parameter> added;
  std::vector<Expression> arguments;
  for (const Declared* each : local.captures) {
    const Type& type = each->variable.type;
    added.push_back(
        {editor.fresh<VariableId>(), type, Passing::Value, at.context().conforms(type)});
    arguments.push_back(refTo(each->variable));
    for (const Cursor* use : each->uses) {
      if (local.holds(*use)) use->get<Expression>() = refTo(added.back());
    }
  }
  // The last first, since one call may be an argument of another.
  for (auto use = local.uses.rbegin(); use != local.uses.rend(); ++use) {
    std::vector<Expression>& given = (*use)->get<Call>().arguments;
    given.insert(given.begin(), arguments.begin(), arguments.end());
  }
  function.parameters.insert(function.parameters.begin(), added.begin(), added.end());
}

}  // namespace

void forwardCall(Editor& editor, const Cursor& at) {
  require(!at.operands().empty() && (at.is<Call>() || at.is<Apply>() ? !at.written : isValue(at)),
          "it is an operation");
  require(at.callee == nullptr || !isNested(at.callee->get<Function>()), "it can stand elsewhere");
  auto& node = at.get<Expression>();
  std::vector<Argument> arguments;
  std::vector<Expression*> passed;
  const std::function<void(const Cursor&)> pass = [&](const Cursor& whole) {
    for (const Cursor* operand : whole.operands()) {
      if (!operand->written && !isValue(*operand)) {
        pass(*operand);
        continue;
      }
      passed.push_back(operand->as<Expression>());
      arguments.push_back({*passed.back(), operand->written ? Passing::Inout : Passing::Value});
    }
  };
  pass(at);
  const auto effect = at.is<Call>() ? at.callee->get<Function>().effect : Function::Effect::None;
  const auto body = [&](const std::vector<Expression>& parameters) {
    for (std::size_t i = 0; i < passed.size(); ++i) *passed[i] = parameters[i];
    return returning(effect == Function::Effect::None ? node
                                                      : unaryOf(UnaryOp::Try, node.type, node));
  };
  node = callHelper(editor, at, arguments, node.type, body, effect);
}

Block returning(Expression value) {
  if (isVoid(value.type)) return {Evaluate{std::move(value)}};
  return {Return{std::move(value)}};
}

Expression callHelper(Editor& editor, const Cursor& at, const std::vector<Argument>& arguments,
                      const Type& result, const HelperBody& body, Function::Effect effect) {
  Function helper{.id = editor.fresh<FunctionId>(), .result = result, .effect = effect};
  helper.placement = at.isInClient() ? Placement::Client : Placement::Default;
  Call call{helper.id, {}};
  std::vector<Expression> parameters;
  bool changes = false;
  for (const auto& [value, passing] : arguments) {
    const bool wrt = at.context().conforms(value.type) && !isConstant(value);
    helper.parameters.push_back({editor.fresh<VariableId>(), value.type, passing, wrt});
    parameters.push_back(refTo(helper.parameters.back()));
    call.arguments.push_back(value);
    changes |= passing == Passing::Inout;
  }
  helper.body = body(parameters);
  // Only a whole statement passes anything as `inout`.
  if (auto* last = helper.body.back().as<Return>(); changes && last != nullptr && last->value) {
    const Variable variable = editor.freshVariable(result);
    helper.body.back() = letOf(variable, *last->value);
    helper.body.emplace_back(Return{refTo(variable)});
  }
  call.typeArguments = makeGeneric(editor, at, helper);
  const bool hasWhereClause =
      std::ranges::count(helper.generics, Generic::Bound::Attribute, &Generic::bound) > 0;
  helper.attribute = (hasWhereClause || at.isInlinable()) &&
                     canBeDifferentiable({editor.program, helper.generics}, helper);
  Expression made{result, std::move(call)};
  editor.add(std::move(helper));
  return made;
}

Expression throughIdentity(Editor& editor, const Cursor& at, const Expression& value) {
  return callHelper(editor, at, {{value}}, value.type,
                    [](const auto& parameters) { return returning(parameters[0]); });
}

Topic helpersTopic() {
  return {{
      {"pass-through-identity",
       "Pass the value through a function that returns its argument",
       {"expression"},
       passThroughIdentity},
      {"pass-operands-through-identity",
       "Pass each differentiable operand through a function that returns its argument",
       {"expression|statement"},
       passOperandsThroughIdentity},
      {"move-to-function",
       "Move the expression into a function of its own",
       {"expression", "!variable", "!literal"},
       moveToFunction},
      {"forward-call",
       "Make the call or the operation in a function that takes its operands",
       {"expression", "!ternary", "!and", "!nil-coalescing", "!try", "!copy"},
       forwardCall},
      {"make-varied",
       "Pass the constant through a function that also takes a value that varies",
       {"expression", "constant", "type:differentiable"},
       makeVaried},
      {"make-arguments-varied",
       "Pass each constant argument through a function that also takes a value that varies",
       {"expression", "operand:constant"},
       makeArgumentsVaried},
      {"wrap-in-closure", "Write a closure that calls the function", {"reference"}, wrapInClosure},
      {"pass-captures",
       "Pass what the local function captures as arguments",
       {"local-function|local-declaration|callee:local-function"},
       passCaptures},
  }};
}

}  // namespace wrtcheck::generators::rewrites
