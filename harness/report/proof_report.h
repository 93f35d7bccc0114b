#pragma once

#include <string>
#include <vector>

#include "model/spec/dialect_difference.h"
#include "model/spec/proof.h"

// The text of `prove` and `compare-dialects`.
namespace wrtcheck::harness {

// With `examples`, a proof that something exists shows it too.
[[nodiscard]] std::string describeTheorem(const spec::TheoremResult& result,
                                          const spec::Language& language, bool examples);
[[nodiscard]] std::string describeRoles(const std::vector<spec::RoleExamples>& roles);
[[nodiscard]] std::string describeDifference(const spec::DialectDifference& difference,
                                             const spec::Language& from, const spec::Language& to);
// How many there are, and exactly of which programs it is proved that they have no other.
[[nodiscard]] std::string describeScopes(const spec::DialectComparison& comparison,
                                         const spec::Language& from, const spec::Language& to);

}  // namespace wrtcheck::harness
