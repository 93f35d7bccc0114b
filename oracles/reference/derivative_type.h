#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/signature/verdict.h"
#include "oracles/reference/function.h"

// The types of derivatives in Swift source. Functions are reduced. Each may throw Undecidable.
namespace wrtcheck::reference {

// A JVP returns a differential, and a VJP a pullback.
enum class LinearMapKind : std::uint8_t { Differential, Pullback };

// "differential" or "pullback".
[[nodiscard]] std::string_view label(LinearMapKind kind);

[[nodiscard]] ast::FunctionType linearMapType(const Environment& environment,
                                              const Function& original,
                                              const ast::Differentiation& differentiation,
                                              LinearMapKind kind);

// What a JVP or VJP returns; it takes the parameters of the original.
[[nodiscard]] ast::Type derivativeResult(const ast::Type& value, const ast::FunctionType& linearMap,
                                         LinearMapKind kind);

// Whether a value of this type can be an input or the result of a linear function.
[[nodiscard]] bool isLinearizable(const Environment& environment, const ast::Type& type);

// The transpose takes the parameters that are not wrt and then the result, and returns the rest.
// It works on the types as they are given, and does not check that the original is linear.
[[nodiscard]] Function transposeOf(const Function& original, const std::vector<ast::Slot>& wrt);

}  // namespace wrtcheck::reference
