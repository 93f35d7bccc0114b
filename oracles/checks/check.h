#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/signature/verdict.h"
#include "oracles/checks/evidence.h"
#include "oracles/checks/result.h"

namespace wrtcheck::checks {

// A case with the verdict that the compiler is held to.
struct Trial {
  const ast::Subject& subject;
  const ast::Verdict& expected;
  Author author = Author::Generator;
};

// To add one: name it here, give it a file with its comparison, and list that in check.cpp.
enum class Check : std::uint8_t {
  Legality,
  Indices,
  DerivativeTypes,
  Mangling,
  Metadata,
  Serialization,
  Compile,
  Gradient,  // It takes programs of its own, and skips a case that is only a signature.
};

[[nodiscard]] std::vector<Check> allChecks();
[[nodiscard]] std::string_view name(Check check);
[[nodiscard]] std::optional<Check> checkNamed(std::string_view name);
// What it compares, in a few words.
[[nodiscard]] std::string_view scopeOf(Check check);

// A campaign that has other checks to run spends this one on one case in so many.
[[nodiscard]] std::uint64_t oneCaseIn(Check check);

// Only compares: running compilers and keeping findings are the harness's jobs.
[[nodiscard]] Result judge(Check check, const Trial& trial, Evidence& evidence);

[[nodiscard]] Result judgeLegality(const Trial& trial, Evidence& evidence);
[[nodiscard]] Result judgeIndices(const Trial& trial, Evidence& evidence);
[[nodiscard]] Result judgeDerivativeTypes(const Trial& trial, Evidence& evidence);
[[nodiscard]] Result judgeMangling(const Trial& trial, Evidence& evidence);
[[nodiscard]] Result judgeMetadata(const Trial& trial, Evidence& evidence);
[[nodiscard]] Result judgeSerialization(const Trial& trial, Evidence& evidence);
[[nodiscard]] Result judgeCompile(const Trial& trial, Evidence& evidence);

// The result of a check on what follows type checking, unless the case is one that the model does
// not refuse and that the compiler has accepted.
[[nodiscard]] std::optional<Result> unlessAccepted(const Trial& trial, Evidence& evidence);

}  // namespace wrtcheck::checks
