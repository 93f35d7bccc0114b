#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/signature/type.h"

// Names that come with every toolchain, beyond those of library.h. Only their being there is known.
namespace wrtcheck::ast {

// Such as Swift, Foundation and Glibc.
[[nodiscard]] bool isPlatformModule(std::string_view name);

// A global function or an operator of Swift or _Differentiation.
[[nodiscard]] bool isLibraryFunction(std::string_view name);

enum class PlatformName : std::uint8_t { ValueType, Protocol };
// What an UnknownType is, if Swift or Foundation declares it.
[[nodiscard]] std::optional<PlatformName> platformName(const Type& type);

}  // namespace wrtcheck::ast
