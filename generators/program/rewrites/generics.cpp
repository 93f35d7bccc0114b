// Rewrites of which generic parameters a function has and uses.
#include <algorithm>

#include "generators/program/rewrites/helpers.h"
#include "generators/program/rewrites/topics.h"

namespace wrtcheck::generators::rewrites {
namespace {

// f<T, U: Differentiable>(_ unused: U, ...), which is called with a Float.
void addGenericParameter(Editor& editor, const Cursor& at) {
  const auto& declared = at.get<Function>();
  const std::ptrdiff_t position = hasSelf(declared) ? 1 : 0;
  const Generic generic{editor.fresh<GenericId>()};
  const Parameter unused{editor.fresh<VariableId>(), variableType(generic.id)};
  const std::set<FunctionId> family = familyOf(editor.program, declared.id);
  walkProgram(editor.program, [&](Expression& each) {
    const std::optional<FunctionId> named = functionNamedBy(each);
    if (!named || !family.contains(*named)) return;
    auto* call = each.as<Call>();
    if (call == nullptr) throw Invalid("it is no value");
    call->arguments.insert(call->arguments.begin() + position, literalOf(TypeKind::Float, 2));
    call->typeArguments.emplace_back(TypeKind::Float);
  });
  for (const FunctionId id : family) {
    Function& function = functionIn(editor.program, id);
    function.generics.push_back(generic);
    function.parameters.insert(function.parameters.begin() + position, unused);
    // These have a fixed number of parameters.
    if (function.role == Role::Operator) function.role = Role::Free;
    if (function.role == Role::Property) function.role = Role::Subscript;
  }
}

// let unused: T? = nil
void mentionGeneric(Editor& editor, const Cursor& at) {
  const auto generic = std::ranges::find_if(
      *at.generics, [](const Generic& each) { return each.bound != Generic::Bound::Attribute; });
  require(generic != at.generics->end(), "one means the same in the body and in a derivative");
  const Variable unused = editor.freshVariable(optionalOf(variableType(generic->id)));
  Block& body = at.get<Function>().body;
  body.insert(body.begin(), letOf(unused, {unused.type, Nil{}}));
}

// A function that is declared as the callee is, but is neither dispatched nor inlinable. A `try!`
// moves into it.
void forwardBesideCallee(Editor& editor, const Cursor& at) {
  auto& call = at.get<Call>();
  Function forwarder = at.callee->get<Function>();
  require(!isNested(forwarder) && !call.viaSuper, "another function can make the call");
  Call inner{forwarder.id, {}};
  for (Parameter& each : forwarder.parameters) {
    each.id = editor.fresh<VariableId>();
    inner.arguments.push_back(refTo(each));
  }
  for (const Generic& each : forwarder.generics) {
    inner.typeArguments.push_back(variableType(each.id));
  }
  Expression value{forwarder.result, inner};
  const bool forced = at.parent->is(UnaryOp::ForcedTry);
  if (forwarder.effect != Function::Effect::None) {
    value = unaryOf(forced ? UnaryOp::ForcedTry : UnaryOp::Try, value.type, value);
  }
  if (isVoid(value.type)) {
    forwarder.body = returning(value);
  } else {
    const Variable result = editor.freshVariable(value.type);
    forwarder.body = {letOf(result, value), Return{refTo(result)}};
  }
  call.function = forwarder.id = editor.fresh<FunctionId>();
  if (forced) {
    forwarder.effect = Function::Effect::None;
    at.parent->get<Expression>() = at.get<Expression>();
  }
  if (isMember(forwarder.role)) forwarder.placement = Placement::Extension;
  forwarder.inlining = Function::Inlining::Default;
  forwarder.registration = Function::Registration::None;
  forwarder.implements.reset();
  forwarder.yields = forwarder.retroactive = false;
  editor.add(std::move(forwarder));
}

bool hasGenericType(const Cursor& at) {
  const auto* node = at.as<Expression>();
  return node != nullptr &&
         (!isConcrete(node->type) || !std::ranges::all_of(typeArgumentsOf(*node), isConcrete));
}

void addGenericFacts(const Cursor& at, Facts& facts) {
  const Cursor* named = at.is<Function>() ? &at : at.is<Reference>() ? at.callee : nullptr;
  if (named == nullptr || named->generics->empty()) return;
  const std::string prefix = named == &at ? "" : "callee:";
  const auto& function = named->get<Function>();
  const auto isSameType = [](const Generic& each) { return each.pin == Generic::Pin::SameType; };
  if (!isNested(function) && std::ranges::all_of(function.generics, isSameType)) {
    facts.insert(prefix + "all-same-type");
  }
  bool mentions = !isConcrete(function.result);
  bool handles = false;
  walkPlaces(*named, [&](const Cursor& each) {
    const auto* parameter = each.as<Parameter>();
    const bool takes = parameter != nullptr && !isConcrete(parameter->type);
    mentions |= hasGenericType(each) || takes;
    handles |= hasGenericType(each) && !(each.is<VariableRef>() && each.parent->is<Return>());
    // SILGen copies or destroys these on its own.
    handles |= takes && (parameter->type.is(TypeKind::Tuple) || !isPlain(parameter->passing));
  });
  if (mentions) facts.insert(prefix + "mentions-generic");
  // It does more with a generic value than to return it.
  if (handles) facts.insert(prefix + "handles-generic");
}

}  // namespace

Topic genericsTopic() {
  return {{
              {"add-generic-parameter",
               "Give the function one more generic parameter",
               {"function", "generic", "!setter", "!modify"},
               addGenericParameter},
              {"mention-generic",
               "Mention a generic parameter in the local function",
               {"local-function", "in:generic", "!mentions-generic"},
               mentionGeneric},
              {"forward-beside-callee",
               "Make the call in a function that is declared beside the callee, with its signature",
               {"call", "callee:generic", "!written"},
               forwardBesideCallee},
          },
          addGenericFacts};
}

}  // namespace wrtcheck::generators::rewrites
