#include "model/program/types.h"

#include <algorithm>

namespace wrtcheck::program {
namespace {

template <class Item>
const Item& withId(const std::vector<Item>& items, Id id) {
  const auto found = std::ranges::find(items, id, &Item::id);
  if (found == items.end()) throw Invalid("nothing has that name");
  return *found;
}

}  // namespace

const Function& functionOf(const Program& program, Id id) { return withId(program.functions, id); }

const Nominal& nominalOf(const Program& program, Id id) { return withId(program.nominals, id); }

std::size_t positionOf(const Nominal& nominal, Id field) {
  return static_cast<std::size_t>(&withId(nominal.fields, field) - nominal.fields.data());
}

const Conformance* conformanceOf(const Program& program, const Type& host, Id protocol) {
  for (const Conformance& each : program.conformances) {
    if (each.protocol == protocol && each.host == host) return &each;
  }
  return nullptr;
}

const Function* implementationOf(const Program& program, Id member, const Type& host) {
  for (const Function& each : program.functions) {
    if (each.implements == member && !isSetter(each) && each.host == host) return &each;
  }
  return nullptr;
}

const Function* setterOf(const Program& program, Id getter) {
  for (const Function& each : program.functions) {
    if (each.implements == getter && isSetter(each)) return &each;
  }
  return nullptr;
}

bool isScalar(const Type& type) { return type.is(TypeKind::Float) || type.is(TypeKind::Double); }

bool isFunction(const Type& type) {
  return type.is(TypeKind::Function) || type.is(TypeKind::Differentiable);
}

bool isClass(const Nominal& nominal) {
  return nominal.kind == Nominal::Kind::Class || nominal.kind == Nominal::Kind::FinalClass;
}

bool isClass(const Program& program, const Type& type) {
  return type.is(TypeKind::Nominal) && isClass(nominalOf(program, type.id));
}

bool isProtocol(const Nominal& nominal) { return nominal.kind >= Nominal::Kind::Protocol; }

bool hasWrapper(const Nominal& nominal) {
  return std::ranges::count(nominal.fields, Field::Storage::Wrapped, &Field::storage) > 0;
}

bool hasExplicitInit(const Program& program, const Nominal& nominal) {
  // The implicit one is neither exported nor differentiable from other files.
  return nominal.explicitInit || isClass(nominal) ||
         program.access >= Program::Access::UsableFromInline ||
         program.settings.layout != Settings::Layout::OneFile;
}

bool contains(const Type& type, const std::function<bool(const Type&)>& test) {
  return test(type) ||
         std::ranges::any_of(type.parts, [&](const Type& part) { return contains(part, test); });
}

bool isConcrete(const Type& type) {
  return !contains(type, [](const Type& part) { return part.is(TypeKind::Variable); });
}

const Type& bare(const Type& parameter) {
  const bool wrapped = parameter.is(TypeKind::Inout) || parameter.is(TypeKind::Excluded);
  return wrapped ? parameter.parts.at(0) : parameter;
}

bool hasSelf(const Function& function) { return function.role >= Role::Method; }

bool isNested(const Function& function) {
  return function.role == Role::Local || function.role == Role::Closure;
}

bool isGetter(const Function& function) {
  return function.role == Role::Property || function.role == Role::Subscript;
}

bool isSetter(const Function& function) { return function.role >= Role::Setter; }

bool canHaveSecondAttribute(const Function& function) {
  const std::vector<Parameter>& parameters = function.parameters;
  return function.attribute && function.registration == Function::Registration::None &&
         std::ranges::count(parameters, true, &Parameter::wrt) > 1 &&
         std::ranges::count(parameters, Passing::Inout, &Parameter::passing) == 0;
}

Id protocolOf(const Function& function) {
  return withId(function.generics, function.host.id).protocol;
}

bool isSerialized(const Function& function) {
  return function.inlining != Function::Inlining::Default &&
         function.inlining != Function::Inlining::Never;
}

bool isInConformance(const Program& program, const Function& function) {
  return function.implements != 0 && function.placement == Placement::Default &&
         functionOf(program, function.implements).placement == Placement::Requirement;
}

bool isInBody(const Program& program, const Function& function) {
  if (isSetter(function)) return isInBody(program, functionOf(program, function.implements));
  const Type& host = function.host;
  if (!host.is(TypeKind::Nominal) || function.placement != Placement::Default) return false;
  // An initializer there would take the place of the memberwise one.
  if (function.role == Role::Initializer || isInConformance(program, function)) return false;
  if (host.parts.empty()) return true;
  if (isConcrete(host)) return false;
  const Generic& generic = withId(function.generics, host.parts[0].id);
  if (generic.protocol != 0) return false;
  if (generic.bound == Generic::Bound::Attribute) return true;
  return generic.pin == Generic::Pin::None && !nominalOf(program, host.id).conditional;
}

bool isDispatched(const Program& program, const Function& function) {
  if (function.placement == Placement::Requirement) return true;
  return hasSelf(function) && isInBody(program, function) &&
         nominalOf(program, function.host.id).kind == Nominal::Kind::Class;
}

bool narrows(const Program& program, const Expression& reference) {
  const Function& function = functionOf(program, reference.id);
  for (std::size_t i = 0; i + 1 < reference.type.parts.size(); ++i) {
    const Type optional{TypeKind::Optional, {bare(reference.type.parts[i])}};
    if (function.parameters.at(reference.operands.size() + i).type == optional) return true;
  }
  return false;
}

Type substitute(const Program& program, const Type& type, const std::vector<Generic>& generics,
                const std::vector<Type>& arguments) {
  for (std::size_t i = 0; i < generics.size() && type.is(TypeKind::Variable); ++i) {
    if (generics[i].id == type.id) return arguments.at(i);
  }
  Type result = type;
  for (Type& part : result.parts) part = substitute(program, part, generics, arguments);
  if (!result.is(TypeKind::Associated)) return result;
  const Conformance* conformance = conformanceOf(program, result.parts.at(0), result.id);
  return conformance != nullptr ? conformance->associated : result;
}

const Field& fieldOf(const Program& program, const Type& owner, Id field) {
  if (!owner.is(TypeKind::Nominal)) throw Invalid("no fields");
  return withId(nominalOf(program, owner.id).fields, field);
}

Type fieldType(const Program& program, const Type& owner, Id field) {
  const Type& declared = fieldOf(program, owner, field).type;
  if (owner.parts.empty()) return declared;
  return substitute(program, declared, {{nominalOf(program, owner.id).generic}}, owner.parts);
}

const Generic& Context::generic(Id id) const { return withId(generics, id); }

bool Context::conforms(const Type& type, Within within) const {
  switch (type.kind) {
    case TypeKind::Float:
    case TypeKind::Double:
    case TypeKind::Vector:
    case TypeKind::Associated:
      return true;
    case TypeKind::Nominal:
      if (nominalOf(program, type.id).kind == Nominal::Kind::Enum) return false;
      return type.parts.empty() || conforms(type.parts[0], within);
    case TypeKind::Array:
    case TypeKind::Optional:
      return conforms(type.parts.at(0), within);
    case TypeKind::Variable: {
      const Generic::Bound bound = generic(type.id).bound;
      return bound == Generic::Bound::Declaration ||
             (bound == Generic::Bound::Attribute && within == Within::Derivative);
    }
    default:
      return false;
  }
}

bool Context::carries(const Type& type) const {
  if (conforms(type)) return true;
  if (isFunction(type)) return false;
  if (type.is(TypeKind::Nominal)) {
    return std::ranges::any_of(nominalOf(program, type.id).fields,
                               [&](const Field& field) { return carries(field.type); });
  }
  return std::ranges::any_of(type.parts, [&](const Type& part) { return carries(part); });
}

bool Context::isOwnTangent(const Type& type) const {
  if (type.is(TypeKind::Variable)) return generic(type.id).pin == Generic::Pin::OwnTangent;
  if (!type.is(TypeKind::Nominal)) return isScalar(type) || type.is(TypeKind::Vector);
  return nominalOf(program, type.id).tangent == Nominal::Tangent::Itself;
}

bool Context::satisfies(const Type& argument, const Generic& parameter) const {
  const Generic* passedOn = argument.is(TypeKind::Variable) ? &generic(argument.id) : nullptr;
  if (parameter.protocol != 0) {
    const bool opened = argument.is(TypeKind::Existential) && argument.id == parameter.protocol &&
                        parameter.origin == Generic::Origin::Host;
    const bool known = passedOn != nullptr && passedOn->protocol == parameter.protocol;
    if (!opened && !known && conformanceOf(program, argument, parameter.protocol) == nullptr) {
      return false;
    }
  }
  if (parameter.bound == Generic::Bound::None) return true;
  const bool early = parameter.bound == Generic::Bound::Declaration;
  if (!conforms(argument, early ? Within::Body : Within::Derivative)) return false;
  if (parameter.pin == Generic::Pin::None) return true;
  if (parameter.pin == Generic::Pin::OwnTangent) return isOwnTangent(argument);
  if (passedOn == nullptr) return argument == parameter.pinned;
  return passedOn->pin == parameter.pin && passedOn->pinned == parameter.pinned;
}

bool alwaysExits(const Block& block) {
  if (block.empty()) return false;
  const Statement& last = block.back();
  switch (last.kind) {
    case StatementKind::Return:
    case StatementKind::Throw:
    case StatementKind::Trap:
    case StatementKind::Break:
    case StatementKind::Continue:
      return true;
    case StatementKind::If:
    case StatementKind::IfLet:
    case StatementKind::SwitchOptional:
    case StatementKind::Switch:
    case StatementKind::Match:
    case StatementKind::Catch:
      return std::ranges::all_of(last.blocks, alwaysExits);
    default:
      return false;
  }
}

}  // namespace wrtcheck::program
