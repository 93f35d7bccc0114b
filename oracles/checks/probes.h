#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "oracles/checks/check.h"

// What the checks `metadata` and `serialization` share: the programs that they derive from a case.
namespace wrtcheck::checks {

// The differentiable function types that a case writes, each once and made fit to stand at the top
// level: canonical, with Float for each generic parameter. One that needs more is left out.
[[nodiscard]] std::vector<ast::FunctionType> closedFunctionTypes(const ast::Subject& subject);

[[nodiscard]] std::string probeName(std::size_t number);
// In a metadata variant, each type has a typealias with a name that starts so.
inline constexpr std::string_view probeAliasPrefix = "ProbedType";

// For Stage::Metadata: a probe for each type, and as much of the case as they need.
[[nodiscard]] ast::Case metadataVariant(const ast::Case& program,
                                        const std::vector<ast::FunctionType>& types);

// For Stage::Serialize: the case made public, and a probe for each type.
[[nodiscard]] ast::Case publicVariant(const ast::Case& program,
                                      const std::vector<ast::FunctionType>& types);

// Pending or Inconclusive, unless `-emit-sil` accepts the case.
[[nodiscard]] std::optional<Result> unlessCompiled(Evidence& evidence);

// The result when a stage has not got through such a variant's own source, or has crashed or hung
// later. A case that `compile` fails on too is left to that check.
[[nodiscard]] std::optional<Result> unlessBuilt(const ast::Case& variant, swift::Stage stage,
                                                const Trial& trial, Evidence& evidence);

// The text of the first error, without what it quotes. Not every step gives errors an id.
[[nodiscard]] std::string gistOfErrors(const Observation& observation);

}  // namespace wrtcheck::checks
