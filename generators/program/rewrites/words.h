#pragma once

#include <string_view>
#include <vector>

#include "generators/program/rewrites/cursor.h"

// The words that facts are made of. The known list stores them, so a word keeps its meaning.
namespace wrtcheck::generators::rewrites {

using Words = std::vector<std::string_view>;

// Whether SIL at `at` keeps its values in memory.
[[nodiscard]] bool isAddressOnly(const Cursor& at, const Type& type);

// What a place is, and then the groups that this belongs to: `while`, `loop`.
[[nodiscard]] Words kindWords(const Cursor& at);
[[nodiscard]] Words nominalKindWords(const Nominal& nominal);
[[nodiscard]] std::string_view slotWord(Slot slot);
// The kind of a type, and then what else can be said of it at `at`.
[[nodiscard]] Words typeWords(const Cursor& at, const Type& type);
// The kinds of its parts and stored properties, at any depth.
[[nodiscard]] Words partWords(const Cursor& at, const Type& type);
// These say what a declaration is like, apart from its kind.
[[nodiscard]] Words functionWords(const Cursor& at);
[[nodiscard]] Words parameterWords(const Cursor& at);
[[nodiscard]] Words genericWords(const Generic& generic);
[[nodiscard]] Words nominalWords(const Program& program, const Nominal& nominal);
[[nodiscard]] Words fieldWords(const Nominal& owner, const Field& field);
[[nodiscard]] Words buildWords(const Program& program);

}  // namespace wrtcheck::generators::rewrites
