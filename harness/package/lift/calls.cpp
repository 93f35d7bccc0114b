#include <algorithm>
#include <cctype>

#include "harness/package/lift/lifter.h"
#include "model/program/walk.h"

namespace wrtcheck::lift {
namespace {

using source::Arguments;
using source::TypeName;

// For each input, the arguments that it takes; nothing if the labels do not fit.
std::optional<std::vector<Arguments>> distribute(const Routine& routine,
                                                 const Arguments& arguments) {
  const bool isOperator = !routine.name.empty() &&
                          std::ispunct(static_cast<unsigned char>(routine.name[0])) != 0 &&
                          routine.name[0] != '_';
  std::vector<Arguments> given;
  auto next = arguments.begin();
  for (const source::Input& input : routine.inputs) {
    Arguments& taken = given.emplace_back();
    const bool takesClosure =
        !input.fallback || (input.type && input.type->kind == TypeName::Kind::Function);
    if (next != arguments.end() &&
        (isOperator || (next->trailing ? takesClosure : next->label == input.label))) {
      do {
        taken.push_back(*next++);
      } while (input.variadic && next != arguments.end() && next->label.empty());
    } else if (!input.fallback && !input.variadic) {
      return std::nullopt;
    }
  }
  if (next != arguments.end()) return std::nullopt;
  return given;
}

bool mentionsAny(const TypeName& type, const std::vector<std::string>& names) {
  return std::ranges::count(names, type.name.substr(0, type.name.find('.'))) > 0 ||
         std::ranges::any_of(type.parts,
                             [&](const TypeName& part) { return mentionsAny(part, names); });
}

// Moves the generic parameters that `actual` determines from `open` to `types`.
void infer(const TypeName& written, const Shape& actual, std::vector<std::string>& open,
           std::map<std::string, Shape>& types) {
  if (std::erase(open, written.name) > 0) {
    types[written.name] = actual;
  } else if (written.name == "Optional" && written.parts.size() == 1 &&
             !actual.type.is(TypeKind::Optional)) {
    infer(written.parts[0], actual, open, types);
  } else if (written.parts.size() == actual.parts.size()) {
    for (std::size_t i = 0; i < written.parts.size(); ++i)
      infer(written.parts[i], actual.parts[i], open, types);
  }
}

std::vector<std::string> openGenerics(const Routine& routine) {
  std::vector<std::string> names;
  for (const source::GenericName& generic : routine.generics) names.push_back(generic.name);
  return names;
}

}  // namespace

// Without a host: local and global functions.
std::vector<Lifter::Target> Lifter::targets(const std::string& name, const Shape* host,
                                            bool isStatic) const {
  std::vector<Target> found;
  for (const auto& [routine, id] : frame_.locals) {
    if (host == nullptr && routine->name == name) found.push_back({routine, {}, frame_.types});
  }
  const auto [first, last] = package_.routines.equal_range(name);
  for (const std::string& owner :
       host != nullptr ? ownersOf(*host) : std::vector<std::string>{""}) {
    // Files may have private functions of one name.
    for (const bool here : {true, false}) {
      for (auto each = first; each != last; ++each) {
        const Routine& routine = each->second;
        if (routine.owner != owner || routine.attributes.isStatic != isStatic ||
            (routine.file == frame_.file) != here || routine.attributes.isOverride)
          continue;
        found.push_back(host != nullptr ? Target{&routine, *host, typesOf(*host)}
                                        : Target{&routine});
      }
    }
  }
  return found;
}

// Also infers the generic arguments.
std::vector<Value> Lifter::argumentsFor(Target& target, const Given& given, Hint hint) {
  const Routine& routine = *target.routine;
  std::vector<std::string> open = openGenerics(routine);
  std::vector<std::optional<Value>> early(given.size());
  for (std::size_t i = 0; i < given.size(); ++i) {
    const auto& type = routine.inputs[i].type;
    if (!type || given[i].size() != 1 || !mentionsAny(*type, open) ||
        isUntyped(*given[i][0].value) || type->kind == TypeName::Kind::Function)
      continue;
    early[i] = value(*given[i][0].value);
    infer(*type, early[i]->shape, open, target.types);
  }
  if (hint != nullptr && routine.result) infer(*routine.result, *hint, open, target.types);
  for (const std::string& name : open) target.types[name] = {TypeKind::Double};
  std::vector<Value> arguments;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const source::Input& input = routine.inputs[i];
    const Shape wanted = inputShape(target, i);
    if (input.variadic) {
      arguments.push_back(lower(source::List{given[i]}, &wanted));
    } else if (given[i].empty()) {
      const Changed inside(frame_, frameFor(target));
      arguments.push_back(valueAs(*input.fallback, wanted));
    } else {
      arguments.push_back(early[i] ? coerced(*early[i], wanted)
                                   : valueAs(*given[i][0].value, wanted));
    }
  }
  return arguments;
}

// The first overload whose labels and types fit.
Value Lifter::callAny(const std::vector<Target>& candidates, const Value* receiver,
                      const Arguments& arguments, Hint hint) {
  std::optional<std::string> cause;
  const std::size_t before = block_->size();
  for (Target target : candidates) {
    const auto given = distribute(*target.routine, arguments);
    if (!given) continue;
    try {
      std::vector<Value> values = argumentsFor(target, *given, hint);
      if (receiver != nullptr) values.insert(values.begin(), *receiver);
      return invoke(target, std::move(values));
    } catch (const CannotLift& error) {
      if (!cause) cause = error.what();
      block_->resize(before);
    }
  }
  throw CannotLift(cause.value_or(candidates.empty()
                                      ? "a call of what is not in the sources"
                                      : "this call of '" + candidates[0].routine->name + "'"));
}

// The tree passes `inout` only in a whole statement.
Value Lifter::finishCall(const Value& call, const std::vector<Expression*>& changed) {
  for (const Expression* place : changed) needSetters(*place);
  return changed.empty() || isVoid(call.shape.type) ? call : bound(call);
}

Value Lifter::invoke(const Target& target, std::vector<Value> arguments) {
  if (auto direct = memberwise(target, arguments)) return *direct;
  Call call = instantiate(target);
  const Function& callee = functions_.at(call.function);
  std::vector<Expression*> changed;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    call.arguments.push_back(arguments[i].code);
    if (callee.parameters[i].passing == Passing::Inout) changed.push_back(&arguments[i].code);
  }
  const Shape shape = resultShape(target);
  Value result{{shape.type, std::move(call)}, shape};
  if (callee.effect != Function::Effect::None) {
    if (frame_.attempt == UnaryOp::OptionalTry) result.shape = optionalShape(shape);
    result.code = unaryOf(frame_.attempt, result.shape.type, result.code);
  }
  return finishCall(result, changed);
}

Value Lifter::apply(const Value& callee, const Arguments& arguments) {
  const Shape& shape = callee.shape;
  if (!isFunction(shape.type))
    return callAny(targets("callAsFunction", &shape, false), &callee, arguments, nullptr);
  if (arguments.size() != shape.type.parameters().size())
    throw CannotLift("this call of a closure");
  Apply call{callee.code, {}};
  call.arguments.reserve(arguments.size());
  std::vector<Expression*> changed;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Type& parameter = shape.type.parameters()[i];
    const Value argument = valueAs(*arguments[i].value, shape.parts[i]);
    call.arguments.push_back(parameter.is(TypeKind::Excluded) ? detached(argument).code
                                                              : argument.code);
    if (parameter.is(TypeKind::Inout)) changed.push_back(&call.arguments.back());
  }
  return finishCall({{shape.type.result(), call}, shape.parts.back()}, changed);
}

Value Lifter::reference(Target target, const Value* receiver, Hint hint) {
  const Routine& routine = *target.routine;
  if (hint != nullptr && hint->type.is(TypeKind::Optional)) hint = hint->parts.data();
  const bool typed =
      hint != nullptr && isFunction(hint->type) && hint->parts.size() == routine.inputs.size() + 1;
  std::vector<std::string> open = openGenerics(routine);
  TypeName written{.kind = TypeName::Kind::Function};
  for (const source::Input& input : routine.inputs)
    written.parts.push_back(input.type.value_or(TypeName{}));
  written.parts.push_back(routine.result.value_or(TypeName{}));
  if (typed) infer(written, *hint, open, target.types);
  Shape shape;
  {
    const Changed inside(frame_, frameFor(target));
    shape = resolve(written);
  }
  if (typed) {
    // It may take a plain value where the function takes an optional one.
    std::vector<Type> parameters(hint->type.parameters().begin(), hint->type.parameters().end());
    shape.type = functionType(std::move(parameters), shape.type.result(), hint->type.kind());
    std::copy(hint->parts.begin(), hint->parts.end() - 1, shape.parts.begin());
  }
  const Call named = instantiate(target);
  Reference made{named.function, {}, named.typeArguments};
  if (receiver != nullptr)
    made.receiver = shape.type.is(TypeKind::Function) ? receiver->code : detached(*receiver).code;
  return {{shape.type, std::move(made)}, shape};
}

Value Lifter::callNamed(const std::string& name, const Arguments& arguments, Hint hint) {
  const auto fits = [&](const std::vector<Target>& candidates) {
    return std::ranges::any_of(candidates, [&](const Target& each) {
      return each.routine->kind == Routine::Kind::Function && distribute(*each.routine, arguments);
    });
  };
  const std::vector<Target> free = targets(name, nullptr, false);
  const bool isLocal = !free.empty() && frame_.locals.contains(free[0].routine);
  if (!frame_.names.contains(name) && !isLocal && frame_.types.contains("Self")) {
    const Shape host = frame_.types["Self"];
    if (const auto methods = targets(name, &host, false);
        fits(methods) && (frame_.initializes || frame_.names.contains("self"))) {
      const Value self = lower(source::Name{"self"}, nullptr);
      return callAny(methods, &self, arguments, hint);
    }
    if (const auto statics = targets(name, &host, true); fits(statics))
      return callAny(statics, nullptr, arguments, hint);
  }
  if (!frame_.names.contains(name) && fits(free)) return callAny(free, nullptr, arguments, hint);
  std::optional<Value> callee;
  try {
    callee = lower(source::Name{name}, nullptr);
  } catch (const CannotLift&) {
    return libraryFunction(name, arguments, hint);
  }
  if (!callee->shape.unknown.empty()) throw UnknownValue(callee->shape.unknown);
  return hasLiterals(callee->shape.type) ? libraryFunction(name, arguments, hint)
                                         : apply(*callee, arguments);
}

Value Lifter::callMember(const source::Dot& callee, const Arguments& arguments, Hint hint) {
  const std::string& name = callee.name;
  const auto type = callee.base ? typeNamedBy(*callee.base) : std::nullopt;
  if (name == "init" && callee.base && !type) {
    if (!frame_.initializes) throw CannotLift("this use of 'init'");
    assignFields(initialize({TypeName::Kind::Named, "Self"}, arguments, nullptr));
    return {};
  }
  if (name == "init" && type) return initialize(*type, arguments, hint);
  if (callee.base && (isName(*callee.base, "Swift") || isName(*callee.base, "Foundation") ||
                      isName(*callee.base, "Glibc"))) {
    return libraryFunction(name, arguments, hint);
  }
  if (!callee.base || type) {
    if (!type && hint == nullptr) throw CannotLift("'." + name + "' of no known type");
    Shape host = type ? resolve(*type) : *hint;
    if (host.type.is(TypeKind::Optional) && name == "some" && arguments.size() == 1) {
      return {unaryOf(UnaryOp::Some, host.type, valueAs(*arguments[0].value, host.parts[0]).code),
              host};
    }
    if (host.type.is(TypeKind::Optional)) host = Shape(host.parts[0]);
    if (name == "init") {
      const Changed named(frame_.types, frame_.types);
      frame_.types["the expected type"] = host;
      return initialize({TypeName::Kind::Named, "the expected type"}, arguments, hint);
    }
    for (std::size_t i = 0; host.declaration != nullptr && i < host.declaration->cases.size();
         ++i) {
      if (host.declaration->cases[i].name == name) return enumCase(host, i, arguments);
    }
    const std::vector<Target> statics = targets(name, &host, true);
    return statics.empty() ? libraryFunction(name, arguments, &host)
                           : callAny(statics, nullptr, arguments, hint);
  }
  const Value base = value(*callee.base);
  const std::vector<Target> methods = targets(name, &base.shape, false);
  if (!methods.empty() && methods[0].routine->kind == Routine::Kind::Function)
    return callAny(methods, &base, arguments, hint);
  if (const auto stored = member(base, name, nullptr)) {
    if (!stored->shape.unknown.empty()) throw UnknownValue(stored->shape.unknown);
    return apply(*stored, arguments);
  }
  return libraryMethod(base, name, arguments, hint);
}

Value Lifter::lower(const source::Invocation& node, Hint hint) {
  if (const auto type = typeNamedBy(*node.callee)) return initialize(*type, node.arguments, hint);
  if (const auto* name = node.callee->as<source::Name>())
    return callNamed(name->name, node.arguments, hint);
  if (const auto* dot = node.callee->as<source::Dot>())
    return callMember(*dot, node.arguments, hint);
  return apply(value(*node.callee), node.arguments);
}

const Routine& Lifter::memberwiseInitializer(const TypeDeclaration& declared) {
  const auto [entry, isNew] = memberwise_.try_emplace(
      &declared, Routine{Routine::Kind::Initializer, "init", declared.name});
  Routine& routine = entry->second;
  for (const source::Stored& field : declared.fields) {
    if (!isNew || (field.isLet && field.initial)) continue;
    const bool optional = field.type && field.type->name == "Optional";
    routine.inputs.push_back(
        {field.name, field.name, field.type,
         !field.initial && optional ? termOf(source::Name{"nil"}) : field.initial});
    const auto target = termOf(source::Dot{termOf(source::Name{"self"}), field.name});
    routine.body.lines.push_back(
        {{source::Effect{termOf(source::Infix{"=", target, termOf(source::Name{field.name})})}}});
  }
  return routine;
}

Value Lifter::initialize(const TypeName& type, const Arguments& arguments, Hint hint) {
  const TypeDeclaration* declared =
      frame_.types.contains(type.name) ? nullptr : visible(package_.types, type.name);
  const bool isGeneric = declared != nullptr && !declared->generics.empty() && type.parts.empty();
  std::optional<Shape> host;
  if (hint != nullptr && isGeneric && hint->declaration == declared) {
    host = *hint;
  } else if (isGeneric) {
    // Its generic arguments are inferred like those of a function.
    std::vector<const Routine*> routines;
    for (auto [each, last] = package_.routines.equal_range("init"); each != last; ++each) {
      if (each->second.owner == declared->name) routines.push_back(&each->second);
    }
    routines.push_back(&memberwiseInitializer(*declared));
    for (const Routine* each : routines) {
      Routine generic = *each;
      generic.generics = declared->generics;
      const auto given = distribute(generic, arguments);
      if (host || !given) continue;
      Target target{&generic};
      nested([&] { argumentsFor(target, *given, nullptr); });
      const Changed inside(frame_.types, target.types);
      host = declaredShape(*declared, {});
    }
  } else if (!type.parts.empty() ||
             (type.name != "Array" && type.name != "Optional" && !type.name.starts_with("SIMD"))) {
    host = resolve(type);
  }
  if (!host || host->declaration == nullptr) return libraryInitializer(type, arguments, hint);
  std::vector<Target> candidates = targets("init", &*host, false);
  candidates.push_back({&memberwiseInitializer(*host->declaration), host, typesOf(*host)});
  return callAny(candidates, nullptr, arguments, nullptr);
}

// An initializer that only stores its inputs is the tree's memberwise one.
std::optional<Value> Lifter::memberwise(const Target& target, const std::vector<Value>& arguments) {
  const Routine& routine = *target.routine;
  if (routine.kind != Routine::Kind::Initializer || !target.host || routine.body.isAbsent ||
      !routine.body.error.empty() || derivativeOf(routine, false) != nullptr)
    return std::nullopt;
  std::map<std::string, Value> stored;
  for (const source::Line& line : routine.body.lines) {
    if (isDiagnostic(line)) continue;
    const auto* assignment =
        line.is<source::Effect>() ? line.get<source::Effect>().term->as<source::Infix>() : nullptr;
    if (assignment == nullptr || assignment->op != "=") return std::nullopt;
    const auto* field = assignment->left->as<source::Dot>();
    const auto input = std::ranges::find_if(routine.inputs, [&](const source::Input& each) {
      return isName(*assignment->right, each.name);
    });
    if (field == nullptr || !field->base || !isName(*field->base, "self") ||
        input == routine.inputs.end())
      return std::nullopt;
    stored[field->name] = arguments[static_cast<std::size_t>(input - routine.inputs.begin())];
  }
  const Changed inside(frame_, frameFor(target));
  std::vector<Value> values;
  for (const StoredField& field : Fields(fieldsOf(*target.host))) {
    const auto given = field.declared != nullptr && field.shape.unknown.empty()
                           ? stored.find(field.declared->name)
                           : stored.end();
    values.push_back(given != stored.end() ? coerced(given->second, field.shape)
                                           : initialValue(field));
  }
  if (values.empty()) return std::nullopt;
  return construct(*target.host, std::move(values));
}

}  // namespace wrtcheck::lift
