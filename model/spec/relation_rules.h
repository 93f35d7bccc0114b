#pragma once

#include "model/spec/declaration_rules.h"

// What the attributes of one declaration ask of those of another.
namespace wrtcheck::spec {

[[nodiscard]] Checks overrideChecks(const Theory& theory, const std::vector<Sibling>& inherited,
                                    const std::vector<Sibling>& own);

struct WitnessRuling {
  Checks checks;
  std::vector<Sibling>
      added{};  // The sets that the compiler gives the witness, if they are `legal`.
};

// `counting` are the witness's own sets again, legal only if their `where` clauses hold wherever
// the conformance does. `mayAdd` if the compiler may give it the attributes that it lacks.
[[nodiscard]] WitnessRuling matchWitness(const Theory& theory, const std::vector<Sibling>& required,
                                         const std::vector<Sibling>& own,
                                         const std::vector<Sibling>& counting, Term mayAdd);

}  // namespace wrtcheck::spec
