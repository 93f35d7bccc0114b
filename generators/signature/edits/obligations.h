#pragma once

#include <set>
#include <string>

#include "model/signature/case.h"

namespace wrtcheck::generators {

// What has to be true for a case to be valid Swift, and cannot be seen to be: that a name resolves,
// that a type has a member, that a body fits its signature. Each is spelled out with all that it
// depends on. So if a case is valid, another whose obligations are among the same is valid too.
using Obligations = std::set<std::string>;

[[nodiscard]] Obligations obligationsOf(const ast::Case& program);

}  // namespace wrtcheck::generators
