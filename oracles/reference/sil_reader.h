#pragma once

#include <optional>
#include <string_view>

#include "oracles/reference/sil_type.h"

namespace wrtcheck::reference {

// Reads the type on a `jvp:` or `vjp:` line of a witness, with or without its `$`; none if it is
// not the type of a derivative or has syntax that we do not know. Names are not resolved: `τ_0_0`
// is a GenericParameterType, and any other name, member or not, is a DeclaredType.
[[nodiscard]] std::optional<SilDerivativeType> readSilDerivativeType(std::string_view text);

}  // namespace wrtcheck::reference
