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
void changeSignatures(CaseShrinker& shrinker, DeclId id,
                      const std::function<void(Signature&)>& change) {
  shrinker.proposeForFamily(id, [&](Decl& decl) {
    if (Signature* signature = signatureOf(decl)) change(*signature);
  });
}

void simplifySignature(CaseShrinker& shrinker, DeclId id, const Signature& signature) {
  for (std::size_t i = 0; i < signature.parameters.size(); ++i) {
    const ParameterType& type = signature.parameters[i].type;
    for (const ParameterType& plainer : plainerParameters(type)) {
      changeSignatures(shrinker, id, [&](Signature& each) {
        if (each.parameters.at(i).type == type) each.parameters[i].type = plainer;
      });
    }
    shrinker.proposeFor(id,
                        [&](Decl& decl) { signatureOf(decl)->parameters[i].defaultValue.reset(); });
  }
  for (const Effects& fewer : fewerEffects(signature.effects)) {
    changeSignatures(shrinker, id, [&](Signature& each) {
      if (each.effects == signature.effects) each.effects = fewer;
    });
  }
  changeSignatures(shrinker, id, [](Signature& each) { each.sendingResult = false; });
  shrinker.proposeForFamily(id, [](Decl& decl) {
    if (signatureOf(decl) != nullptr) labelPlainly(decl);
  });
  shrinker.proposeForFamily(id, [](Decl& decl) {
    if (auto* initializer = decl.as<InitializerDecl>()) initializer->failable = false;
  });
}

void simplifyAccessors(CaseShrinker& shrinker, DeclId id, const std::vector<Accessor>& accessors) {
  for (const Accessor& accessor : accessors) {
    const auto isSame = [&](const Accessor& each) { return each.kind == accessor.kind; };
    const auto change = [&](const std::function<void(std::vector<Accessor>&)>& apply) {
      shrinker.proposeForFamily(id, [&](Decl& decl) {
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

void simplifyModifiers(CaseShrinker& shrinker, DeclId id) {
  const Modifiers& modifiers = shrinker[id].modifiers;
  if (modifiers.selfAccess != SelfAccess::Default) {
    shrinker.proposeForFamily(id,
                              [](Decl& decl) { decl.modifiers.selfAccess = SelfAccess::Default; });
  }
  if (modifiers.membership != Membership::Instance && !isStored(shrinker[id])) {
    shrinker.proposeForFamily(id,
                              [](Decl& decl) { decl.modifiers.membership = Membership::Instance; });
  }
  shrinker.proposeFor(id, [](Decl& decl) { decl.modifiers.isFinal = false; });
  // Other declarations may depend on the access of a type, or of one with relatives.
  const bool isFree = shrinker.ref(id).path.size() == 1 && signatureOf(shrinker[id]) != nullptr;
  if (isFree || !registrations(shrinker[id]).empty()) shrinker.proposeFor(id, dropAccess);
}

}  // namespace

void dropModifiers(CaseShrinker& shrinker) {
  shrinker.propose([](CaseEdit& edit) {
    for (DeclId id = 0; id < edit.size(); ++id) dropAccess(edit[id]);
  });
  for (DeclId id = 0; id < shrinker.size() && !shrinker.stopped(); ++id) {
    const Decl& decl = shrinker[id];
    if (mayWitnessLibrary(decl) || decl.name == stubName) continue;
    simplifyModifiers(shrinker, id);
    if (const Signature* signature = signatureOf(decl)) simplifySignature(shrinker, id, *signature);
    if (const auto* accessors = accessorsOf(decl)) simplifyAccessors(shrinker, id, *accessors);
  }
}

}  // namespace wrtcheck::generators
