#include <algorithm>

#include "harness/package/lift/lifter.h"
#include "model/program/validity.h"
#include "model/program/walk.h"

namespace wrtcheck::lift {
namespace {

bool takesSelf(const Routine& routine) {
  return !routine.owner.empty() && !routine.attributes.isStatic &&
         routine.kind != Routine::Kind::Initializer;
}

// `position` is that among the inputs, and past them for `self`.
bool isListedAsWrt(const Routine& routine, std::size_t position) {
  const std::vector<std::string>& wrt = routine.attributes.wrt;
  const std::string name =
      position < routine.inputs.size() ? routine.inputs[position].name : "self";
  return wrt.empty() ||
         std::ranges::count(wrt, name) + std::ranges::count(wrt, std::to_string(position)) > 0;
}

Passing passingOf(const Routine& routine, const source::Input& input, const Shape& shape) {
  if (input.variadic) return Passing::Variadic;
  if (!input.type || isFunction(shape.type)) return Passing::Value;
  // The tree would write a `copy` that the user has not.
  const bool copied = std::ranges::count(routine.body.copied, input.name) > 0;
  if (!needsCopy(input.type->passing) || copied) return input.type->passing;
  return input.type->passing == Passing::Consuming ? Passing::Owned : Passing::Value;
}

}  // namespace

Lifter::Frame Lifter::frameFor(const Target& target) {
  Frame frame{.types = target.types};
  if (target.routine != nullptr)
    frame = {target.routine->owner, target.routine->file, target.types};
  if (target.host && target.host->declaration != nullptr)
    frame.owner = target.host->declaration->name;
  return frame;
}

Shape Lifter::inputShape(const Target& target, std::size_t position) {
  const Changed inside(frame_, frameFor(target));
  const source::Input& input = target.routine->inputs[position];
  if (input.type) {
    const Shape shape = resolveOrUnknown(*input.type);
    return input.variadic ? arrayShape(shape) : shape;
  }
  for (const StoredField& field : fieldsOf(target.host.value_or(Shape{}))) {
    if (field.declared != nullptr && field.declared->name == input.name) return field.shape;
  }
  throw CannotLift("the parameter '" + input.name + "', which has no type");
}

Shape Lifter::resultShape(const Target& target) {
  const Changed inside(frame_, frameFor(target));
  if (target.routine->kind == Routine::Kind::Initializer && target.host) return *target.host;
  return target.routine->result ? resolve(*target.routine->result) : Shape{};
}

// A call without arguments. The function stays generic if all that it asks of its generic
// parameters is that they are Differentiable; the tree has no other constraints.
Call Lifter::instantiate(const Target& target) {
  if (const auto local = frame_.locals.find(target.routine); local != frame_.locals.end())
    return {local->second, {}};
  Target general = target;
  std::vector<Generic> generics;
  std::vector<Type> arguments;
  try {
    for (const source::GenericName& written : target.routine->generics) {
      const Shape& actual = target.types.at(written.name);
      if (written.bounds != std::vector<std::string>{"Differentiable"} || written.sameAs) continue;
      Generic generic{generics_.emplace(&written, ids_.next<GenericId>()).first->second};
      if (written.tangent && written.tangent->name == written.name) {
        generic.pin = Generic::Pin::OwnTangent;
      } else if (written.tangent) {
        const Changed inside(frame_, frameFor(target));
        generic.pin = Generic::Pin::Tangent;
        generic.pinned = resolve(*written.tangent).type;
        if (generic.pinned != actual.type && isConcrete(actual.type)) continue;
      }
      if (generic.pin == Generic::Pin::OwnTangent && actual.type.is(TypeKind::Nominal)) continue;
      generics.push_back(generic);
      arguments.push_back(actual.type);
      general.types[written.name] = {variableType(generic.id)};
    }
    if (!generics.empty()) return {declare(general, generics), {}, arguments};
  } catch (const CannotLift&) {
    return {declare(target, {}), {}};
  }
  return {declare(target, {}), {}};
}

void Lifter::chooseRole(Function& function, const Target& target) {
  const Routine& routine = *target.routine;
  if (!target.host || !Context{program_, function.generics}.conforms(target.host->type)) return;
  const bool ofClass = isClass(program_, target.host->type);
  if (routine.kind == Routine::Kind::Initializer) {
    if (ofClass || routine.inputs.empty()) return;
    function.role = Role::Initializer;
  } else if (routine.attributes.isStatic) {
    function.role = Role::Static;
  } else {
    function.role = routine.kind == Routine::Kind::Property                       ? Role::Property
                    : routine.kind == Routine::Kind::Subscript                    ? Role::Subscript
                    : routine.name == "callAsFunction" && !routine.inputs.empty() ? Role::Callable
                                                                                  : Role::Method;
  }
  function.host = target.host->type;
  // Without the attribute it can only be differentiated if it is called directly.
  if (ofClass && !routine.attributes.differentiable) function.placement = Placement::Extension;
}

// Declares them in the current frame. With one shape more than there are inputs, the first is
// `self`.
void Lifter::addParameters(Function& function, const Routine& routine, const Shapes& shapes,
                           const Function* getter) {
  const std::size_t selves = shapes.size() - routine.inputs.size();
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const Shape& shape = shapes[i];
    const bool isSelf = i < selves;
    const bool shared = getter != nullptr && i < getter->parameters.size();
    const Parameter parameter{
        shared ? getter->parameters[i].id : ids_.next<VariableId>(), shape.type,
        !isSelf                         ? passingOf(routine, routine.inputs[i - selves], shape)
        : routine.attributes.isMutating ? Passing::Inout
                                        : Passing::Value,
        isDifferentiable(shape) &&
            isListedAsWrt(routine, isSelf ? routine.inputs.size() : i - selves)};
    function.parameters.push_back(parameter);
    const Expression read = needsCopy(parameter.passing)
                                ? unaryOf(UnaryOp::Copy, shape.type, refTo(parameter))
                                : refTo(parameter);
    frame_.names[isSelf ? "self" : routine.inputs[i - selves].name] = {read, shape};
  }
}

FunctionId Lifter::declare(const Target& target, std::vector<Generic> generics,
                           const Function* getter) {
  const auto same = [](const auto& left, const auto& right) {
    return left.first == right.first && left.second.type == right.second.type;
  };
  for (const auto& [known, id] : instances_) {
    if (known.routine == target.routine && std::ranges::equal(known.types, target.types, same))
      return id;
  }
  for (const auto& [name, shape] : target.types) {
    const Type& type = shape.type;
    if (!isConcrete(type) &&
        std::ranges::none_of(generics, [&](const Generic& own) { return type.is(own.id); })) {
      throw CannotLift("generic code that calls generic code with other constraints");
    }
  }
  const Routine& routine = *target.routine;
  const auto id = ids_.next<FunctionId>();
  Function& function = functions_[id] = {.id = id, .generics = std::move(generics)};
  chooseRole(function, target);
  if (getter != nullptr) {
    if (!isGetter(*getter)) throw CannotLift("the setter of '" + routine.name + "'");
    function.role = Role::Setter;
    function.implements = getter->id;
    function.placement = getter->placement;
  }
  Shapes shapes;
  if (takesSelf(routine) && target.host) shapes.push_back(*target.host);
  for (std::size_t i = 0; i < routine.inputs.size(); ++i) shapes.push_back(inputShape(target, i));
  const Shape result = resultShape(target);
  function.result = result.type;
  if (routine.throws) function.effect = Function::Effect::Throws;
  if (routine.attributes.neverInline && !isGetter(function) && getter == nullptr)
    function.inlining = Function::Inlining::Never;
  const Changed inside(frame_, frameFor(target));
  frame_.result = result;
  addParameters(function, routine, shapes, getter);
  function.attribute = routine.attributes.differentiable &&
                       canBeDifferentiable({program_, function.generics}, function);
  instances_.emplace_back(target, id);
  std::vector<Value> inputs;
  for (std::size_t i = 0; i < shapes.size(); ++i)
    inputs.push_back({refTo(function.parameters[i]), shapes[i]});
  const Routine* derivative = derivativeOf(routine, getter != nullptr);
  if (derivative != nullptr && registerDerivative(function, *derivative, inputs)) return id;
  try {
    define(function, routine);
  } catch (const CannotLift& cause) {
    // The bug may well be outside this callee. A generic one is tried again with its types known.
    if (&routine != root_ && function.generics.empty() && !routine.body.isAbsent) {
      summarize(function, inputs);
      return id;
    }
    std::erase_if(instances_, [&](const auto& each) { return each.second == id; });
    const std::string text = cause.what();
    throw CannotLift(
        text.find(" (in '") != std::string::npos ? text : text + " (in '" + routine.name + "')");
  }
  return id;
}

// Translates the body, in the frame that has the parameters.
void Lifter::define(Function& function, const Routine& routine) {
  if (routine.body.isAbsent) throw CannotLift("a requirement");
  if (!routine.body.error.empty())
    throw CannotLift("code that was not understood: " + routine.body.error);
  const Changed inside(block_, &function.body);
  frame_.initializes = routine.kind == Routine::Kind::Initializer;
  if (frame_.initializes) {
    for (const StoredField& field : Fields(fieldsOf(frame_.types.at("Self")))) {
      if (field.declared != nullptr)
        frame_.names["self." + field.declared->name] =
            bound(initialValue(field), Binding::Keyword::Var);
    }
  }
  const Sink returned = [&](const Term& term) { giveBack(term); };
  const bool isVoidResult = frame_.result && isVoid(frame_.result->type);
  lines(routine.body.lines, frame_.initializes || isVoidResult ? nullptr : &returned);
  function.result = frame_.result.value_or(Shape{}).type;
  // A loop that has become shorter may end where the user's cannot.
  if (frame_.result && !isVoid(function.result) && !alwaysExits(function.body)) {
    emit(Return{(frame_.initializes ? initialized() : valueOf(*frame_.result, Fill::Zero)).code});
  }
}

const Routine* Lifter::derivativeOf(const Routine& routine, bool ofSetter) const {
  for (const auto& [name, each] : package_.routines) {
    const bool labelled =
        routine.kind == Routine::Kind::Function || routine.kind == Routine::Kind::Initializer;
    if (each.attributes.derivativeOf == routine.name && each.owner == routine.owner &&
        each.attributes.ofSetter == ofSetter && each.inputs.size() == routine.inputs.size() &&
        (!labelled || std::ranges::equal(each.inputs, routine.inputs, {}, &source::Input::label,
                                         &source::Input::label))) {
      return &each;
    }
  }
  return nullptr;
}

// Gives it a body in which each result is a polynomial of the parameters that are `wrt`.
void Lifter::summarize(Function& function, const std::vector<Value>& inputs) {
  std::vector<Value> read;
  std::vector<Value> changed;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    Parameter& parameter = function.parameters[i];
    if (needsCopy(parameter.passing)) parameter.passing = Passing::Value;
    if (parameter.wrt && parameter.passing == Passing::Inout) addScalars(inputs[i], changed);
    if (parameter.wrt && parameter.passing != Passing::Inout) read.push_back(inputs[i]);
  }
  const Shape result = frame_.result.value_or(Shape{});
  function.result = result.type;
  function.body.clear();
  for (const Value& place : changed)
    function.body.push_back(Update{UpdateOp::Add, place.code, polynomial(place.shape, read)});
  if (!isVoid(result.type)) function.body.push_back(Return{polynomial(result, read)});
}

// The compiler never differentiates such a body, so a polynomial, whose pullback the printer can
// write, keeps all that it sees. False if the signature has no such body.
bool Lifter::registerDerivative(Function& function, const Routine& derivative,
                                const std::vector<Value>& inputs) {
  Function registered = function;
  registered.registration = Function::Registration::Visible;
  const std::size_t selves = inputs.size() - derivative.inputs.size();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    Parameter& parameter = registered.parameters[i];
    // A setter's derivative takes the new value first.
    const std::size_t position = i < selves           ? derivative.inputs.size()
                                 : isSetter(function) ? (i - selves + 1) % derivative.inputs.size()
                                                      : i - selves;
    parameter.wrt = isDifferentiable(inputs[i].shape) && isListedAsWrt(derivative, position);
    if (!parameter.wrt) continue;
    if (!parameter.type.parts().empty() || parameter.type.is(TypeKind::Vector)) return false;
  }
  try {
    summarize(registered, inputs);
    Program scope = program_;
    if (function.implements) scope.functions = {functions_.at(*function.implements)};
    checkSignature({scope, registered.generics}, registered);
  } catch (const std::runtime_error&) {
    return false;
  }
  function = std::move(registered);
  return true;
}

void Lifter::needSetters(const Expression& place) {
  for (const Expression* part = &place; part != nullptr; part = ownerOf(*part)) {
    if (const auto* call = part->as<Call>()) {
      const auto known =
          std::ranges::find(instances_, call->function, &std::pair<Target, FunctionId>::second);
      if (known == instances_.end() || !known->first.routine->setter)
        throw CannotLift("a change to what a call returns");
      Target setter = known->first;
      setter.routine = setter.routine->setter.get();
      const Function& getter = functions_.at(call->function);
      declare(setter, getter.generics, &getter);
    }
  }
}

// Of the methods that are called, in the subclasses that are made. Each may bring more of both.
void Lifter::addOverrides() {
  for (std::size_t known = 0; known != instances_.size() + subclasses_.size();) {
    known = instances_.size() + subclasses_.size();
    for (const auto& [base, id] : std::vector(instances_)) {
      const Function& declared = functions_.at(id);
      if (declared.implements || !isDispatched(program_, declared)) continue;
      for (auto [each, last] = package_.routines.equal_range(base.routine->name); each != last;
           ++each) {
        const Routine& routine = each->second;
        const auto subclass = routine.attributes.isOverride
                                  ? subclasses_.find(&package_.types.at(routine.owner))
                                  : subclasses_.end();
        if (subclass == subclasses_.end() ||
            nominalOf(program_, subclass->second).base != declared.host.nominal() ||
            routine.inputs.size() != base.routine->inputs.size())
          continue;
        Function& own =
            functions_.at(declare({&routine, base.host, base.types}, declared.generics));
        own.host = nominalType(subclass->second);
        own.implements = id;
        own.placement = Placement::Default;
        own.attribute = declared.attribute;
      }
    }
  }
}

// Swift takes what a `@differentiable` closure captures for constant, and the tree has to say so.
void Lifter::detachCaptures(Function& closure) {
  std::map<VariableId, Expression> constants;
  walkFunction(closure, [&](Expression& node) {
    const auto* read = node.as<VariableRef>();
    // Ids are given in order, so what is declared outside has a lower one.
    if (read == nullptr || !carries(node.type) ||
        static_cast<std::uint32_t>(read->variable) > static_cast<std::uint32_t>(closure.id))
      return;
    if (!constants.contains(read->variable))
      constants[read->variable] = bound(detached({node, {}})).code;
    node = constants[read->variable];
  });
}

Value Lifter::lower(const source::Lambda& node, Hint hint) {
  if (hint != nullptr && hint->type.is(TypeKind::Optional)) hint = hint->parts.data();
  Routine routine = *node.code;
  const bool typed = hint != nullptr && isFunction(hint->type);
  while (typed && routine.inputs.size() < hint->type.parameters().size())
    routine.inputs.push_back({.name = "$" + std::to_string(routine.inputs.size())});
  if (typed && routine.inputs.size() != hint->type.parameters().size())
    throw CannotLift("a closure that takes a tuple apart");
  source::TypeName written{.kind = source::TypeName::Kind::Function,
                           .differentiable = routine.attributes.differentiable};
  Shapes parts;
  for (source::Input& input : routine.inputs) {
    if (!typed && !input.type) throw CannotLift("a closure whose parameters have no known types");
    const std::size_t position = parts.size();
    parts.push_back(typed ? hint->parts[position] : resolve(*input.type));
    if (typed) {
      const Type& parameter = hint->type.parameters()[position];
      input.type = {.passing = parameter.is(TypeKind::Inout) ? Passing::Inout : Passing::Value,
                    .noDerivative = parameter.is(TypeKind::Excluded)};
    }
    written.parts.push_back(*input.type);
  }
  if (typed) written.differentiable = hint->type.is(TypeKind::Differentiable);
  const auto id = ids_.next<FunctionId>();
  Function& closure = functions_[id] = {.id = id, .role = Role::Closure};
  {
    const Changed inside(
        frame_, Frame{frame_.owner, frame_.file, frame_.types, frame_.names, frame_.locals});
    if (routine.result) frame_.result = resolve(*routine.result);
    if (typed && !isVoid(hint->type.result())) frame_.result = hint->parts.back();
    addParameters(closure, routine, parts);
    define(closure, routine);
    parts.push_back(frame_.result.value_or(Shape{}));
  }
  if (written.differentiable) detachCaptures(closure);
  const Shape shape = functionShape(written, std::move(parts));
  return {{shape.type, Closure{id}}, shape};
}

void Lifter::run(const source::Nested& node) {
  const Routine& routine = *node.code;
  const auto id = ids_.next<FunctionId>();
  Function& function = functions_[id] = {.id = id, .role = Role::Local};
  {
    const Changed inside(
        frame_, Frame{frame_.owner, frame_.file, frame_.types, frame_.names, frame_.locals});
    const Target target{&routine, {}, frame_.types};
    Shapes shapes;
    for (std::size_t i = 0; i < routine.inputs.size(); ++i) shapes.push_back(inputShape(target, i));
    frame_.result = resultShape(target);
    if (routine.throws) function.effect = Function::Effect::Throws;
    addParameters(function, routine, shapes);
    define(function, routine);
  }
  emit(LocalFunction{id});
  frame_.locals[&routine] = id;
}

}  // namespace wrtcheck::lift
