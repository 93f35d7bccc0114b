#pragma once

#include <string>
#include <vector>

#include "model/spec/dialect_difference.h"
#include "model/spec/proof.h"

// The text of `prove` and `compare-dialects`.
namespace wrtcheck::harness {

// With `examples`, a proof that something exists shows it too.
[[nodiscard]] std::string describeTheorem(const spec::TheoremResult& result, ast::Dialect dialect,
                                          bool examples);
[[nodiscard]] std::string describeRoles(const std::vector<spec::RoleExamples>& roles);
[[nodiscard]] std::string describeDifference(const spec::DialectDifference& difference,
                                             ast::Dialect from, ast::Dialect to);

}  // namespace wrtcheck::harness
