#include "oracles/reference/function.h"

#include <utility>

#include "oracles/reference/conformance.h"
#include "oracles/reference/declaration.h"

namespace wrtcheck::reference {
namespace {

using ast::AccessorKind;
using ast::Ownership;
using ast::SelfAccess;
using ast::Slot;
using ast::Type;

Type nameOpaqueTypes(const Type& type, std::vector<ast::GenericParameter>& named) {
  if (const auto* opaque = type.as<ast::OpaqueType>()) {
    named.push_back({"_Some" + std::to_string(named.size()), opaque->constraints});
    return ast::GenericParameterType{named.back().name};
  }
  return mapChildren(type, [&](const Type& child) { return nameOpaqueTypes(child, named); });
}

bool hasReferenceSemantics(const ast::Lookup& lookup, const Type& owner) {
  for (const Type& constraint : impliedConstraints(lookup, owner)) {
    if (constraint.is(ast::Library::AnyObject) || isClassOrActor(lookup, constraint)) return true;
    if (constraint.as<ast::UnknownType>() != nullptr) requireKnown(constraint);
  }
  return false;
}

// Whether `self` is one in `body`. An extension's `where` clause can make it so.
bool isReference(const ast::Lookup& lookup, const ast::DeclRef& body) {
  const Type type = lookup.declaredType(body);
  if (hasReferenceSemantics(lookup, type)) return true;
  if (lookup.nominalKind(type) != ast::NominalKind::Protocol) return false;
  const Environment environment = Environment(lookup).at(body);
  return environment.conforms(environment.reduce(lookup.selfType(body).value_or(type)),
                              ast::Library::AnyObject);
}

SelfAccess selfAccessOf(const ast::Lookup& lookup, const ast::DeclRef& place,
                        std::optional<AccessorKind> kind) {
  if (!kind) return place.decl().modifiers.selfAccess;
  const bool isSetter = kind == AccessorKind::Set;
  const ast::Accessor* accessor = findAccessor(place.decl(), *kind);
  if (accessor == nullptr) {
    accessor = findAccessor(place.decl(), isSetter ? AccessorKind::Modify : AccessorKind::Read);
  }
  if (accessor != nullptr && accessor->selfAccess != SelfAccess::Default) {
    return accessor->selfAccess;
  }
  const bool mutates = isSetter || hasModifier(place.decl(), "lazy");
  return mutates && !isReference(lookup, place.parent()) ? SelfAccess::Mutating
                                                         : SelfAccess::Default;
}

Ownership ownershipOf(SelfAccess access) {
  switch (access) {
    case SelfAccess::Mutating:
      return Ownership::Inout;
    case SelfAccess::Borrowing:
      return Ownership::Borrowing;
    case SelfAccess::Consuming:
      return Ownership::Consuming;
    default:
      return Ownership::Default;
  }
}

Input newValueOf(const ast::Decl& storage, const Type& type) {
  const ast::Accessor* setter = findAccessor(storage, AccessorKind::Set);
  const bool named = setter != nullptr && !setter->valueName.empty();
  return {.type = {type}, .name = named ? setter->valueName : "newValue"};
}

template <class Replace>
void replaceTypes(Function& function, const Replace& replace) {
  for (Input& parameter : function.parameters) parameter.type.type = replace(parameter.type.type);
  if (function.self) function.self->type = replace(function.self->type);
  function.result = replace(function.result);
}

}  // namespace

const ast::ParameterType& Function::input(Slot slot) const {
  return slot.kind == Slot::Kind::Self ? self.value() : parameters.at(slot.position).type;
}

Type Function::typeOf(Slot slot) const {
  if (slot.kind != Slot::Kind::Result) return input(slot).type;
  const auto* tuple = result.as<ast::TupleType>();
  return tuple != nullptr ? tuple->elements.at(slot.position).type : result;
}

bool Function::isInout(Slot slot) const {
  return slot.kind != Slot::Kind::Result && input(slot).ownership == Ownership::Inout;
}

bool Function::isMutating() const { return self && self->ownership == Ownership::Inout; }

std::vector<Slot> Function::inputs() const {
  std::vector<Slot> slots;
  slots.reserve(parameters.size() + 1);
  if (self) slots.push_back(selfSlot);
  for (std::size_t i = 0; i < parameters.size(); ++i) slots.push_back(parameterSlot(i));
  return slots;
}

std::vector<Slot> Function::formalResults() const {
  const auto* tuple = result.as<ast::TupleType>();
  const std::size_t count = tuple != nullptr ? tuple->elements.size() : 1;
  std::vector<Slot> slots;
  for (std::uint32_t i = 0; i < count; ++i) slots.push_back({Slot::Kind::Result, i});
  return slots;
}

Slot parameterSlot(std::size_t position) {
  return {Slot::Kind::Parameter, static_cast<std::uint32_t>(position)};
}

Function writtenFunction(const ast::Lookup& lookup, const ast::DeclRef& place,
                         std::optional<AccessorKind> accessor) {
  const ast::Decl& decl = place.decl();
  Function function{.result = writtenResult(decl), .accessor = accessor};
  if (accessor == AccessorKind::Set) {
    function.parameters.push_back(newValueOf(decl, std::exchange(function.result, Type())));
  }
  if (const ast::Signature* signature = signatureOf(decl)) {
    for (const ast::Parameter& parameter : signature->parameters) {
      Input input{parameter.type, parameter.label, parameter.name};
      input.type.type = nameOpaqueTypes(parameter.type.type, function.opaqueParameters);
      if (accessor && input.type.variadic) {
        // The subscript has gathered the arguments by the time that an accessor is called.
        input.type = {ast::arrayOf(input.type.type)};
      }
      // On a declaration it is accepted and means nothing.
      input.type.noDerivative = false;
      function.parameters.push_back(std::move(input));
    }
  }
  if (place.owner() == nullptr) return function;
  const Type self = lookup.selfType(place).value();
  if (const auto* initializer = decl.as<ast::InitializerDecl>()) {
    function.result = initializer->failable ? ast::optionalOf(self) : self;
  } else if (decl.modifiers.membership == ast::Membership::Instance) {
    function.self = {self, ownershipOf(selfAccessOf(lookup, place, accessor))};
  }
  return function;
}

Function canonicalFunction(const ast::Lookup& lookup, const ast::DeclRef& place,
                           std::optional<AccessorKind> accessor) {
  Function function = writtenFunction(lookup, place, accessor);
  replaceTypes(function, [&](const Type& type) { return lookup.canonical(type, place); });
  if (accessor == AccessorKind::Set) {
    Type& value = function.parameters.front().type.type;
    if (const auto* closure = value.as<ast::FunctionType>()) {
      ast::FunctionType stored = *closure;
      stored.escaping = true;
      value = std::move(stored);
    }
  }
  return function;
}

Function reducedFunction(const Environment& environment, const ast::DeclRef& place,
                         std::optional<AccessorKind> accessor) {
  Function function = canonicalFunction(environment.lookup(), place, accessor);
  replaceTypes(function, [&](const Type& type) {
    Type reduced = environment.reduce(type);
    // The original passes such a value whole, and its derivative by elements.
    if (isTypeParameter(type) && reduced.as<ast::TupleType>() != nullptr) {
      throw Undecidable("a same-type requirement turns a generic parameter into a tuple");
    }
    return reduced;
  });
  return function;
}

Function functionOf(const ast::FunctionType& type) {
  Function function{.result = type.result};
  for (const ast::ParameterType& parameter : type.parameters) {
    function.parameters.push_back({parameter});
  }
  return function;
}

}  // namespace wrtcheck::reference
