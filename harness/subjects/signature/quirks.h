#pragma once

#include "harness/subjects/signature/signature_case.h"

namespace wrtcheck::harness {

// Holds a compiler to the intended rules, and works out which quirks explain a disagreement.
// `believed` are those that the compiler is thought to have.
[[nodiscard]] checks::Result judgeWithQuirks(checks::Check check, const SignatureCase& testCase,
                                             const spec::Quirks& believed,
                                             checks::Evidence& evidence);

}  // namespace wrtcheck::harness
