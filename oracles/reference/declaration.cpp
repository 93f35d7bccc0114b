#include "oracles/reference/declaration.h"

#include <algorithm>

#include "oracles/reference/conformance.h"
#include "oracles/reference/undecidable.h"

namespace wrtcheck::reference {
namespace {

using ast::Access;
using ast::Type;

// `Self.TangentVector` names a type that is the same in every subclass.
bool mentionsSelf(const Type& type) {
  if (type.as<ast::SelfType>() != nullptr) return true;
  if (type.as<ast::MemberType>() != nullptr) return false;
  const auto* declared = type.as<ast::DeclaredType>();
  const std::vector<Type> parts = declared != nullptr ? declared->arguments : children(type);
  return std::any_of(parts.begin(), parts.end(), mentionsSelf);
}

Type ownerType(const ast::Lookup& lookup, const ast::DeclRef& place) {
  return place.owner() != nullptr ? lookup.declaredType(place.parent()) : Type();
}

}  // namespace

bool importsDifferentiation(const ast::Lookup& lookup, const ast::SourceFile& file) {
  if (lookup.imports(file).contains(ast::differentiationModule)) return true;
  if (const auto opaque = lookup.firstUnseen(lookup.imports(file)))
    throw Undecidable("'" + *opaque + "' may export _Differentiation");
  return false;
}

Type writtenResult(const ast::Decl& decl) {
  if (const ast::Signature* signature = signatureOf(decl)) return signature->result;
  const auto* variable = decl.as<ast::VariableDecl>();
  if (variable == nullptr || !variable->type) {
    throw Undecidable("the type of '" + decl.name + "' is not written");
  }
  return *variable->type;
}

bool hasModifier(const ast::Decl& decl, std::string_view modifier) {
  const std::vector<std::string>& written = decl.modifiers.others;
  return std::find(written.begin(), written.end(), modifier) != written.end();
}

bool isStorage(const ast::Decl& decl) { return accessorsOf(decl) != nullptr; }

bool isSettable(const ast::Decl& storage) {
  if (isStored(storage)) return !storage.as<ast::VariableDecl>()->constant;
  return findAccessor(storage, ast::AccessorKind::Set) != nullptr ||
         findAccessor(storage, ast::AccessorKind::Modify) != nullptr;
}

bool isCalledOnType(const ast::Decl& decl) {
  return decl.modifiers.membership != ast::Membership::Instance ||
         decl.as<ast::InitializerDecl>() != nullptr;
}

bool isLocal(const ast::DeclRef& place) {
  return place.path.size() > 1 && place.owner() == nullptr;
}

bool isRequirement(const ast::DeclRef& place) {
  const auto* owner = place.owner() != nullptr ? place.owner()->as<ast::NominalDecl>() : nullptr;
  return owner != nullptr && owner->kind == ast::NominalKind::Protocol;
}

bool isClassMember(const ast::Lookup& lookup, const ast::DeclRef& place) {
  const Type owner = ownerType(lookup, place);
  if (owner.as<ast::UnknownType>() != nullptr) requireKnown(owner);
  return isClassOrActor(lookup, owner);
}

bool inSameType(const ast::Lookup& lookup, const ast::DeclRef& left, const ast::DeclRef& right) {
  const Type one = ownerType(lookup, left);
  const Type other = ownerType(lookup, right);
  if (const auto* library = one.as<ast::LibraryType>()) return other.is(library->name);
  const ast::DeclRef* declared = lookup.declaration(one);
  return declared != nullptr ? declared == lookup.declaration(other) : one == other;
}

bool hasOpaqueResult(const ast::Decl& decl) {
  return !isStorage(decl) && contains(writtenResult(decl), [](const Type& part) {
    return part.as<ast::OpaqueType>() != nullptr;
  });
}

bool isNonFinalClassInitializer(const ast::Lookup& lookup, const ast::DeclRef& place) {
  if (place.decl().as<ast::InitializerDecl>() == nullptr || !isClassMember(lookup, place)) {
    return false;
  }
  const Type owner = ownerType(lookup, place);
  const ast::DeclRef* declaration = lookup.declaration(owner);
  return lookup.nominalKind(owner) == ast::NominalKind::Class &&
         (declaration == nullptr || !declaration->decl().modifiers.isFinal);
}

bool returnsDynamicSelf(const ast::Lookup& lookup, const ast::DeclRef& place) {
  return mentionsSelf(writtenResult(place.decl())) && isClassMember(lookup, place);
}

Access formalAccess(const ast::DeclRef& place, std::optional<ast::AccessorKind> accessor) {
  const ast::Modifiers& modifiers = place.decl().modifiers;
  if (accessor == ast::AccessorKind::Set && modifiers.setterAccess != Access::Default) {
    return modifiers.setterAccess;
  }
  if (modifiers.access != Access::Default) return modifiers.access;
  const ast::Decl* owner = place.owner();
  if (owner == nullptr) return isLocal(place) ? Access::Private : Access::Internal;
  const bool passesDown = owner->as<ast::ExtensionDecl>() != nullptr || isRequirement(place);
  return passesDown && owner->modifiers.access != Access::Default
             ? std::max(owner->modifiers.access, Access::FilePrivate)
             : Access::Internal;
}

}  // namespace wrtcheck::reference
