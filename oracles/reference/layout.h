#pragma once

#include <cstdint>

#include "oracles/reference/environment.h"

namespace wrtcheck::reference {

// How SIL has to handle a value. An aggregate is as demanding as its most demanding part.
enum class Layout : std::uint8_t { Trivial, Loadable, AddressOnly };

// Of a reduced type, without library evolution. Throws Undecidable.
[[nodiscard]] Layout layoutOf(const Environment& environment, const ast::Type& type);

}  // namespace wrtcheck::reference
