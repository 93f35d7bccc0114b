#pragma once

#include "model/spec/check.h"
#include "model/spec/signature.h"

// `@differentiable` on a declaration. Checks are listed in the order in which they are reported.
namespace wrtcheck::spec {

// The wrt set: the one that the clause lists or, without a clause, the inferred one.
[[nodiscard]] Terms wrtSet(const Theory& theory, const Signature& signature,
                           const std::vector<WrtEntry>& clause);

// The spelling of a kind, which declarations and function types share.
[[nodiscard]] Checks kindChecks(const Theory& theory, Term written, Term kind, Term parenthesized);
[[nodiscard]] Term isKnownKind(Term kind);

// Whether a `where` clause is out of place, as it is on a requirement.
[[nodiscard]] Term refusesWhere(const Theory& theory, const Declaration& declaration);

// What can be told without a signature: the attribute's spelling and place.
[[nodiscard]] Checks placementChecks(const Theory& theory, const Declaration& declaration,
                                     const Attribute& attribute);

// From `no-parameters` to `wrt-not-differentiable`. `@derivative` shares these.
[[nodiscard]] Checks wrtChecks(const Theory& theory, const Signature& signature,
                               const std::vector<WrtEntry>& clause, const Terms& wrt);

// All but `attr-duplicate`.
[[nodiscard]] Checks attributeChecks(const Theory& theory, const Declaration& declaration,
                                     const Attribute& attribute, const Terms& wrt);

// Another attribute on the same function, and whether it passed its own checks.
struct Sibling {
  Term legal;
  Terms wrt;
  const ast::DifferentiableAttribute* attribute = nullptr;
};
[[nodiscard]] Term sameSet(const Logic& logic, const Terms& left, const Terms& right);
[[nodiscard]] Checks duplicateChecks(const Theory& theory, const Terms& wrt,
                                     const std::vector<Sibling>& earlier);

// The `inout` parameters that the proposal's note offers when a Void function has no result.
[[nodiscard]] Terms suggestedSet(const Theory& theory, const Signature& signature,
                                 const std::vector<WrtEntry>& clause, const Checks& checks);

}  // namespace wrtcheck::spec
