#pragma once

#include <string_view>

#include "oracles/reference/symbols/node.h"

namespace wrtcheck::symbols {

enum class Role : std::uint8_t {
  type,       // Goes into a Type node.
  part,       // Means nothing until another operator takes it.
  entity,     // Can be the context of a declaration.
  attribute,  // Follows the symbol that it modifies.
  symbol,
};

// Of a node's children, against the order in which they are spelled.
enum class Order : bool { same, reversed };

// A node that is spelled as its operands and then a fixed code. One row serves the demangler, the
// remangler and the printer.
struct Form {
  Kind kind;
  Role role;
  std::string_view code;
  // One letter each: t type, u type without its Type node, p protocol without its `P`, e entity,
  // c context, m module, n name, s symbol, C conformance, a associated type, A path of associated
  // types, g optional generic signature.
  std::string_view operands;
  // %0 to %2 are the children other than a generic signature, and %( is %0 in parentheses where it
  // needs them. %G is the signature if there is one, and %g the same with a space after it.
  std::string_view text;
  Order order = Order::same;
};

// Like starts_with, without a call to memcmp for one to three bytes.
[[nodiscard]] constexpr bool startsWithCode(std::string_view text, std::string_view code) {
  if (text.size() < code.size()) return false;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (text[i] != code[i]) return false;
  }
  return true;
}

// Null if the kind has rules of its own.
[[nodiscard]] const Form* formOf(Kind kind);
// The form whose code the text starts with, or null.
[[nodiscard]] const Form* formAt(std::string_view text);

}  // namespace wrtcheck::symbols
