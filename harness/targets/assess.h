#pragma once

#include "harness/targets/specimen.h"
#include "harness/targets/symptom.h"

namespace wrtcheck::harness {

// Holds a compiler to the intended rules, and works out which quirks explain a disagreement.
// `quirks` are those that the compiler is believed to have.
[[nodiscard]] Assessment assess(checks::Check check, const Specimen& specimen,
                                const spec::Quirks& quirks, checks::Evidence& evidence,
                                Judges& judges);

}  // namespace wrtcheck::harness
