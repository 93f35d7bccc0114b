#pragma once

#include <cstdint>

namespace wrtcheck::ast {

// Where a parsed node starts, counted from 1, the column in UTF-8 bytes as Swift counts it.
// Generated nodes have line 0.
struct Origin {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  // Layout is no part of a tree's value, so that parse(print(tree)) == tree.
  friend bool operator==(const Origin&, const Origin&) { return true; }
};

}  // namespace wrtcheck::ast
