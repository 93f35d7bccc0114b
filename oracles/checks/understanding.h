#pragma once

#include <optional>
#include <string>

#include "model/signature/verdict.h"

namespace wrtcheck::checks {

// Something that bears on the sites of a user's code and that we cannot see into. While there is
// one, an answer that we did not expect is likelier our mistake than the compiler's.
[[nodiscard]] std::optional<std::string> firstUnseenPart(const ast::Subject& subject);

}  // namespace wrtcheck::checks
