#pragma once

namespace wrtcheck::generators {

// Every weight and bound of the grammar.
struct Policy {};

}  // namespace wrtcheck::generators
