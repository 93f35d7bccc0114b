#include <algorithm>

#include "generators/signature/edits/passes.h"

// Moves a type towards being a struct whose conformances are derived and stated in place.
namespace wrtcheck::generators {

using namespace ast;

namespace {

// The extensions of the type `owner`, and the direct members of it and of those.
std::vector<DeclId> partsOfType(const CaseShrinker& shrinker, DeclId owner) {
  const Lookup& lookup = shrinker.lookup();
  const Type type = lookup.declaredType(shrinker.ref(owner));
  std::vector<DeclId> parts;
  for (DeclId id = 0; id < shrinker.size(); ++id) {
    const DeclRef& ref = shrinker.ref(id);
    const bool extends =
        ref.decl().as<ExtensionDecl>() != nullptr && lookup.declaredType(ref) == type;
    if (extends || (ref.owner() != nullptr && lookup.declaredType(ref.parent()) == type)) {
      parts.push_back(id);
    }
  }
  return parts;
}

// Whether something inherits from the type, or is bounded by it.
bool isInherited(const CaseShrinker& shrinker, const std::string& name) {
  const auto names = [&](const Type& type) {
    return type.as<DeclaredType>() != nullptr && type.as<DeclaredType>()->name == name;
  };
  for (DeclId id = 0; id < shrinker.size(); ++id) {
    for (const auto* list : constraintLists(shrinker[id])) {
      if (std::any_of(list->begin(), list->end(), names)) return true;
    }
    for (const auto* clause : whereClauses(shrinker[id])) {
      for (const Requirement& each : *clause) {
        if (names(each.constraint)) return true;
      }
    }
  }
  return false;
}

void becomeStruct(CaseShrinker& shrinker, DeclId owner, const std::vector<DeclId>& parts) {
  const Lookup& lookup = shrinker.lookup();
  if (isKind(&shrinker[owner], NominalKind::Struct) ||
      isInherited(shrinker, shrinker[owner].name) ||
      lookup.superclass(lookup.declaredType(shrinker.ref(owner)))) {
    return;
  }
  shrinker.propose([&](CaseEdit& edit) {
    edit[owner].as<NominalDecl>()->kind = NominalKind::Struct;
    edit[owner].modifiers = {.access = std::min(edit[owner].modifiers.access, Access::Public)};
    for (const DeclId id : parts) {
      Decl& member = edit[id];
      if (member.as<EnumCaseDecl>() != nullptr || member.as<DeinitDecl>() != nullptr)
        edit.remove(id);
      leaveClass(member);
    }
  });
}

void deriveConformance(CaseShrinker& shrinker, const std::vector<DeclId>& parts) {
  shrinker.propose([&](CaseEdit& edit) {
    for (const DeclId id : parts) {
      if (edit[id].name == tangentVector || edit[id].name == "move") edit.remove(id);
    }
  });
}

void mergeExtension(CaseShrinker& shrinker, DeclId owner, DeclId part) {
  const auto* extension = shrinker[part].as<ExtensionDecl>();
  if (extension == nullptr || !extension->where.empty()) return;
  const auto& members = extension->members;
  if (std::any_of(members.begin(), members.end(),
                  [](const Decl& each) { return each.as<InitializerDecl>() != nullptr; })) {
    return;  // In the body, it would displace the implicit initializers.
  }
  shrinker.propose([&](CaseEdit& edit) {
    NominalDecl& nominal = *edit[owner].as<NominalDecl>();
    nominal.inherited.insert(nominal.inherited.end(), extension->inherited.begin(),
                             extension->inherited.end());
    nominal.members.insert(nominal.members.end(), members.begin(), members.end());
    edit.remove(part);
  });
}

}  // namespace

void simplifyNominals(CaseShrinker& shrinker) {
  for (DeclId id = 0; id < shrinker.size() && !shrinker.stopped(); ++id) {
    const auto* nominal = shrinker[id].as<NominalDecl>();
    if (nominal == nullptr || nominal->kind == NominalKind::Protocol) continue;
    const std::vector<DeclId> parts = partsOfType(shrinker, id);
    becomeStruct(shrinker, id, parts);
    if (nominal->kind != NominalKind::Enum) deriveConformance(shrinker, parts);
    for (const DeclId part : parts) mergeExtension(shrinker, id, part);
  }
}

}  // namespace wrtcheck::generators
