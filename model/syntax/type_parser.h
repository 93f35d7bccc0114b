#pragma once

#include <vector>

#include "model/signature/decl.h"
#include "model/syntax/cursor.h"

// Types, and the clauses that are made of them. Names are not resolved yet: each one is a
// DeclaredType, whose parent is whatever stands before its dot.
namespace wrtcheck::syntax {

[[nodiscard]] ast::Type parseType(Cursor& cursor);
// None unless `range` is exactly one type.
[[nodiscard]] std::optional<ast::Type> parseTypeIn(const Cursor& tokens, TokenRange range);
// `Name<A, B>`, as a member of `parent` if there is one.
[[nodiscard]] ast::Type parseTypeName(Cursor& cursor, std::optional<ast::Type> parent);
[[nodiscard]] ast::ParameterType parseParameterType(Cursor& cursor);
// Takes `label:` or `label name:` before an element of a tuple, if it is there.
std::string parseElementLabel(Cursor& cursor);
[[nodiscard]] ast::Effects parseEffects(Cursor& cursor);
// The type after `->`; whether it is `sending` is stored in `sending`.
[[nodiscard]] ast::Type parseResult(Cursor& cursor, bool& sending);

// `P & Q`, taken apart.
[[nodiscard]] std::vector<ast::Type> parseConstraints(Cursor& cursor);
// Each of these is empty if the clause is not there.
[[nodiscard]] std::vector<ast::Type> parseInheritance(Cursor& cursor);
[[nodiscard]] std::vector<ast::GenericParameter> parseGenericParameters(Cursor& cursor);
[[nodiscard]] std::vector<ast::Requirement> parseWhereClause(Cursor& cursor);

}  // namespace wrtcheck::syntax
