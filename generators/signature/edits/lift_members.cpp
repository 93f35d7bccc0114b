#include <algorithm>
#include <utility>

#include "generators/signature/edits/passes.h"
#include "generators/signature/grammar/build.h"

// Moves a declaration towards being a free function: an accessor or initializer becomes a method,
// and a method leaves its type's body, then its type, for Float, and at last for the top level.
namespace wrtcheck::generators {

using namespace ast;

namespace {

void replaceSelf(Decl& decl, const Type& replacement) {
  for (Type* type : writtenTypes(decl)) {
    *type = rewritten(*type, [&](const Type& node) {
      return node.as<SelfType>() != nullptr ? replacement : node;
    });
  }
}

void giveBody(Decl& decl) {
  auto* function = decl.as<FunctionDecl>();
  if (function == nullptr || function->body) return;
  function->body = function->signature.result.isVoid() ? Body{} : returning(stubCall());
}

void dropSelf(Decl& decl) {
  for (auto* wrt : wrtClauses(decl)) std::erase(*wrt, WrtEntry(WrtSelf{}));
}

void passSelf(Decl& decl, const Type& self) {
  Parameter parameter = labelled("this", self);
  if (decl.modifiers.selfAccess == SelfAccess::Mutating)
    parameter.type.ownership = Ownership::Inout;
  std::vector<Parameter>& parameters = signatureOf(decl)->parameters;
  parameters.insert(parameters.begin(), parameter);
  for (auto* wrt : wrtClauses(decl)) {
    for (WrtEntry& entry : *wrt) {
      if (auto* index = std::get_if<WrtIndex>(&entry)) ++index->index;
      if (std::holds_alternative<WrtSelf>(entry)) entry = WrtName{parameter.name};
    }
  }
}

// Makes the generic parameters around a function its own.
void adoptGenerics(const Lookup& lookup, const DeclRef& ref, Decl& decl) {
  Generics& generics = signatureOf(decl)->generics;
  for (const std::string& name : lookup.genericParameters(ref.parent())) {
    generics.parameters.push_back({name == "Self" ? "This" : name});
  }
  for (Requirement& each : lookup.requirements(ref.parent()))
    generics.where.push_back(std::move(each));
  for (Type* type : writtenTypes(decl)) *type = substitute(*type, {{"Self", variable("This")}});
}

// Moves the family of `id` out of wherever it is, changed by `change`.
void relocate(CaseShrinker& shrinker, DeclId id,
              const std::function<Decl(const DeclRef&, Decl)>& change) {
  std::vector<DeclId> moved = shrinker.family(id);
  std::erase_if(moved, [&](DeclId other) {
    return other != id &&
           (registrations(shrinker[other]).empty() || shrinker.ref(other).owner() == nullptr);
  });
  shrinker.propose([&](CaseEdit& edit) {
    for (const DeclId each : moved) {
      Decl decl = shrinker[each];
      giveBody(decl);
      edit.append(each, change(shrinker.ref(each), std::move(decl)));
      edit.remove(each);
    }
  });
}

void proposeFreeFunction(CaseShrinker& shrinker, DeclId id, bool keepSelf) {
  const Lookup& lookup = shrinker.lookup();
  relocate(shrinker, id, [&](const DeclRef& ref, Decl decl) {
    if (signatureOf(decl) == nullptr) return decl;
    if (const std::optional<Type> self = lookup.selfType(ref)) {
      replaceSelf(decl, *self);
      keepSelf ? passSelf(decl, *self) : dropSelf(decl);
    }
    adoptGenerics(lookup, ref, decl);
    decl.modifiers = {};
    return decl;
  });
}

void proposeExtension(CaseShrinker& shrinker, DeclId id, const Type& extended) {
  relocate(shrinker, id, [&](const DeclRef&, Decl decl) {
    if (extended.is(Library::Float)) leaveClass(decl);
    return extensionDecl(extended, {std::move(decl)});
  });
}

// The getter of a property or subscript, or an initializer, as a method.
void becomeMethod(Decl& decl, const Type& self) {
  Signature signature = signatureOf(decl) != nullptr ? *signatureOf(decl) : Signature{};
  if (const auto* property = decl.as<VariableDecl>())
    signature.result = property->type.value_or(self);
  if (const auto* initializer = decl.as<InitializerDecl>()) {
    signature.result = initializer->failable ? optionalOf(self) : self;
    decl.modifiers = {.membership = Membership::Static};
  }
  if (const Accessor* getter = findAccessor(decl, AccessorKind::Get)) {
    decl.attributes.insert(decl.attributes.end(), getter->attributes.begin(),
                           getter->attributes.end());
    signature.effects = getter->effects;
    if (getter->selfAccess == SelfAccess::Mutating) decl.modifiers.selfAccess = getter->selfAccess;
  }
  decl.modifiers.setterAccess = Access::Default;
  decl.name = "method";
  decl.node = FunctionDecl{std::move(signature), returning(stubCall())};
}

void liftMember(CaseShrinker& shrinker, DeclId id) {
  const Lookup& lookup = shrinker.lookup();
  const DeclRef& ref = shrinker.ref(id);
  const Decl& decl = ref.decl();
  const bool isFunction = decl.as<FunctionDecl>() != nullptr;
  const bool isRequirement = isKind(ref.owner(), NominalKind::Protocol);
  const Type owner = lookup.declaredType(ref.parent());
  if (isFunction) {
    proposeFreeFunction(shrinker, id, false);
    if (decl.modifiers.membership == Membership::Instance) proposeFreeFunction(shrinker, id, true);
  } else if (!isRequirement && isAttributed(decl)) {
    shrinker.proposeFor(id, [&](Decl& changed) { becomeMethod(changed, *lookup.selfType(ref)); });
  }
  if (isStored(decl) || (isRequirement && !isFunction)) return;
  if (!owner.is(Library::Float)) proposeExtension(shrinker, id, Library::Float);
}

}  // namespace

void liftMembers(CaseShrinker& shrinker) {
  for (DeclId id = 0; id < shrinker.size() && !shrinker.stopped(); ++id) {
    const DeclRef& ref = shrinker.ref(id);
    const Decl& decl = ref.decl();
    if (ref.path.size() == 1 || mayWitnessLibrary(decl) || !registrations(decl).empty()) continue;
    if (ref.owner() == nullptr) {
      if (decl.as<FunctionDecl>() != nullptr) proposeFreeFunction(shrinker, id, false);
    } else if (signatureOf(decl) != nullptr || decl.as<VariableDecl>() != nullptr) {
      liftMember(shrinker, id);
    }
  }
}

}  // namespace wrtcheck::generators
