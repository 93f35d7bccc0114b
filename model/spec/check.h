#pragma once

#include <vector>

#include "model/signature/verdict.h"
#include "model/spec/solver.h"
#include "model/spec/theory.h"

namespace wrtcheck::spec {

// One way to break a rule.
struct Check {
  ast::Violation violation;
  Term fails;
  bool accompanies = false;  // It is reported along with the check before it.
};
using Checks = std::vector<Check>;

void append(Checks& checks, const Checks& more);
// Without those of the rule that the language omits.
[[nodiscard]] Checks inForce(const Theory& theory, Checks checks);

[[nodiscard]] Term anyFails(const Logic& logic, const Checks& checks);
[[nodiscard]] Term breaks(const Logic& logic, const Checks& checks, ast::Rule rule);
// The position of the first check that fails, or -1.
[[nodiscard]] Term firstFailure(const Logic& logic, const Checks& checks);
// The ast::Rule of the first check that fails, or -1.
[[nodiscard]] Term firstBrokenRule(const Logic& logic, const Checks& checks);
// The same checks, each failing only if none before it does.
[[nodiscard]] Checks onlyFirst(const Logic& logic, Checks checks);

[[nodiscard]] std::vector<ast::Violation> firstViolation(const Logic& logic,
                                                         const Valuation& values,
                                                         const Checks& checks);
[[nodiscard]] std::vector<ast::Violation> allViolations(const Valuation& values,
                                                        const Checks& checks);

}  // namespace wrtcheck::spec
