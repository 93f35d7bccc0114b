#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/signature/case.h"
#include "model/signature/rule.h"

namespace wrtcheck::spec {

struct ProofOptions {
  ast::Dialect dialect = ast::Dialect::Shipped;
  unsigned parameters = 8;  // Beside `self`.
  unsigned resultElements = 4;
  std::optional<ast::Rule> omitted{};  // A rule to do without, to see what rests on it.
  bool scripts = false;
};

struct Proved {
  std::optional<ast::Case> example{};  // Of a theorem that says that something exists.
};
struct Refuted {
  std::optional<ast::Case> counterexample{};  // None if the theorem says that something exists.
  std::string remark{};  // What is wrong with it, where that is not the model's verdict.
};
// The premises cannot be met, or Z3 gave up.
struct Unsettled {
  std::string reason;
};

struct TheoremResult {
  std::string name;
  std::string statement;
  bool knownFalse = false;  // In this dialect.
  std::variant<Proved, Refuted, Unsettled> outcome;
  std::string script{};  // SMT-LIB; unsatisfiable if a universal theorem holds.

  [[nodiscard]] bool asExpected() const {
    return knownFalse ? std::holds_alternative<Refuted>(outcome)
                      : std::holds_alternative<Proved>(outcome);
  }
};

// Theorems about all signatures within the bounds, with any types at all.
[[nodiscard]] std::vector<TheoremResult> proveTheorems(const ProofOptions& options);

// For each rule of the dialect, that some program has it as its first error.
[[nodiscard]] std::vector<TheoremResult> proveRulesReachable(const ProofOptions& options);

enum class InoutRole : std::uint8_t { ParameterAndResult, Neither, ResultOnly, ParameterOnly };

// The smallest legal program in which an `inout` parameter has a role; none if there is none.
struct RoleExamples {
  InoutRole role;
  std::optional<ast::Case> declaration;
  std::optional<ast::Case> functionType;
};
[[nodiscard]] std::vector<RoleExamples> findInoutRoles(const ProofOptions& options);

}  // namespace wrtcheck::spec
