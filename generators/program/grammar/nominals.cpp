#include "generators/program/grammar/nominals.h"

#include "generators/program/grammar/types.h"

namespace wrtcheck::generators::programs {
namespace {

void addField(Draft& draft, Nominal& nominal, Type type) {
  nominal.fields.push_back({draft.ids.next<FieldId>(), std::move(type)});
}

Nominal drawEnum(Draft& draft) {
  Nominal made{draft.ids.next<NominalId>(), Nominal::Kind::Enum};
  while (made.fields.size() < 2) {
    const bool active = draft.chance(draft.policy.nominals.activePayload, Feature::ActiveEnum);
    addField(draft, made, drawType(draft, active ? Need::Conforming : Need::Plain, 0));
  }
  return made;
}

void makeGeneric(Draft& draft, Nominal& nominal) {
  const Policy::Nominals& policy = draft.policy.nominals;
  nominal.generic = draft.ids.next<GenericId>();
  nominal.conditional = !isClass(nominal) && draft.chance(policy.conditional, Feature::Conditional);
  const Type variable = variableType(*nominal.generic);
  addField(draft, nominal,
           draft.chance(policy.genericArray, Feature::Arrays) ? arrayOf(variable) : variable);
}

void addDifferentiableFields(Draft& draft, Nominal& nominal, unsigned depth) {
  const Policy::Nominals& policy = draft.policy.nominals;
  const bool large = !isClass(nominal) && draft.chance(policy.large, Feature::LargeStruct);
  const std::size_t count = nominal.tangent == Nominal::Tangent::Alias
                                ? 1
                                : draft.within(large ? policy.manyFields : policy.fields);
  while (nominal.fields.size() < count) {
    const bool scalar = nominal.tangent == Nominal::Tangent::Itself || nominal.fields.size() > 1;
    addField(draft, nominal,
             scalar ? drawScalarType(draft) : drawType(draft, Need::Conforming, depth - 1));
  }
  if (isClass(nominal) || nominal.tangent != Nominal::Tangent::Synthesized) return;
  using enum Field::Storage;
  for (Field& each : nominal.fields) {
    each.storage = draft.vary<Field::Storage>(policy.customStorage, {Plain, Observed, Wrapped});
  }
}

void addNoDerivativeFields(Draft& draft, Nominal& nominal, unsigned depth) {
  const Policy::Nominals& policy = draft.policy.nominals;
  while (nominal.fields.size() < policy.mostWithNoDerivative &&
         draft.chance(policy.noDerivative, Feature::NoDerivativeField)) {
    const Type type =
        draft.chance(policy.noDerivativeFunction, Feature::StoredFunction) ? drawFunctionType(draft)
        : draft.chance(policy.noDerivativePlain) ? drawType(draft, Need::Plain, 1)
                                                 : drawType(draft, Need::Conforming, depth - 1);
    draft.insertAnywhere(nominal.fields, Field{draft.ids.next<FieldId>(), type, true});
  }
}

Nominal drawStructOrClass(Draft& draft, Nominal::Kind kind, unsigned depth) {
  using enum Nominal::Tangent;
  const Policy::Nominals& policy = draft.policy.nominals;
  Nominal made{draft.ids.next<NominalId>(), kind};
  const bool isStruct = kind == Nominal::Kind::Struct;
  const Percent finalOdds = draft.calleesHidden ? policy.finalClassIfHidden : policy.finalClass;
  if (!isStruct && draft.chance(finalOdds, Feature::FinalClass)) {
    made.kind = Nominal::Kind::FinalClass;
  }
  if (draft.chance(policy.generic, Feature::GenericType)) {
    makeGeneric(draft, made);
  } else if (isStruct) {
    made.tangent =
        draft.vary<Nominal::Tangent>(policy.customTangent, {Synthesized, Itself, Explicit, Alias});
  }
  addDifferentiableFields(draft, made, depth);
  const bool hasTangentStruct = made.tangent == Synthesized || made.tangent == Explicit;
  if (hasTangentStruct) addNoDerivativeFields(draft, made, depth);
  if (hasTangentStruct && !made.generic) {
    using Extension = Nominal::TangentExtension;
    made.tangentExtension = draft.vary<Extension>(
        policy.tangentExtension, {Extension::None, Extension::Member, Extension::Conformance});
  }
  made.explicitInit =
      isStruct && !hasWrapper(made) && draft.chance(policy.explicitInit, Feature::ExplicitInit);
  made.frozen = isStruct && draft.chance(policy.frozen, Feature::Frozen);
  return made;
}

Nominal drawSubclass(Draft& draft, NominalId base) {
  const Policy::Nominals& policy = draft.policy.nominals;
  const bool isFinal = draft.chance(policy.finalClass, Feature::FinalClass);
  Nominal made{.id = draft.ids.next<NominalId>(),
               .kind = isFinal ? Nominal::Kind::FinalClass : Nominal::Kind::Class,
               .base = base};
  if (draft.chance(policy.subclassField, Feature::SubclassField)) {
    addField(draft, made, drawScalarType(draft));
    made.fields[0].noDerivative = draft.chance(policy.subclassConstant);
  }
  return made;
}

NominalId addNominal(Draft& draft, Nominal::Kind kind, unsigned depth) {
  draft.frames.push_back({.isField = true});
  const Nominal made =
      kind == Nominal::Kind::Enum ? drawEnum(draft) : drawStructOrClass(draft, kind, depth);
  draft.frames.pop_back();
  draft.program.nominals.push_back(made);
  if (made.kind == Nominal::Kind::Class && !made.generic &&
      draft.chance(draft.policy.nominals.subclass, Feature::Subclass)) {
    draft.program.nominals.push_back(drawSubclass(draft, made.id));
  }
  return made.id;
}

}  // namespace

Type drawNominalType(Draft& draft, Nominal::Kind kind, unsigned depth) {
  const Policy::Nominals& policy = draft.policy.nominals;
  std::vector<NominalId> alike;
  for (const Nominal& each : draft.program.nominals) {
    if (!each.base && (each.kind == kind || (isClass(each) && kind == Nominal::Kind::Class))) {
      alike.push_back(each.id);
    }
  }
  if (alike.empty() && draft.frame().isField && !draft.chance(policy.firstInField)) {
    return drawScalarType(draft);
  }
  const bool isNew =
      alike.empty() || (alike.size() < policy.mostOfKind && draft.chance(policy.another));
  const NominalId id = isNew ? addNominal(draft, kind, depth) : draft.oneOf(alike);
  if (!nominalOf(draft.program, id).generic) return nominalType(id);
  return nominalType(id, {drawType(draft, Need::Conforming, depth - 1)});
}

Type drawExistentialType(Draft& draft) {
  const Type drawn = drawType(draft, Need::Conforming, 1);
  const Type host = canConform(draft.program, drawn) ? drawn : draft.mainScalar;
  return {TypeKind::Existential, addProtocol(draft, host, Nominal::Kind::PlainProtocol)};
}

bool canConform(const Program& program, const Type& host) {
  if (!host.is(TypeKind::Nominal)) return isArithmetic(host);
  const Nominal::Kind kind = nominalOf(program, host.nominal()).kind;
  return host.parts().empty() &&
         (kind == Nominal::Kind::Struct || kind == Nominal::Kind::FinalClass);
}

NominalId addProtocol(Draft& draft, const Type& host, Nominal::Kind kind, const Type& associated) {
  const auto id = draft.ids.next<NominalId>();
  draft.program.nominals.push_back({.id = id, .kind = kind, .associated = !isVoid(associated)});
  draft.program.conformances.push_back({id, host, associated});
  return id;
}

}  // namespace wrtcheck::generators::programs
