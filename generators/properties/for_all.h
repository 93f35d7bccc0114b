#pragma once

#include <functional>
#include <optional>
#include <string>

#include "generators/signature/grammar/policy.h"
#include "model/signature/case.h"

namespace wrtcheck::generators {

// Says what is wrong with a case, if anything is.
using Property = std::function<std::optional<std::string>(const ast::Case&)>;

// Has RapidCheck try `property` on cases of the grammar; RC_PARAMS sets the seed and their number.
// A failure is shrunk on the tree and printed as Swift. For one thread of a process only.
[[nodiscard]] bool holdsForAllCases(const std::string& description, const Property& property,
                                    const Policy& policy = {});

}  // namespace wrtcheck::generators
