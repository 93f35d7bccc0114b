#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "generators/choices/choices.h"
#include "generators/signature/grammar/feature.h"
#include "generators/signature/grammar/options.h"
#include "model/signature/decl.h"

namespace wrtcheck::generators {

template <class Option>
struct Weighted {
  Option option;
  Weight weight;
  std::optional<Feature> feature{};
};

// Its first option is the simplest, and is taken when no other is left.
template <class Option>
using Menu = std::vector<Weighted<Option>>;

struct Odds {
  static constexpr Weight certain = 10'000;
  Weight weight = 0;
  std::optional<Feature> feature{};
};

[[nodiscard]] constexpr Odds percent(Weight hundredths, std::optional<Feature> feature = {}) {
  return {hundredths * (Odds::certain / 100), feature};
}
[[nodiscard]] constexpr Odds oneIn(Weight times, std::optional<Feature> feature = {}) {
  return {Odds::certain / times, feature};
}

struct TypePolicy {
  unsigned depth = 0;  // How far types nest.
  Menu<ConformingForm> conforming;
  Menu<PlainForm> plain;
  Menu<LinearForm> linear;
  Menu<ast::Library> scalars, vectors, erased, plainScalars, collections;
  Menu<Nominal> nominals, plainNominals;
  Menu<Field> fields;
  Menu<unsigned> tupleSizes;
  Menu<Standing> tupleElements;
  Odds tupleLabels, longhand, genericAlias, wholeProtocol;
};

struct GenericPolicy {
  unsigned parameters = 0;  // At most, on one declaration.
  Odds reuse;               // Of a type variable that is already in scope.
  Menu<Subject> subjects;
  Menu<Bound> bounds;
  Menu<BoundPlace> places;
  Odds plainBound;
};

struct SignaturePolicy {
  Menu<unsigned> parameterCounts;
  Menu<Standing> parameters;
  Menu<ParameterForm> forms;
  Menu<ast::Ownership> ownerships;
  Menu<Naming> namings;
  Menu<ResultForm> results;
  Odds voidWhenMutating;
  Menu<Failing> failing;
  Odds async;
};

struct AttributePolicy {
  Menu<unsigned> counts;
  Menu<ast::Differentiability> kinds;
  Menu<std::optional<ast::AttributeFault>> faults;
  Odds explicitWrt, byIndex;
  // That a `wrt:` clause lists an input of each standing, or a `self` that does not exist.
  Odds listConforming, listPlain, listTuple, listAbsentSelf;
  Menu<WrtMistake> mistakes;
  Menu<WhereExtra> whereExtras;
};

struct MemberPolicy {
  Menu<HostForm> hosts;
  Menu<Nominal> nominals;
  Menu<ProtocolForm> protocols;
  Menu<ast::Library> containers;
  Odds inBody;  // Rather than in an extension, which costs the compiler far less.
  Odds boundHost;
  Menu<Receiver> receivers;
  Menu<ast::Access> access;
  Odds failable, mainActor, finalMember, genericOuter;
  Menu<Accessors> accessors;
  Menu<StorageSpot> spots;
  Odds oddSelfAccess;  // `mutating get`, `nonmutating set`.
  Menu<WrongPlace> wrongPlaces;
};

struct InheritancePolicy {
  Menu<MemberKind> overridden, required;
  Menu<Heir> heirs;
  Menu<Restatement> restatements;
  Menu<WitnessPlace> witnessPlaces;
  Menu<Nominal> conformers;
  Odds conformingBase, associatedType, exported, storedWitness, nonmutatingWitness;
};

struct FunctionTypePolicy {
  Menu<unsigned> parameterCounts;
  Menu<Standing> parameters;
  Menu<TypeParameterForm> forms;
  Odds excludeConforming, excludePlain;  // With `@noDerivative`.
  Menu<ResultForm> results;
  Odds linear, notLinear;
  Odds sendable, sendingResult, repeated;
  Odds fromGeneric;  // That a value comes from a generic function, and so needs a thunk.
  Menu<ast::Isolation> isolations;
  Menu<ast::Convention> conventions;
  Menu<TypePosition> positions;
  Menu<TypeWrapper> wrappers;
  Menu<TypeMistake> mistakes;
};

struct ConversionPolicy {
  Menu<Operand> operands;
  Menu<OperandUse> uses;
  Menu<TypeChange> changes, overloads;
  Menu<TypeWrapper> wrappers;
  Odds backwards, nonEscaping, attributedSource;
};

struct RegistrationPolicy {
  Menu<std::optional<MemberKind>> originals;  // None for a free function.
  Odds differential, bothMaps, attributedOriginal, setter, withLabels, withBase;
  Menu<DerivativeMistake> mistakes;
  Menu<std::optional<Receiver>> transposed;
  Odds transposedInput;
  Menu<TransposeMistake> transposeMistakes;
};

// Every weight and bound of the grammar.
struct Policy {
  Policy();  // The mix for campaigns.

  std::set<Feature> disabled;
  Menu<Topic> topics;
  Odds careful;  // That a case about several declarations has no SignatureMistakes.
  TypePolicy types;
  GenericPolicy generics;
  SignaturePolicy signatures;
  AttributePolicy attributes;
  MemberPolicy members;
  InheritancePolicy inheritance;
  FunctionTypePolicy functionTypes;
  ConversionPolicy conversions;
  RegistrationPolicy registrations;
};

// Few enough alternatives for every case to be enumerated: functions and methods of up to two
// parameters, with every `inout` and every `wrt:` set.
[[nodiscard]] Policy smallPolicy();

}  // namespace wrtcheck::generators
