#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace wrtcheck::ast {

// The names of the rules that can be broken. What each one means is in model/spec/catalogue.cpp.
enum class Rule : std::uint8_t {
  AttrSyntax,
  AttrKind,
  NeedsImport,
  AttrPlacement,
  SignatureInvalid,
  ResultOpaque,
  ClassInit,
  ClassDynamicSelf,
  WhereRequirement,
  WhereNongeneric,
  WhereLayout,
  NoParameters,
  WrtSelfInstance,
  WrtSelfFirst,
  WrtUnknownName,
  WrtIndexRange,
  WrtOrder,
  WrtEmpty,
  ResultVoid,
  ResultMultiple,
  ResultNotDifferentiable,
  WrtNotDifferentiable,
  AttrDuplicate,
  ClassOverride,
  WitnessMatch,
  TypeKind,
  TypeAttrs,
  NoDerivativePosition,
  TypeParam,
  TypeNoParams,
  TypeResult,
  TypeLinear,
  TypeVoid,
  ConvForm,
  ConvKind,
  ConvNoDerivative,
  ConvOther,
  DerivShape,
  DerivLookup,
  DerivStorage,
  DerivStatic,
  DerivAccess,
  DerivLinearMap,
  DerivDuplicate,
  Transpose,
};

[[nodiscard]] std::vector<Rule> allRules();
// Such as "wrt-empty". Names are stable.
[[nodiscard]] std::string_view name(Rule rule);

enum class Dialect : std::uint8_t { Shipped, Legacy2020, Proposal2023 };

[[nodiscard]] std::vector<Dialect> allDialects();
[[nodiscard]] std::string_view name(Dialect dialect);
[[nodiscard]] std::optional<Dialect> dialectNamed(std::string_view name);

}  // namespace wrtcheck::ast
