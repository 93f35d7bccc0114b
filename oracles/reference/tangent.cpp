#include "oracles/reference/tangent.h"

#include <algorithm>
#include <utility>

#include "oracles/reference/conformance.h"
#include "oracles/reference/standard_library.h"

namespace wrtcheck::reference {
namespace {

using ast::Library;
using ast::Type;

struct StoredProperty {
  const ast::Decl* decl;
  Type type;  // Canonical, in terms of its owner's generic parameters.
};

bool mayBeWrapped(const ast::Decl& property) {
  return std::any_of(property.attributes.begin(), property.attributes.end(),
                     [](const ast::Attribute& attribute) {
                       return std::holds_alternative<ast::OtherAttribute>(attribute);
                     });
}

std::vector<StoredProperty> storedProperties(const ast::Lookup& lookup, const Type& type) {
  const ast::DeclRef* declaration = lookup.declaration(type);
  if (declaration == nullptr) throw Undecidable("the fields of a library type cannot be seen");
  std::vector<StoredProperty> properties;
  for (const ast::Decl& member : *membersOf(declaration->decl())) {
    if (!isStored(member) || member.modifiers.membership != ast::Membership::Instance ||
        member.modifiers.isOverride) {
      continue;
    }
    const std::optional<Type>& written = member.as<ast::VariableDecl>()->type;
    const bool plain = written && !mayBeWrapped(member);
    properties.push_back({&member, plain ? lookup.canonical(*written, *declaration)
                                         : Type(ast::UnknownType{"the type of " + member.name})});
  }
  return properties;
}

// The compiler synthesizes one tangent for all generic arguments, from what the type or extension
// that states the conformance knows about them.
Environment conformanceEnvironment(const Environment& environment, const Type& type) {
  const auto found = findConformance(environment.lookup(), type, Library::Differentiable);
  if (!found || !found->body) throw Undecidable("no tangent is synthesized for the type");
  return environment.at(*found->body);
}

bool isExcluded(const StoredProperty& property) {
  return has(property.decl->attributes, ast::PlainAttribute::NoDerivative);
}

// Source: canDeriveTangentVectorAsSelf. A `let` field does not stand in the way.
bool synthesizesItself(const Environment& environment, const Type& type) {
  if (!environment.conforms(type, Library::AdditiveArithmetic)) return false;
  const ast::Lookup& lookup = environment.lookup();
  const Environment generic = conformanceEnvironment(environment, type);
  const Type self = lookup.declaredType(*lookup.declaration(type));
  if (!generic.satisfies(conformance(self, Library::AdditiveArithmetic))) return false;
  const std::vector<StoredProperty> properties = storedProperties(lookup, type);
  return std::none_of(properties.begin(), properties.end(), isExcluded) &&
         std::all_of(properties.begin(), properties.end(), [&](const StoredProperty& property) {
           const Type field = generic.reduce(property.type);
           return generic.isDifferentiable(field) && isOwnTangent(generic, field);
         });
}

Type arrayTangent(const Environment& environment, const Type& array) {
  const Type element = environment.reduce(tangentMember(children(array).front()));
  return ast::MemberType{ast::LibraryType{Library::Array, {element}},
                         std::string(differentiableView)};
}

Type libraryTangent(const Environment& environment, const Type& type) {
  const Library name = type.as<ast::LibraryType>()->name;
  if (isFloatingPoint(name) || ast::isSimd(name) || name == Library::AnyDerivative) return type;
  if (name == Library::AnyDifferentiable) return Library::AnyDerivative;
  if (name == Library::Array) return arrayTangent(environment, type);
  if (name == Library::Optional) return tangentMember(type);
  return ast::UnknownType{std::string(ast::tangentVector)};
}

bool protocolSuppliesTangent(const ast::Lookup& lookup, const Type& type) {
  for (const ast::DeclRef& body : lookup.conformingBodies(type)) {
    for (const Type& protocol : lookup.declaredProtocols(body)) {
      const Type alias = ast::DeclaredType{std::string(ast::tangentVector), {}, protocol};
      if (lookup.declaration(alias) != nullptr) return true;
    }
  }
  return false;
}

Type tupleTangent(const Environment& environment, const ast::TupleType& tuple) {
  ast::TupleType tangent;
  for (const ast::TupleElement& element : tuple.elements) {
    if (auto part = tangentOf(environment, element.type)) {
      tangent.elements.push_back({std::move(*part), element.label});
    }
  }
  return tangent.elements.size() == 1 ? tangent.elements.front().type : Type(std::move(tangent));
}

}  // namespace

std::optional<Type> tangentOf(const Environment& environment, const Type& type) {
  if (const auto* tuple = type.as<ast::TupleType>()) return tupleTangent(environment, *tuple);
  if (!environment.isDifferentiable(type)) return std::nullopt;
  return environment.reduce(tangentMember(type));
}

bool hasTangent(const Environment& environment, const Type& type) {
  return type.as<ast::TupleType>() != nullptr || environment.isDifferentiable(type);
}

bool isOwnTangent(const Environment& environment, const Type& type) {
  const std::optional<Type> tangent = tangentOf(environment, type);
  return tangent && environment.satisfies(sameType(type, *tangent));
}

Type impliedTangent(const Environment& environment, const Type& type) {
  const ast::Lookup& lookup = environment.lookup();
  const ast::UnknownType none{std::string(ast::tangentVector)};
  if (const auto* tangent = type.as<ast::MemberType>()) {
    return tangent->name == differentiableView ? arrayTangent(environment, tangent->base) : type;
  }
  if (!environment.isDifferentiable(type)) return none;
  if (type.as<ast::LibraryType>() != nullptr) return libraryTangent(environment, type);
  if (const std::optional<Type> superclass = lookup.superclass(type)) {
    const Type inherited = environment.reduce(*superclass);
    if (environment.isDifferentiable(inherited)) return impliedTangent(environment, inherited);
  }
  const auto kind = lookup.nominalKind(type);
  const bool isStruct = kind == ast::NominalKind::Struct;
  if ((!isStruct && kind != ast::NominalKind::Class) || protocolSuppliesTangent(lookup, type)) {
    return none;
  }
  return isStruct && synthesizesItself(environment, type) ? type : tangentMember(type);
}

std::vector<Field> storedFields(const Environment& environment, const Type& type) {
  const auto arguments = environment.lookup().substitutions(type);
  std::vector<Field> fields;
  for (const StoredProperty& property : storedProperties(environment.lookup(), type)) {
    fields.push_back(
        {property.decl->name, environment.reduce(substitute(property.type, arguments))});
  }
  return fields;
}

// Source: getStoredPropertiesForDifferentiation.
std::vector<Field> tangentFields(const Environment& environment, const Type& type) {
  const ast::Lookup& lookup = environment.lookup();
  const Environment generic = conformanceEnvironment(environment, type);
  const auto arguments = lookup.substitutions(type);
  std::vector<Field> fields;
  for (const StoredProperty& property : storedProperties(lookup, type)) {
    if (isExcluded(property)) continue;
    const Type field = generic.reduce(property.type);
    // `move(by:)` changes an object without changing the reference to it.
    const bool movable =
        !property.decl->as<ast::VariableDecl>()->constant || isClassOrActor(lookup, field);
    if (!movable || !generic.isDifferentiable(field)) continue;
    fields.push_back(
        {property.decl->name, environment.reduce(tangentMember(substitute(field, arguments)))});
  }
  return fields;
}

}  // namespace wrtcheck::reference
