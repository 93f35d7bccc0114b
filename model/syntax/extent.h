#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "model/syntax/cursor.h"

// Finds where constructs start and end without parsing them. Indices are those of tokens, and an
// end is the index after the last token.
namespace wrtcheck::syntax {

[[nodiscard]] std::size_t attributeEnd(const Cursor& tokens, std::size_t index);
// None if there is no declaration modifier at `index`.
[[nodiscard]] std::optional<std::size_t> modifierEnd(const Cursor& tokens, std::size_t index);
// The end of any attributes and modifiers at `index`.
[[nodiscard]] std::size_t prefixEnd(const Cursor& tokens, std::size_t index);

// Whether the token at `index` introduces a declaration that a body may hold.
[[nodiscard]] bool isDeclarationKeyword(const Cursor& tokens, std::size_t index);
// Whether the `{` at `index` holds accessors rather than statements.
[[nodiscard]] bool opensAccessors(const Cursor& tokens, std::size_t index);
// Whether the token at `index` needs more after it, as a binary operator or `guard` does.
[[nodiscard]] bool isUnfinished(const Cursor& tokens, std::size_t index);

// Whether the token at `index`, were it the first of its line, would go on with the code before it.
[[nodiscard]] bool continuesLine(const Cursor& tokens, std::size_t index);

enum class CodeKind : std::uint8_t {
  Statement,
  Initializer,  // Also ends before the next binding and before observers.
  Argument,     // A default value: ends before the next parameter, and not at a newline.
  RawValue,     // Also ends at any comma.
};
[[nodiscard]] std::size_t codeEnd(const Cursor& tokens, std::size_t index, CodeKind kind);

}  // namespace wrtcheck::syntax
