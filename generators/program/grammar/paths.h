#pragma once

#include "generators/program/grammar/draft.h"

// A path is a variable, or a part of one.
namespace wrtcheck::generators::programs {

enum class Access : std::uint8_t { Read, Write };
using TypeTest = std::function<bool(const Type&)>;

[[nodiscard]] TypeTest equalTo(Type wanted);
[[nodiscard]] TypeTest ofKind(TypeKind kind);
[[nodiscard]] TypeTest conforming(Draft& draft);
[[nodiscard]] TypeTest carrying(Draft& draft);

// These draw one form of each step, such as the index into an array.
std::vector<Expression> drawPathsInScope(Draft& draft, Access access);
std::vector<Expression> drawPathsInto(Draft& draft, const Expression& whole);

// Both count it as a use.
MaybeExpression takePath(Draft& draft, const std::vector<Expression>& candidates);
MaybeExpression drawPath(Draft& draft, const TypeTest& fits, Access access = Access::Read);

// Of the variable that it starts at, in the scope of the innermost frame.
[[nodiscard]] std::size_t rootPosition(Draft& draft, const Expression& path);
// Later code will prefer to read its variable.
void markUnused(Draft& draft, const Expression& path);
[[nodiscard]] bool isVaried(Draft& draft, const Expression& expression);

}  // namespace wrtcheck::generators::programs
