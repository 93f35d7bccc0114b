#include "model/program/types.h"

#include <algorithm>

#include "model/program/walk.h"

namespace wrtcheck::program {
namespace {

template <class Item, class Id>
const Item& withId(const std::vector<Item>& items, Id id) {
  const auto found = std::ranges::find(items, id, &Item::id);
  if (found == items.end()) throw Invalid("nothing has that name");
  return *found;
}

}  // namespace

const Function& functionOf(const Program& program, FunctionId id) {
  return withId(program.functions, id);
}

const Nominal& nominalOf(const Program& program, NominalId id) {
  return withId(program.nominals, id);
}

std::size_t positionOf(const Nominal& nominal, FieldId field) {
  return static_cast<std::size_t>(&withId(nominal.fields, field) - nominal.fields.data());
}

const Conformance* conformanceOf(const Program& program, const Type& host, NominalId protocol) {
  for (const Conformance& each : program.conformances) {
    if (each.protocol == protocol && each.host == host) return &each;
  }
  return nullptr;
}

const Function* implementationOf(const Program& program, FunctionId member, const Type& host) {
  for (const Function& each : program.functions) {
    if (each.implements == member && !isSetter(each) && each.host == host) return &each;
  }
  return nullptr;
}

const Function* setterOf(const Program& program, FunctionId getter) {
  for (const Function& each : program.functions) {
    if (each.implements == getter && isSetter(each)) return &each;
  }
  return nullptr;
}

bool isClass(const Nominal& nominal) {
  return nominal.kind == Nominal::Kind::Class || nominal.kind == Nominal::Kind::FinalClass;
}

bool isClass(const Program& program, const Type& type) {
  return type.is(TypeKind::Nominal) && isClass(nominalOf(program, type.nominal()));
}

bool isProtocol(const Nominal& nominal) {
  return nominal.kind == Nominal::Kind::Protocol || nominal.kind == Nominal::Kind::PlainProtocol;
}

bool hasWrapper(const Nominal& nominal) {
  return std::ranges::count(nominal.fields, Field::Storage::Wrapped, &Field::storage) > 0;
}

bool hasExplicitInit(const Program& program, const Nominal& nominal) {
  // The implicit one is neither exported nor differentiable from other files.
  return nominal.explicitInit || isClass(nominal) || isExported(program) ||
         program.settings.layout != Settings::Layout::OneFile;
}

bool contains(const Type& type, const std::function<bool(const Type&)>& test) {
  return test(type) ||
         std::ranges::any_of(type.parts(), [&](const Type& part) { return contains(part, test); });
}

bool isConcrete(const Type& type) {
  return !contains(type, [](const Type& part) { return part.is(TypeKind::Variable); });
}

bool isPlain(Passing passing) { return passing == Passing::Value || passing == Passing::Inout; }

bool needsCopy(Passing passing) {
  return passing == Passing::Borrowing || passing == Passing::Consuming;
}

bool isExported(const Program& program) {
  return program.access == Program::Access::UsableFromInline ||
         program.access == Program::Access::Public;
}

bool isPinnedToType(const Generic& generic) {
  return generic.pin == Generic::Pin::Tangent || generic.pin == Generic::Pin::SameType;
}

bool isMember(Role role) {
  return role != Role::Free && role != Role::Operator && role != Role::Local &&
         role != Role::Closure;
}

bool hasSelf(Role role) {
  return isMember(role) && role != Role::Static && role != Role::Initializer;
}

bool hasSelf(const Function& function) { return hasSelf(function.role); }

bool isNested(const Function& function) {
  return function.role == Role::Local || function.role == Role::Closure;
}

bool isGetter(const Function& function) {
  return function.role == Role::Property || function.role == Role::Subscript;
}

bool isSetter(const Function& function) {
  return function.role == Role::Setter || function.role == Role::Modify;
}

bool isFailable(const Function& function) {
  return function.role == Role::Initializer && function.result != function.host;
}

bool hasPlainSymbol(const Function& function) {
  return function.role == Role::Free && function.generics.empty() &&
         function.placement != Placement::Client &&
         function.inlining != Function::Inlining::AlwaysEmit;
}

bool canHaveSecondAttribute(const Function& function) {
  const std::vector<Parameter>& parameters = function.parameters;
  return function.attribute && function.registration == Function::Registration::None &&
         std::ranges::count(parameters, true, &Parameter::wrt) > 1 &&
         std::ranges::count(parameters, Passing::Inout, &Parameter::passing) == 0;
}

NominalId protocolOf(const Function& function) {
  const std::optional<NominalId> protocol =
      withId(function.generics, function.host.generic()).protocol;
  if (!protocol) throw Invalid("Self has a protocol");
  return *protocol;
}

const Function& implementedBy(const Program& program, const Function& function) {
  if (!function.implements) throw Invalid("it implements a declaration");
  return functionOf(program, *function.implements);
}

bool isSerialized(const Function& function) {
  return function.inlining != Function::Inlining::Default &&
         function.inlining != Function::Inlining::Never;
}

bool isInConformance(const Program& program, const Function& function) {
  return function.implements.has_value() && function.placement == Placement::Default &&
         implementedBy(program, function).placement == Placement::Requirement;
}

bool isInBody(const Program& program, const Function& function) {
  if (isSetter(function)) return isInBody(program, implementedBy(program, function));
  const Type& host = function.host;
  if (!host.is(TypeKind::Nominal) || function.placement != Placement::Default) return false;
  // An initializer there would take the place of the memberwise one.
  if (function.role == Role::Initializer || isInConformance(program, function)) return false;
  if (host.parts().empty()) return true;
  if (isConcrete(host)) return false;
  const Generic& generic = withId(function.generics, host.inner().generic());
  if (generic.protocol) return false;
  if (generic.bound == Generic::Bound::Attribute) return true;
  return generic.pin == Generic::Pin::None && !nominalOf(program, host.nominal()).conditional;
}

bool isDispatched(const Program& program, const Function& function) {
  if (function.placement == Placement::Requirement) return true;
  return hasSelf(function) && isInBody(program, function) &&
         nominalOf(program, function.host.nominal()).kind == Nominal::Kind::Class;
}

bool narrows(const Program& program, const Expression& reference) {
  const auto* named = reference.as<Reference>();
  if (named == nullptr) return false;
  const Function& function = functionOf(program, named->function);
  std::size_t position = named->receiver ? 1 : 0;
  for (const Type& parameter : reference.type.parameters()) {
    require(position < function.parameters.size(), "it has as many parameters");
    if (function.parameters[position++].type == optionalOf(bare(parameter))) return true;
  }
  return false;
}

Type substitute(const Program& program, const Type& type, const std::vector<Generic>& generics,
                const std::vector<Type>& arguments) {
  for (std::size_t i = 0; i < generics.size(); ++i) {
    if (!type.is(generics[i].id)) continue;
    require(i < arguments.size(), "a generic parameter has its argument");
    return arguments[i];
  }
  Type result = type;
  for (Type& part : result.mutableParts()) part = substitute(program, part, generics, arguments);
  if (!result.is(TypeKind::Associated)) return result;
  const Conformance* conformance = conformanceOf(program, result.inner(), result.nominal());
  return conformance != nullptr ? conformance->associated : result;
}

const Nominal& declarerOf(const Program& program, const Type& owner, FieldId field) {
  if (!owner.is(TypeKind::Nominal)) throw Invalid("no fields");
  for (const Nominal& each : program.nominals) {
    if (each.base == owner.nominal() && std::ranges::count(each.fields, field, &Field::id) > 0)
      return each;
  }
  return nominalOf(program, owner.nominal());
}

std::optional<NominalId> subclassOf(const Program& program, NominalId base) {
  for (const Nominal& each : program.nominals) {
    if (each.base == base) return each.id;
  }
  return std::nullopt;
}

const Type& itemOf(const Program& program, const Generic& generic) {
  for (const Conformance& each : program.conformances) {
    if (each.protocol == generic.protocol && !isVoid(each.associated)) return each.associated;
  }
  throw Invalid("its protocol has an associated type");
}

const Field& fieldOf(const Program& program, const Type& owner, FieldId field) {
  return withId(declarerOf(program, owner, field).fields, field);
}

Type fieldType(const Program& program, const Type& owner, FieldId field) {
  const Type& declared = fieldOf(program, owner, field).type;
  const std::optional<GenericId> generic = nominalOf(program, owner.nominal()).generic;
  return generic ? substitute(program, declared, {{*generic}}, owner.parts()) : declared;
}

const Generic& Context::generic(GenericId id) const { return withId(generics, id); }

bool Context::conforms(const Type& type, Within within) const {
  switch (type.kind()) {
    case TypeKind::Float:
    case TypeKind::Double:
    case TypeKind::Vector:
    case TypeKind::Associated:
      return true;
    case TypeKind::Nominal:
      if (nominalOf(program, type.nominal()).kind == Nominal::Kind::Enum) return false;
      return type.parts().empty() || conforms(type.inner(), within);
    case TypeKind::Array:
    case TypeKind::Optional:
      return conforms(type.inner(), within);
    case TypeKind::Variable: {
      const Generic::Bound bound = generic(type.generic()).bound;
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
    return std::ranges::any_of(nominalOf(program, type.nominal()).fields,
                               [&](const Field& field) { return carries(field.type); });
  }
  return std::ranges::any_of(type.parts(), [&](const Type& part) { return carries(part); });
}

bool Context::isOwnTangent(const Type& type) const {
  if (type.is(TypeKind::Variable)) return generic(type.generic()).pin == Generic::Pin::OwnTangent;
  if (!type.is(TypeKind::Nominal)) return isScalar(type) || type.is(TypeKind::Vector);
  return nominalOf(program, type.nominal()).tangent == Nominal::Tangent::Itself;
}

bool Context::satisfies(const Type& argument, const Generic& parameter) const {
  const Generic* passedOn =
      argument.is(TypeKind::Variable) ? &generic(argument.generic()) : nullptr;
  if (parameter.protocol) {
    const bool opened = argument.is(TypeKind::Existential) &&
                        argument.nominal() == parameter.protocol &&
                        parameter.origin == Generic::Origin::Host;
    const bool known = passedOn != nullptr && passedOn->protocol == parameter.protocol;
    if (!opened && !known && conformanceOf(program, argument, *parameter.protocol) == nullptr) {
      return false;
    }
    if (parameter.item != Generic::Item::Free) {
      const Conformance* own = conformanceOf(program, argument, *parameter.protocol);
      if (own != nullptr ? own->associated != itemOf(program, parameter)
                         : !known || passedOn->item != parameter.item)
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

bool alwaysExits(const Statement& statement) {
  if (statement.is<Return>() || statement.is<Jump>()) return true;
  return (statement.is<If>() || statement.is<Switch>() || statement.is<Catch>()) &&
         std::ranges::all_of(blocksOf(statement),
                             [](const Block* each) { return alwaysExits(*each); });
}

bool alwaysExits(const Block& block) { return !block.empty() && alwaysExits(block.back()); }

}  // namespace wrtcheck::program
