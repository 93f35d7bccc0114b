#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/signature/site.h"
#include "oracles/reference/sil_type.h"

namespace wrtcheck::reference {

enum class SilDifference : std::uint8_t {
  Representation,
  GenericSignature,
  Original,
  LinearMapArity,
  LinearMapTypes,
  LinearMapConventions,
};

// Such as "conventions of the linear map".
[[nodiscard]] std::string_view name(SilDifference difference);

// The first way in which a type that was read differs from the one that was lowered for the
// attribute at `site`. Types are compared up to the attribute's generic signature, so spelling does
// not count. Throws Undecidable for a name that the case does not explain.
[[nodiscard]] std::optional<SilDifference> compareSil(const ast::Lookup& lookup,
                                                      const ast::Site& site,
                                                      const SilDerivativeType& lowered,
                                                      const SilDerivativeType& read);

}  // namespace wrtcheck::reference
