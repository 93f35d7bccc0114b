#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/signature/type.h"

// The flag words in the runtime's record of a function type.
// Source: swift/ABI/MetadataValues.h, TargetFunctionTypeFlags and its neighbours.
namespace wrtcheck::metadata {

// The values of these three enums are the runtime's.
enum class Convention : std::uint8_t { Swift, Block, Thin, C };
enum class Ownership : std::uint8_t { Default, Inout, Shared, Owned };
enum class Differentiability : std::uint8_t { None, Forward, Reverse, Normal, Linear };

enum class Throwing : std::uint8_t { No, Untyped, Typed };
enum class Isolation : std::uint8_t { None, GlobalActor, Erased, Nonsending };

struct ParameterFlags {
  Ownership ownership = Ownership::Default;
  bool variadic = false;
  bool autoclosure = false;
  bool noDerivative = false;
  bool isolated = false;
  bool sending = false;
  bool operator==(const ParameterFlags&) const = default;
};

// All that the record says, but for the types in it.
struct FunctionFlags {
  std::vector<ParameterFlags> parameters{};
  Convention convention = Convention::Swift;
  Differentiability differentiability = Differentiability::None;
  Throwing throwing = Throwing::No;
  Isolation isolation = Isolation::None;
  bool escaping = false;
  bool async = false;
  bool sendable = false;
  bool sendingResult = false;
  bool operator==(const FunctionFlags&) const = default;
};

// The first word says which of the others the record has.
struct Words {
  std::uint64_t flags = 0;
  std::vector<std::uint32_t> parameters{};
  std::optional<std::uint64_t> differentiability{};
  std::optional<std::uint32_t> extended{};
  bool operator==(const Words&) const = default;
};

inline constexpr std::size_t mostParameters = 0xffff;

// Of a legal, canonical type that stands by itself, and so escapes.
[[nodiscard]] FunctionFlags flagsOf(const ast::FunctionType& type);

// Throws std::length_error past `mostParameters`.
[[nodiscard]] Words encode(const FunctionFlags& function);
// None unless the words are what some function type is encoded as.
[[nodiscard]] std::optional<FunctionFlags> decode(const Words& words);

// `flags 0xe000002, parameters 0x0 0x201, differentiability 0x2`
[[nodiscard]] std::string describe(const Words& words);

}  // namespace wrtcheck::metadata
