#pragma once

#include <cstdint>

#include "model/signature/type.h"
#include "model/syntax/name_table.h"

namespace wrtcheck::syntax {

enum class TypePosition : std::uint8_t {
  Value,       // A protocol means its existential.
  Constraint,  // A protocol means itself.
  Head,        // As after `extension`: a generic type also needs no arguments.
};

[[nodiscard]] ast::Type resolveType(const ast::Type& written, TypePosition position,
                                    const Scope& scope, NameTable& names);

}  // namespace wrtcheck::syntax
