#include <algorithm>

#include "generators/program/grammar/draft.h"

namespace wrtcheck::generators::programs {

Type Draft::scalar() { return chance(40, Feature::Conversion) ? Type{TypeKind::Double} : scalar_; }

std::optional<Type> Draft::typeInScope(Need need) {
  std::vector<Type> found;
  for (const Binding& each : frame().scope) {
    const Type& type = each.variable.type;
    if (need == Need::Conforming ? context().conforms(type) : context().carries(type)) {
      found.push_back(type);
    }
  }
  if (found.empty() || need == Need::Plain) return std::nullopt;
  return found[below(found.size())];
}

Type Draft::type(Need need, unsigned depth) {
  const Weight nested = depth > 0 ? 1 : 0;
  if (need == Need::Plain) {
    return choose<Type>({
        {4, Feature::None, [] { return Type{TypeKind::Int}; }},
        {3, Feature::None, [] { return Type{TypeKind::Bool}; }},
        {3, Feature::Strings, [] { return Type{TypeKind::String}; }},
        {2 * nested, Feature::Arrays,
         [&] {
           return Type{TypeKind::Array, {type(need, 0)}};
         }},
        {nested, Feature::Optionals,
         [&] {
           return Type{TypeKind::Optional, {type(need, 0)}};
         }},
    });
  }
  const Weight loose = need == Need::Anything ? nested : 0;
  const auto holding = [&](TypeKind kind) -> std::optional<Type> {
    const Type part = need == Need::Anything && chance(30, Feature::StoredFunction)
                          ? functionType(TypeKind::Differentiable)
                          : type(Need::Conforming, depth - 1);
    if (kind == TypeKind::Optional && part.is(kind)) return std::nullopt;
    return Type{kind, {part}};
  };
  return choose<Type>({
      {depth > 1 ? 5U : 14U, Feature::None, [&] { return scalar(); }},
      {4, Feature::None, [&] { return typeInScope(need); }},
      {4, Feature::Vectors, [] { return Type{TypeKind::Vector}; }},
      {7 * nested, Feature::Structs, [&] { return nominalType(Nominal::Kind::Struct, depth); }},
      {9 * nested, Feature::Classes, [&] { return nominalType(Nominal::Kind::Class, depth); }},
      {6 * nested, Feature::Arrays, [&] { return holding(TypeKind::Array); }},
      {7 * nested, Feature::Optionals, [&] { return holding(TypeKind::Optional); }},
      {9 * loose, Feature::Tuples, [&] { return tupleType(depth); }},
      {6 * loose, Feature::Enums, [&] { return nominalType(Nominal::Kind::Enum, depth); }},
      {4 * loose, Feature::FunctionValues, [&] { return functionType(TypeKind::Differentiable); }},
  });
}

Type Draft::tupleType(unsigned depth) {
  Type tuple;
  for (std::size_t count = 2 + below(2); count > 0; --count) {
    tuple.parts.push_back(!tuple.parts.empty() && chance(35) ? tuple.parts.back()
                          : depth > 1 && chance(15, Feature::NestedTuple)
                              ? tupleType(1)
                              : type(Need::Conforming, depth - 1));
  }
  if (chance(35, Feature::MixedTuple)) {
    const Type plain = type(Need::Plain, 1);
    tuple.parts[below(tuple.parts.size())] = plain;
  }
  return tuple;
}

Type Draft::functionType(TypeKind kind) {
  Type function{kind};
  for (std::size_t count = 1 + below(3); count > 0; --count) {
    function.parts.push_back(type(Need::Conforming, chance(30) ? 1 : 0));
  }
  // Its body can make a generic result only from a parameter.
  Type result = chance(60) ? scalar() : function.parts[below(function.parts.size())];
  if (chance(20, Feature::Inout)) {
    Type& changed = function.parts[below(function.parts.size())];
    changed = {TypeKind::Inout, {changed}};
    if (chance(70)) result = {};
  }
  if (kind == TypeKind::Differentiable && chance(35, Feature::ExcludedParameter)) {
    const Type excluded{TypeKind::Excluded,
                        {chance(50, Feature::PlainValues) ? type(Need::Plain, 0) : scalar()}};
    const auto position = static_cast<std::ptrdiff_t>(below(function.parts.size() + 1));
    function.parts.insert(function.parts.begin() + position, excluded);
  }
  function.parts.push_back(result);
  return function;
}

Nominal Draft::nominal(Nominal::Kind kind, unsigned depth) {
  Nominal made{fresh(), kind};
  if (kind == Nominal::Kind::Enum) {
    while (made.fields.size() < 2) {
      made.fields.push_back({fresh(), chance(70, Feature::ActiveEnum) ? type(Need::Conforming, 0)
                                                                      : type(Need::Plain, 0)});
    }
    return made;
  }
  const bool isStruct = kind == Nominal::Kind::Struct;
  if (!isStruct && chance(allSealed_ ? 75 : 40, Feature::FinalClass))
    made.kind = Nominal::Kind::FinalClass;
  if (chance(50, Feature::GenericType)) {
    made.generic = fresh();
    made.conditional = isStruct && chance(60, Feature::Conditional);
    const Type variable = variableType(made.generic);
    made.fields.push_back(
        {fresh(), chance(25, Feature::Arrays) ? Type{TypeKind::Array, {variable}} : variable});
  } else if (isStruct) {
    using enum Nominal::Tangent;
    made.tangent = vary<Nominal::Tangent>(60, {Synthesized, Itself, Explicit, Alias});
  }
  const bool additive = made.tangent == Nominal::Tangent::Itself;
  const bool aliased = made.tangent == Nominal::Tangent::Alias;
  const bool large = isStruct && chance(70, Feature::LargeStruct);
  for (std::size_t count = aliased ? 1
                           : large ? fewestOfMany + below(4)
                                   : 1 + below(2);
       made.fields.size() < count;) {
    const bool plain = additive || made.fields.size() > 1;
    made.fields.push_back({fresh(), plain ? scalar() : type(Need::Conforming, depth - 1)});
  }
  if (isStruct && made.tangent == Nominal::Tangent::Synthesized) {
    using enum Field::Storage;
    for (Field& each : made.fields)
      each.storage = vary<Field::Storage>(50, {Plain, Observed, Wrapped});
  }
  while (!additive && !aliased && made.fields.size() < 4 &&
         chance(45, Feature::NoDerivativeField)) {
    const Type held = chance(20, Feature::StoredFunction) ? functionType(TypeKind::Differentiable)
                      : chance(60)                        ? type(Need::Plain, 1)
                                                          : type(Need::Conforming, depth - 1);
    const auto position = static_cast<std::ptrdiff_t>(below(made.fields.size() + 1));
    made.fields.insert(made.fields.begin() + position, {fresh(), held, true});
  }
  using enum Nominal::TangentExtension;
  if (!aliased && !additive && made.generic == 0) {
    made.tangentExtension = vary<Nominal::TangentExtension>(40, {None, Member, Conformance});
  }
  made.explicitInit = isStruct && !hasWrapper(made) && chance(50, Feature::ExplicitInit);
  made.frozen = isStruct && chance(50, Feature::Frozen);
  return made;
}

Type Draft::nominalType(Nominal::Kind kind, unsigned depth) {
  std::vector<Id> alike;
  for (const Nominal& each : program_.nominals) {
    if (each.base == 0 && (each.kind == kind || (isClass(each) && kind == Nominal::Kind::Class))) {
      alike.push_back(each.id);
    }
  }
  // Each costs the compiler more than the rest of a program does.
  if (alike.empty() && frames_.back().isField && !chance(25)) return scalar();
  if (alike.empty() || (alike.size() < 2 && chance(15))) {
    frames_.push_back({.isField = true});
    const Nominal made = nominal(kind, depth);
    frames_.pop_back();
    program_.nominals.push_back(made);
    if (made.kind == Nominal::Kind::Class && made.generic == 0 && chance(60, Feature::Subclass)) {
      program_.nominals.push_back({.id = fresh(), .kind = made.kind, .base = made.id});
    }
    alike = {made.id};
  }
  Type instance{TypeKind::Nominal, {}, alike[below(alike.size())]};
  if (nominalOf(program_, instance.id).generic != 0)
    instance.parts = {type(Need::Conforming, depth - 1)};
  return instance;
}

bool Draft::canConform(const Type& host) const {
  if (!host.is(TypeKind::Nominal)) return isScalar(host) || host.is(TypeKind::Vector);
  const Nominal::Kind kind = nominalOf(program_, host.id).kind;
  return host.parts.empty() && (kind == Nominal::Kind::Struct || kind == Nominal::Kind::FinalClass);
}

// It gets its requirements when they are called.
Id Draft::protocolFor(const Type& host, Nominal::Kind kind, const Type& associated) {
  const Id id = fresh();
  program_.nominals.push_back({.id = id, .kind = kind, .associated = !isVoid(associated)});
  program_.conformances.push_back({id, host, associated});
  return id;
}

Type Draft::existential() {
  const Type host = type(Need::Conforming, 1);
  return {TypeKind::Existential,
          {},
          protocolFor(canConform(host) ? host : scalar_, Nominal::Kind::PlainProtocol)};
}

}  // namespace wrtcheck::generators::programs
