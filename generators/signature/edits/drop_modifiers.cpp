#include <algorithm>

#include "generators/signature/edits/passes.h"
#include "generators/signature/edits/simpler_types.h"
#include "generators/signature/grammar/build.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

void dropAccess(Decl& decl) {
  decl.modifiers.access = Access::Default;
  decl.modifiers.setterAccess = Access::Default;
  for (const PlainAttribute each : {PlainAttribute::Inlinable, PlainAttribute::UsableFromInline,
                                    PlainAttribute::AlwaysEmitIntoClient, PlainAttribute::Frozen}) {
    std::erase(decl.attributes, Attribute(each));
  }
}

void labelPlainly(Decl& decl) {
  std::vector<Parameter>& parameters = signatureOf(decl)->parameters;
  std::size_t unused = 0;
  const auto isTaken = [&](const Parameter& each) { return each.name == parameterName(unused); };
  for (Parameter& parameter : parameters) {
    while (std::any_of(parameters.begin(), parameters.end(), isTaken)) ++unused;
    if (parameter.name.empty()) parameter.name = parameterName(unused);
    parameter.label = decl.as<SubscriptDecl>() != nullptr ? "" : parameter.name;
  }
}

// Proposes `change` for those of the family that have a signature.
void changeSignatures(Workshop& workshop, DeclId id,
                      const std::function<void(Signature&)>& change) {
  workshop.proposeForFamily(id, [&](Decl& decl) {
    if (Signature* signature = signatureOf(decl)) change(*signature);
  });
}

void simplifySignature(Workshop& workshop, DeclId id, const Signature& signature) {
  for (std::size_t i = 0; i < signature.parameters.size(); ++i) {
    const ParameterType& type = signature.parameters[i].type;
    for (const ParameterType& plainer : plainerParameters(type)) {
      changeSignatures(workshop, id, [&](Signature& each) {
        if (each.parameters.at(i).type == type) each.parameters[i].type = plainer;
      });
    }
    workshop.proposeFor(id,
                        [&](Decl& decl) { signatureOf(decl)->parameters[i].defaultValue.reset(); });
  }
  for (const Effects& fewer : fewerEffects(signature.effects)) {
    changeSignatures(workshop, id, [&](Signature& each) {
      if (each.effects == signature.effects) each.effects = fewer;
    });
  }
  changeSignatures(workshop, id, [](Signature& each) { each.sendingResult = false; });
  workshop.proposeForFamily(id, [](Decl& decl) {
    if (signatureOf(decl) != nullptr) labelPlainly(decl);
  });
  workshop.proposeForFamily(id, [](Decl& decl) {
    if (auto* initializer = decl.as<InitializerDecl>()) initializer->failable = false;
  });
}

void simplifyAccessors(Workshop& workshop, DeclId id, const std::vector<Accessor>& accessors) {
  for (const Accessor& accessor : accessors) {
    const auto isSame = [&](const Accessor& each) { return each.kind == accessor.kind; };
    const auto change = [&](const std::function<void(std::vector<Accessor>&)>& apply) {
      workshop.proposeForFamily(id, [&](Decl& decl) {
        if (auto* own = accessorsOf(decl)) apply(*own);
      });
    };
    if (accessor.kind != AccessorKind::Get && accessor.kind != AccessorKind::Read) {
      change([&](std::vector<Accessor>& own) { std::erase_if(own, isSame); });
    }
    change([&](std::vector<Accessor>& own) {
      for (Accessor& each : own) {
        if (!isSame(each)) continue;
        each.selfAccess = SelfAccess::Default;
        each.effects = {};
      }
    });
  }
}

void simplifyModifiers(Workshop& workshop, DeclId id) {
  const Modifiers& modifiers = workshop[id].modifiers;
  if (modifiers.selfAccess != SelfAccess::Default) {
    workshop.proposeForFamily(id,
                              [](Decl& decl) { decl.modifiers.selfAccess = SelfAccess::Default; });
  }
  if (modifiers.membership != Membership::Instance && !isStored(workshop[id])) {
    workshop.proposeForFamily(id,
                              [](Decl& decl) { decl.modifiers.membership = Membership::Instance; });
  }
  workshop.proposeFor(id, [](Decl& decl) { decl.modifiers.isFinal = false; });
  // Other declarations may depend on the access of a type, or of one with relatives.
  const bool isFree = workshop.ref(id).path.size() == 1 && signatureOf(workshop[id]) != nullptr;
  if (isFree || !registrations(workshop[id]).empty()) workshop.proposeFor(id, dropAccess);
}

}  // namespace

void dropModifiers(Workshop& workshop) {
  workshop.propose([](Edit& edit) {
    for (DeclId id = 0; id < edit.size(); ++id) dropAccess(edit[id]);
  });
  for (DeclId id = 0; id < workshop.size() && !workshop.stopped(); ++id) {
    const Decl& decl = workshop[id];
    if (mayWitnessLibrary(decl) || decl.name == stubName) continue;
    simplifyModifiers(workshop, id);
    if (const Signature* signature = signatureOf(decl)) simplifySignature(workshop, id, *signature);
    if (const auto* accessors = accessorsOf(decl)) simplifyAccessors(workshop, id, *accessors);
  }
}

}  // namespace wrtcheck::generators
