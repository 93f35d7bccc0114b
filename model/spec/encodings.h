#pragma once

#include <vector>

#include "model/spec/proof.h"

namespace wrtcheck::spec {

// Whether distinct function types have distinct symbols and metadata: today, and in the mangling
// of 2019, which had one kind of node for each combination of modifiers.
[[nodiscard]] std::vector<TheoremResult> proveEncodings(const ProofOptions& options);

}  // namespace wrtcheck::spec
