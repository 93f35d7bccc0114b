#include <algorithm>

#include "generators/signature/edits/passes.h"

// Moves a type towards being a struct whose conformances are derived and stated in place.
namespace wrtcheck::generators {

using namespace ast;

namespace {

// The extensions of the type `owner`, and the direct members of it and of those.
std::vector<DeclId> partsOfType(const Workshop& workshop, DeclId owner) {
  const Lookup& lookup = workshop.lookup();
  const Type type = lookup.declaredType(workshop.ref(owner));
  std::vector<DeclId> parts;
  for (DeclId id = 0; id < workshop.size(); ++id) {
    const DeclRef& ref = workshop.ref(id);
    const bool extends =
        ref.decl().as<ExtensionDecl>() != nullptr && lookup.declaredType(ref) == type;
    if (extends || (ref.owner() != nullptr && lookup.declaredType(ref.parent()) == type)) {
      parts.push_back(id);
    }
  }
  return parts;
}

// Whether something inherits from the type, or is bounded by it.
bool isInherited(const Workshop& workshop, const std::string& name) {
  const auto names = [&](const Type& type) {
    return type.as<DeclaredType>() != nullptr && type.as<DeclaredType>()->name == name;
  };
  for (DeclId id = 0; id < workshop.size(); ++id) {
    for (const auto* list : constraintLists(workshop[id])) {
      if (std::any_of(list->begin(), list->end(), names)) return true;
    }
    for (const auto* clause : whereClauses(workshop[id])) {
      for (const Requirement& each : *clause) {
        if (names(each.constraint)) return true;
      }
    }
  }
  return false;
}

void becomeStruct(Workshop& workshop, DeclId owner, const std::vector<DeclId>& parts) {
  const Lookup& lookup = workshop.lookup();
  if (isKind(&workshop[owner], NominalKind::Struct) ||
      isInherited(workshop, workshop[owner].name) ||
      lookup.superclass(lookup.declaredType(workshop.ref(owner)))) {
    return;
  }
  workshop.propose([&](Edit& edit) {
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

void deriveConformance(Workshop& workshop, const std::vector<DeclId>& parts) {
  workshop.propose([&](Edit& edit) {
    for (const DeclId id : parts) {
      if (edit[id].name == tangentVector || edit[id].name == "move") edit.remove(id);
    }
  });
}

void mergeExtension(Workshop& workshop, DeclId owner, DeclId part) {
  const auto* extension = workshop[part].as<ExtensionDecl>();
  if (extension == nullptr || !extension->where.empty()) return;
  const auto& members = extension->members;
  if (std::any_of(members.begin(), members.end(),
                  [](const Decl& each) { return each.as<InitializerDecl>() != nullptr; })) {
    return;  // In the body, it would displace the implicit initializers.
  }
  workshop.propose([&](Edit& edit) {
    NominalDecl& nominal = *edit[owner].as<NominalDecl>();
    nominal.inherited.insert(nominal.inherited.end(), extension->inherited.begin(),
                             extension->inherited.end());
    nominal.members.insert(nominal.members.end(), members.begin(), members.end());
    edit.remove(part);
  });
}

}  // namespace

void simplifyNominals(Workshop& workshop) {
  for (DeclId id = 0; id < workshop.size() && !workshop.stopped(); ++id) {
    const auto* nominal = workshop[id].as<NominalDecl>();
    if (nominal == nullptr || nominal->kind == NominalKind::Protocol) continue;
    const std::vector<DeclId> parts = partsOfType(workshop, id);
    becomeStruct(workshop, id, parts);
    if (nominal->kind != NominalKind::Enum) deriveConformance(workshop, parts);
    for (const DeclId part : parts) mergeExtension(workshop, id, part);
  }
}

}  // namespace wrtcheck::generators
