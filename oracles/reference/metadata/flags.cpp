#include "oracles/reference/metadata/flags.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

namespace wrtcheck::metadata {
namespace {

namespace function_bit {
constexpr unsigned conventionShift = 16;
constexpr std::uint64_t conventionMask = 0x3;
constexpr std::uint64_t throws = 0x0100'0000;
constexpr std::uint64_t parameterFlags = 0x0200'0000;
constexpr std::uint64_t escaping = 0x0400'0000;
constexpr std::uint64_t differentiable = 0x0800'0000;
constexpr std::uint64_t globalActor = 0x1000'0000;
constexpr std::uint64_t async = 0x2000'0000;
constexpr std::uint64_t sendable = 0x4000'0000;
constexpr std::uint64_t extended = 0x8000'0000;
}  // namespace function_bit

namespace parameter_bit {
constexpr std::uint32_t ownershipMask = 0x3;
constexpr std::uint32_t variadic = 0x80;
constexpr std::uint32_t autoclosure = 0x100;
constexpr std::uint32_t noDerivative = 0x200;
constexpr std::uint32_t isolated = 0x400;
constexpr std::uint32_t sending = 0x800;
}  // namespace parameter_bit

namespace extended_bit {
constexpr std::uint32_t typedThrows = 0x1;
constexpr std::uint32_t erasedIsolation = 0x2;
constexpr std::uint32_t nonsending = 0x4;
constexpr std::uint32_t sendingResult = 0x10;
}  // namespace extended_bit

template <class Word>
Word when(bool condition, Word bit) {
  return condition ? bit : 0;
}

Ownership ownershipOf(const ast::ParameterType& parameter) {
  switch (parameter.ownership) {
    case ast::Ownership::Default:
      break;
    case ast::Ownership::Inout:
      return Ownership::Inout;
    case ast::Ownership::Borrowing:
    case ast::Ownership::Shared:
      return Ownership::Shared;
    case ast::Ownership::Consuming:
    case ast::Ownership::Owned:
      return Ownership::Owned;
  }
  return parameter.sending ? Ownership::Owned : Ownership::Default;
}

Convention conventionOf(ast::Convention convention) {
  return convention == ast::Convention::Block  ? Convention::Block
         : convention == ast::Convention::Thin ? Convention::Thin
         : convention == ast::Convention::C    ? Convention::C
                                               : Convention::Swift;
}

// Where a compiler takes `@differentiable` without a kind, it means `reverse`.
Differentiability differentiabilityOf(std::optional<ast::Differentiability> kind) {
  return !kind                                     ? Differentiability::None
         : kind == ast::Differentiability::Linear  ? Differentiability::Linear
         : kind == ast::Differentiability::Forward ? Differentiability::Forward
                                                   : Differentiability::Reverse;
}

Throwing throwingOf(const ast::Effects& effects) {
  if (effects.throwing == ast::Throwing::No) return Throwing::No;
  if (!effects.thrown) return Throwing::Untyped;
  if (effects.thrown->is(ast::Library::Never)) return Throwing::No;
  const bool anyError = *effects.thrown == ast::ExistentialType{{ast::Library::Error}};
  return anyError || effects.thrown->is(ast::Library::Error) ? Throwing::Untyped : Throwing::Typed;
}

Isolation isolationOf(ast::Isolation isolation) {
  return isolation == ast::Isolation::MainActor    ? Isolation::GlobalActor
         : isolation == ast::Isolation::Erased     ? Isolation::Erased
         : isolation == ast::Isolation::Nonsending ? Isolation::Nonsending
                                                   : Isolation::None;
}

std::uint32_t encodeParameter(const ParameterFlags& parameter) {
  return static_cast<std::uint32_t>(parameter.ownership) |
         when(parameter.variadic, parameter_bit::variadic) |
         when(parameter.autoclosure, parameter_bit::autoclosure) |
         when(parameter.noDerivative, parameter_bit::noDerivative) |
         when(parameter.isolated, parameter_bit::isolated) |
         when(parameter.sending, parameter_bit::sending);
}

ParameterFlags decodeParameter(std::uint32_t word) {
  const auto has = [&](std::uint32_t bit) { return (word & bit) != 0; };
  return {.ownership = static_cast<Ownership>(word & parameter_bit::ownershipMask),
          .variadic = has(parameter_bit::variadic),
          .autoclosure = has(parameter_bit::autoclosure),
          .noDerivative = has(parameter_bit::noDerivative),
          .isolated = has(parameter_bit::isolated),
          .sending = has(parameter_bit::sending)};
}

std::uint32_t encodeExtended(const FunctionFlags& function) {
  return when(function.throwing == Throwing::Typed, extended_bit::typedThrows) |
         when(function.isolation == Isolation::Erased, extended_bit::erasedIsolation) |
         when(function.isolation == Isolation::Nonsending, extended_bit::nonsending) |
         when(function.sendingResult, extended_bit::sendingResult);
}

}  // namespace

FunctionFlags flagsOf(const ast::FunctionType& type) {
  const Convention convention = conventionOf(type.convention);
  FunctionFlags function{.convention = convention,
                         .differentiability = differentiabilityOf(type.differentiability),
                         .throwing = throwingOf(type.effects),
                         .isolation = isolationOf(type.isolation),
                         .escaping = convention == Convention::Swift,
                         .async = type.effects.async,
                         .sendable = type.sendable,
                         .sendingResult = type.sendingResult};
  for (const ast::ParameterType& each : type.parameters) {
    function.parameters.push_back({ownershipOf(each), each.variadic, each.autoclosure,
                                   each.noDerivative, each.isolated, each.sending});
  }
  return function;
}

Words encode(const FunctionFlags& function) {
  if (function.parameters.size() > mostParameters) {
    throw std::length_error(fmt::format("metadata holds at most {} parameters", mostParameters));
  }
  Words words;
  if (std::ranges::any_of(function.parameters, encodeParameter)) {
    for (const ParameterFlags& each : function.parameters) {
      words.parameters.push_back(encodeParameter(each));
    }
  }
  if (function.differentiability != Differentiability::None) {
    words.differentiability = static_cast<std::uint64_t>(function.differentiability);
  }
  if (const std::uint32_t extended = encodeExtended(function)) words.extended = extended;
  words.flags = function.parameters.size() |
                static_cast<std::uint64_t>(function.convention) << function_bit::conventionShift |
                when(function.throwing != Throwing::No, function_bit::throws) |
                when(!words.parameters.empty(), function_bit::parameterFlags) |
                when(function.escaping, function_bit::escaping) |
                when(words.differentiability.has_value(), function_bit::differentiable) |
                when(function.isolation == Isolation::GlobalActor, function_bit::globalActor) |
                when(function.async, function_bit::async) |
                when(function.sendable, function_bit::sendable) |
                when(words.extended.has_value(), function_bit::extended);
  return words;
}

std::optional<FunctionFlags> decode(const Words& words) {
  const auto has = [&](std::uint64_t bit) { return (words.flags & bit) != 0; };
  const auto extends = [&](std::uint32_t bit) { return (words.extended.value_or(0) & bit) != 0; };
  const std::uint64_t kind = words.differentiability.value_or(0);
  if (kind > static_cast<std::uint64_t>(Differentiability::Linear)) return std::nullopt;
  FunctionFlags function{
      .convention = static_cast<Convention>(words.flags >> function_bit::conventionShift &
                                            function_bit::conventionMask),
      .differentiability = static_cast<Differentiability>(kind),
      .throwing = extends(extended_bit::typedThrows) ? Throwing::Typed
                  : has(function_bit::throws)        ? Throwing::Untyped
                                                     : Throwing::No,
      .isolation = has(function_bit::globalActor)           ? Isolation::GlobalActor
                   : extends(extended_bit::erasedIsolation) ? Isolation::Erased
                   : extends(extended_bit::nonsending)      ? Isolation::Nonsending
                                                            : Isolation::None,
      .escaping = has(function_bit::escaping),
      .async = has(function_bit::async),
      .sendable = has(function_bit::sendable),
      .sendingResult = extends(extended_bit::sendingResult)};
  for (const std::uint32_t word : words.parameters) {
    function.parameters.push_back(decodeParameter(word));
  }
  function.parameters.resize(words.flags & mostParameters);
  // This refuses unknown bits, and words that contradict each other.
  if (encode(function) != words) return std::nullopt;
  return function;
}

std::string describe(const Words& words) {
  std::string text = fmt::format("flags {:#x}", words.flags);
  if (!words.parameters.empty()) {
    text += fmt::format(", parameters {:#x}", fmt::join(words.parameters, " "));
  }
  if (words.differentiability) {
    text += fmt::format(", differentiability {:#x}", *words.differentiability);
  }
  if (words.extended) text += fmt::format(", extended {:#x}", *words.extended);
  return text;
}

}  // namespace wrtcheck::metadata
