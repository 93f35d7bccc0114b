#include "generators/program/grammar/compounds.h"

#include <algorithm>

#include "generators/program/grammar/constants.h"
#include "generators/program/grammar/nominals.h"
#include "generators/program/grammar/paths.h"

namespace wrtcheck::generators::programs {
namespace {

Expression drawOptional(Draft& draft, const Type& type, const DrawPart& part) {
  const Policy::Compounds& policy = draft.policy.compounds;
  if (draft.mayFail && draft.chance(policy.nil, Feature::Nil)) return {type, Nil{}};
  const bool nested = type.inner().is(TypeKind::Optional);
  Unary made{!nested && draft.chance(policy.inject) ? UnaryOp::Inject : UnaryOp::Some,
             part(type.inner())};
  if (!nested && isVaried(draft, *made.operand) &&
      draft.chance(policy.optionalInit, Feature::OptionalInit)) {
    made.op = UnaryOp::OptionalInit;
  }
  return {type, std::move(made)};
}

Expression drawInstance(Draft& draft, const Type& type, const DrawPart& part) {
  // A copy, since the parts may declare more.
  const Nominal nominal = nominalOf(draft.program, type.nominal());
  if (nominal.kind == Nominal::Kind::Enum) {
    const Field& chosen = draft.oneOf(nominal.fields);
    return {type, EnumCase{chosen.id, part(chosen.type)}};
  }
  Construct made{nominal.id, {}};
  for (const Field& field : nominal.fields) {
    const Type held = fieldType(draft.program, type, field.id);
    made.arguments.push_back(field.noDerivative ? drawConstant(draft, held) : part(held));
  }
  const std::optional<NominalId> subclass = subclassOf(draft.program, nominal.id);
  if (subclass && draft.chance(draft.policy.compounds.subclass)) made.nominal = *subclass;
  return {type, std::move(made)};
}

}  // namespace

MaybeExpression drawCompound(Draft& draft, const Type& type, const DrawPart& part) {
  switch (type.kind()) {
    case TypeKind::Tuple: {
      TupleLiteral made;
      for (const Type& each : type.parts()) made.elements.push_back(part(each));
      return Expression{type, std::move(made)};
    }
    case TypeKind::Array: {
      ArrayLiteral made{{part(type.inner()), part(type.inner())}};
      if (draft.chance(draft.policy.compounds.thirdElement)) {
        made.elements.push_back(part(type.inner()));
      }
      return Expression{type, std::move(made)};
    }
    case TypeKind::Optional:
      return drawOptional(draft, type, part);
    case TypeKind::Vector:
      return unaryOf(UnaryOp::Splat, type, part(TypeKind::Float));
    case TypeKind::Existential: {
      const Type host =
          std::ranges::find(draft.program.conformances, type.nominal(), &Conformance::protocol)
              ->host;
      return unaryOf(UnaryOp::Erase, type, drawConstant(draft, host));
    }
    case TypeKind::Nominal:
      return drawInstance(draft, type, part);
    default:
      return std::nullopt;
  }
}

}  // namespace wrtcheck::generators::programs
