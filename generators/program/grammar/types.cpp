#include "generators/program/grammar/types.h"

#include "generators/program/grammar/nominals.h"

namespace wrtcheck::generators::programs {
namespace {

std::optional<Type> typeInScope(Draft& draft, Need need) {
  const Context context = draft.context();
  std::vector<Type> found;
  for (const ScopeEntry& each : draft.frame().scope) {
    const Type& type = each.variable.type;
    if (need == Need::Conforming ? context.conforms(type) : context.carries(type)) {
      found.push_back(type);
    }
  }
  if (found.empty()) return std::nullopt;
  return draft.oneOf(found);
}

Type drawPlainType(Draft& draft, unsigned depth) {
  const Policy::PlainTypes& policy = draft.policy.plainTypes;
  return draft.choose<Type>({
      {policy.integer, Feature::None, [] { return Type{TypeKind::Int}; }},
      {policy.boolean, Feature::None, [] { return Type{TypeKind::Bool}; }},
      {policy.string, Feature::Strings, [] { return Type{TypeKind::String}; }},
      {onlyIf(depth > 0, policy.array), Feature::Arrays,
       [&] { return arrayOf(drawPlainType(draft, 0)); }},
      {onlyIf(depth > 0, policy.optional), Feature::Optionals,
       [&] { return optionalOf(drawPlainType(draft, 0)); }},
  });
}

}  // namespace

Type drawScalarType(Draft& draft) {
  return draft.chance(draft.policy.types.otherScalar, Feature::Conversion) ? Type{TypeKind::Double}
                                                                           : draft.mainScalar;
}

Type drawType(Draft& draft, Need need, unsigned depth) {
  if (need == Need::Plain) return drawPlainType(draft, depth);
  const Policy::Types& policy = draft.policy.types;
  const bool nests = depth > 0;
  const bool anything = need == Need::Anything;
  const auto element = [&] {
    return anything && draft.chance(policy.holdsFunction, Feature::StoredFunction)
               ? drawFunctionType(draft)
               : drawType(draft, Need::Conforming, depth - 1);
  };
  const auto optional = [&]() -> std::optional<Type> {
    const Type wrapped = element();
    if (draft.chance(policy.nestedOptional, Feature::NestedOptional))
      return optionalOf(optionalOf(wrapped));
    if (wrapped.is(TypeKind::Optional) && !draft.allows(Feature::NestedOptional))
      return std::nullopt;
    return optionalOf(wrapped);
  };
  const auto nominal = [&](Nominal::Kind kind) {
    return [&, kind] { return drawNominalType(draft, kind, depth); };
  };
  return draft.choose<Type>({
      {depth > 1 ? policy.outerScalar : policy.innerScalar, Feature::None,
       [&] { return drawScalarType(draft); }},
      {policy.inScope, Feature::None, [&] { return typeInScope(draft, need); }},
      {policy.vector, Feature::Vectors, [] { return Type{TypeKind::Vector}; }},
      {onlyIf(nests, policy.structure), Feature::Structs, nominal(Nominal::Kind::Struct)},
      {onlyIf(nests, policy.object), Feature::Classes, nominal(Nominal::Kind::Class)},
      {onlyIf(nests, policy.array), Feature::Arrays, [&] { return arrayOf(element()); }},
      {onlyIf(nests, policy.optional), Feature::Optionals, optional},
      {onlyIf(nests && anything, policy.tuple), Feature::Tuples,
       [&] { return drawTupleType(draft, depth); }},
      {onlyIf(nests && anything, policy.enumeration), Feature::Enums, nominal(Nominal::Kind::Enum)},
      {onlyIf(nests && anything, policy.function), Feature::FunctionValues,
       [&] { return drawFunctionType(draft); }},
  });
}

Type drawTupleType(Draft& draft, unsigned depth) {
  const Policy::Tuples& policy = draft.policy.tuples;
  const bool wide = depth > 1 && draft.chance(policy.wide, Feature::Wide);
  std::vector<Type> elements(draft.within(wide ? policy.manyElements : policy.elements));
  for (std::size_t i = 0; i < elements.size(); ++i) {
    if (i > 0 && draft.chance(policy.repeated)) {
      elements[i] = elements[i - 1];
    } else if (depth > 1 && draft.chance(policy.nested, Feature::NestedTuple)) {
      elements[i] = drawTupleType(draft, 1);
    } else {
      elements[i] = drawType(draft, Need::Conforming, depth - 1);
    }
  }
  if (draft.chance(policy.mixed, Feature::MixedTuple)) {
    const Type plain = drawPlainType(draft, 1);
    elements[draft.below(elements.size())] = plain;
  }
  return tupleOf(std::move(elements));
}

Type drawFunctionType(Draft& draft, TypeKind kind) {
  const Policy::FunctionTypes& policy = draft.policy.functionTypes;
  std::vector<Type> parameters(draft.within(policy.parameters));
  for (Type& each : parameters) {
    each = drawType(draft, Need::Conforming, draft.chance(policy.nestedParameter) ? 1 : 0);
  }
  // Its body can make a generic result only from a parameter.
  Type result = draft.chance(policy.scalarResult) ? drawScalarType(draft) : draft.oneOf(parameters);
  if (draft.chance(policy.inout, Feature::Inout)) {
    Type& changed = parameters[draft.below(parameters.size())];
    changed = Type(TypeKind::Inout, std::vector{changed});
    if (draft.chance(policy.voidIfInout)) result = Type();
  }
  if (kind == TypeKind::Differentiable &&
      draft.chance(policy.excluded, Feature::ExcludedParameter)) {
    const Type excluded = draft.chance(policy.plainExcluded, Feature::PlainValues)
                              ? drawPlainType(draft, 0)
                              : drawScalarType(draft);
    draft.insertAnywhere(parameters, Type(TypeKind::Excluded, std::vector{excluded}));
  }
  return functionType(std::move(parameters), std::move(result), kind);
}

bool isExtensible(Draft& draft, const Type& type) {
  const bool ofLibrary =
      isArithmetic(type) || type.is(TypeKind::Array) || type.is(TypeKind::Optional);
  return draft.context().conforms(type) &&
         (type.is(TypeKind::Nominal) || (ofLibrary && draft.allows(Feature::LibraryExtension)));
}

}  // namespace wrtcheck::generators::programs
