// Rewrites that move code into another function.
#include <algorithm>
#include <utility>

#include "generators/program/rewrites/bindings.h"
#include "generators/program/rewrites/helpers.h"
#include "generators/program/rewrites/topics.h"
#include "model/program/validity.h"

namespace wrtcheck::generators::rewrites {
namespace {

using Registration = Function::Registration;

// A free function with the body of the one at `at`. It takes `self` and what was captured as
// parameters, and keeps the names that the body uses.
Function asFreeFunction(Editor& editor, const Cursor& at) {
  const auto& original = at.get<Function>();
  require(!original.yields && original.role != Role::Modify &&
              (!original.body.empty() || original.placement != Placement::Requirement),
          "it has a body that can stand elsewhere");
  Function copy{.id = editor.fresh<FunctionId>(),
                .parameters = original.parameters,
                .result = original.result,
                .effect = original.effect,
                .placement = at.isInClient() ? Placement::Client : Placement::Default,
                .body = original.body};
  for (Parameter& each : copy.parameters) {
    each.fallback.reset();
    if (each.passing != Passing::Inout) each.passing = Passing::Value;
  }
  for (const Declared* each : at.captures) {
    const auto& [id, type] = each->variable;
    copy.parameters.push_back({id, type, Passing::Value, at.context().conforms(type)});
  }
  bool hasWhereClause = false;
  for (Generic generic : *at.generics) {
    const auto mentions = [&](const Parameter& each) {
      return contains(each.type, [&](const Type& part) { return part.is(generic.id); });
    };
    if (std::ranges::none_of(copy.parameters, mentions)) continue;
    generic.origin = Generic::Origin::Own;
    hasWhereClause |= generic.bound == Generic::Bound::Attribute;
    copy.generics.push_back(generic);
  }
  copy.attribute = (hasWhereClause || at.isInlinable()) &&
                   canBeDifferentiable({editor.program, copy.generics}, copy);
  return copy;
}

// The function at `at` calls `callee` with its own values, and returns `finish` of the result.
void forwardTo(Editor& editor, const Cursor& at, Function callee,
               const std::function<Expression(const Expression&)>& finish = {}) {
  Call call{callee.id, {}};
  for (const Generic& each : callee.generics) call.typeArguments.push_back(variableType(each.id));
  for (const Parameter& each : callee.parameters) {
    // No caller gives such a parameter a value that varies.
    const bool constant = callee.registration == Registration::Opaque && !each.wrt &&
                          each.passing != Passing::Inout && at.context().carries(each.type);
    call.arguments.push_back(constant ? unaryOf(UnaryOp::WithoutDerivative, each.type, refTo(each))
                                      : refTo(each));
  }
  Expression value{callee.result, std::move(call)};
  if (callee.effect != Function::Effect::None) value = unaryOf(UnaryOp::Try, value.type, value);
  const bool changes =
      std::ranges::count(callee.parameters, Passing::Inout, &Parameter::passing) > 0;
  Block& body = at.get<Function>().body;
  if (isVoid(value.type) || (!changes && !finish)) {
    body = returning(value);
  } else {
    const Variable result = editor.freshVariable(value.type);
    body = {letOf(result, value), Return{finish ? finish(refTo(result)) : refTo(result)}};
  }
  editor.add(std::move(callee));
}

// A registered derivative goes with the body. Other code ceases to be inlinable.
void forwardToFunction(Editor& editor, const Cursor& place) {
  if (place.outermost == nullptr) throw Invalid("it is not in the probe");
  const Cursor& at = *place.outermost;
  auto& original = at.get<Function>();
  Function callee = asFreeFunction(editor, at);
  if (original.registration != Registration::None) {
    callee.registration = std::exchange(original.registration, Registration::None);
    callee.inlining = original.inlining;
    original.retroactive = false;
    original.attribute |=
        isExported(editor.program) || editor.program.settings.layout != Settings::Layout::OneFile;
  }
  forwardTo(editor, at, std::move(callee));
}

// Structs that hold one class instance each.
class Boxes {
 public:
  explicit Boxes(Editor& editor) : editor_(editor) {}

  // For a class, or for each class in a tuple.
  Type typeFor(const Type& type) {
    if (isClass(editor_.program, type)) return nominalType(boxFor(type).id);
    if (!type.is(TypeKind::Tuple)) return type;
    std::vector<Type> parts;
    for (const Type& part : type.parts()) parts.push_back(typeFor(part));
    return tupleOf(std::move(parts));
  }

  Expression pack(const Expression& value) {
    const Type boxed = typeFor(value.type);
    if (boxed == value.type) return value;
    if (!boxed.is(TypeKind::Tuple)) return {boxed, Construct{boxed.nominal(), {value}}};
    std::vector<Expression> elements = elementsOf(value);
    for (Expression& each : elements) each = pack(each);
    return tupleLiteralOf(std::move(elements));
  }

  Expression unpack(const Expression& value, const Type& type) {
    if (value.type == type) return value;
    if (!type.is(TypeKind::Tuple)) return {type, Member{value, boxFor(type).fields[0].id}};
    std::vector<Expression> elements = elementsOf(value);
    for (std::size_t i = 0; i < elements.size(); ++i) {
      elements[i] = unpack(elements[i], type.parts()[i]);
    }
    return tupleLiteralOf(std::move(elements));
  }

  // This ends the life of the cursors at nominal types.
  void declare() && {
    require(!boxes_.empty(), "there is an instance");
    std::vector<Nominal>& nominals = editor_.program.nominals;
    nominals.insert(nominals.end(), boxes_.begin(), boxes_.end());
  }

 private:
  static std::vector<Expression> elementsOf(const Expression& tuple) {
    if (tuple.is<TupleLiteral>()) return tuple.get<TupleLiteral>().elements;
    require(tuple.is<VariableRef>() || tuple.is<Element>(), "it can be read several times");
    std::vector<Expression> elements;
    for (const Type& part : tuple.type.parts()) {
      elements.emplace_back(part, Element{tuple, elements.size()});
    }
    return elements;
  }

  const Nominal& boxFor(const Type& type) {
    require(isConcrete(type), "a plain struct can hold it");
    const auto found =
        std::ranges::find(boxes_, type, [](const Nominal& each) { return each.fields[0].type; });
    if (found != boxes_.end()) return *found;
    return boxes_.emplace_back(
        Nominal{.id = editor_.fresh<NominalId>(),
                .fields = {{editor_.fresh<FieldId>(), type}},
                .frozen = editor_.program.settings.evolution && isExported(editor_.program)});
  }

  Editor& editor_;
  std::vector<Nominal> boxes_;
};

// (c ? Box(a) : Box(b)).value
void boxBranches(Editor& editor, const Cursor& at) {
  Boxes boxes(editor);
  auto& node = at.get<Expression>();
  const Ternary choice = at.get<Ternary>();
  const Ternary boxed{choice.condition, boxes.pack(*choice.whenTrue),
                      boxes.pack(*choice.whenFalse)};
  node = boxes.unpack({boxes.typeFor(node.type), boxed}, node.type);
  std::move(boxes).declare();
}

void boxResult(Editor& editor, const Cursor& at) {
  Boxes boxes(editor);
  Function callee = asFreeFunction(editor, *at.function);
  const Type result = std::exchange(callee.result, boxes.typeFor(callee.result));
  walkStatements(callee.body, [&](Statement& each) {
    auto* exit = each.as<Return>();
    if (exit != nullptr && exit->value) exit->value = boxes.pack(*exit->value);
  });
  forwardTo(editor, *at.function, std::move(callee),
            [&](const Expression& boxed) { return boxes.unpack(boxed, result); });
  std::move(boxes).declare();
}

// A call of a new function that makes the update.
Expression forwardUpdate(Editor& editor, const Cursor& at) {
  Update update = at.get<Update>();
  require(update.op != UpdateOp::Swap, "it has one target");
  const Cursor& target = *at.children[0];
  const std::vector<Declared*> variables = freeVariables(target);
  std::vector<Argument> arguments;
  for (const Declared* each : variables) {
    const auto* parameter = each->place->as<Parameter>();
    const bool changeable = parameter != nullptr ? parameter->passing == Passing::Inout
                                                 : each->place->is(Binding::Keyword::Var);
    arguments.push_back({refTo(each->variable),
                         changeable && each == target.root() ? Passing::Inout : Passing::Value});
  }
  arguments.push_back({update.value});
  return callHelper(editor, at, arguments, {}, [&](const std::vector<Expression>& parameters) {
    for (std::size_t i = 0; i < variables.size(); ++i) {
      replaceVariable(update.target, variables[i]->variable.id, parameters[i]);
    }
    update.value = parameters.back();
    return Block{update};
  });
}

void moveToLibrary(Editor& editor, const Cursor& at) {
  const Cursor* whole = &at;
  while (whole->written) whole = whole->parent;
  Call* call = nullptr;
  if (at.written) {
    whole->get<Statement>() = Evaluate{forwardUpdate(editor, *whole)};
    call = &whole->get<Evaluate>().value.get<Call>();
  } else {
    const auto* member = at.as<Member>();
    const bool constant = at.is(MemberAccess::Direct) &&
                          fieldOf(editor.program, member->base->type, member->field).noDerivative;
    forwardCall(editor, at);
    call = &at.get<Call>();
    Expression& first = call->arguments.front();
    if (constant) first = unaryOf(UnaryOp::WithoutDerivative, first.type, first);
  }
  Function& helper = editor.added(call->function);
  helper.placement = Placement::Default;
  helper.attribute = canBeDifferentiable({editor.program, helper.generics}, helper);
}

}  // namespace

Topic bodiesTopic() {
  return {{
      {"forward-to-function",
       "Move the body, and a derivative that is registered for it, to a free function",
       {"function", "!closure"},
       forwardToFunction},
      {"box-branches",
       "Keep the instance in a struct until the branches have joined",
       {"ternary", "type:class"},
       boxBranches},
      {"box-result",
       "Return the instance in a struct, from a function of its own",
       {"return", "type:class|type:tuple", "type:class|type-has:class"},
       boxResult},
      {"move-to-library",
       "Make the access or the call in a function beside the type that is not inlinable",
       {"member|optional-chain|call|reference", "in:client|in:inlinable"},
       moveToLibrary},
  }};
}

}  // namespace wrtcheck::generators::rewrites
