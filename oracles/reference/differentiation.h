#pragma once

#include <variant>
#include <vector>

#include "model/signature/verdict.h"
#include "oracles/reference/function.h"

// How a function is differentiated, wherever that is asked. Functions are reduced.
namespace wrtcheck::reference {

[[nodiscard]] ast::Illegal broken(ast::Rule rule, ast::Diagnostic diagnostic);

[[nodiscard]] bool includes(const std::vector<ast::Slot>& slots, ast::Slot wanted);

// The slots that a `wrt:` clause names, or its first error. It does not look at types.
[[nodiscard]] std::variant<std::vector<ast::Slot>, ast::Illegal> resolveClause(
    const Function& function, const std::vector<ast::WrtEntry>& clause);

// Formal results, `inout` parameters, then `self`.
[[nodiscard]] std::vector<ast::Slot> semanticResults(const Function& function,
                                                     const std::vector<ast::Slot>& wrt,
                                                     ast::Dialect dialect);

// Works out the results, indices and linear maps for a wrt set that is taken to be valid.
[[nodiscard]] ast::Differentiation differentiate(const Environment& environment,
                                                 const Function& function,
                                                 std::vector<ast::Slot> wrt, ast::Dialect dialect);

// Resolves a `wrt:` clause, or infers one if it is empty, and checks the types that it involves.
[[nodiscard]] ast::Outcome checkDifferentiation(const Environment& environment,
                                                const Function& function,
                                                const std::vector<ast::WrtEntry>& clause,
                                                ast::Dialect dialect);

}  // namespace wrtcheck::reference
