#pragma once

#include "harness/report/text.h"
#include "oracles/swift/coverage/blocks.h"

// What has run of a compiler's differentiation code.
namespace wrtcheck::harness {

// These have a row of headings first.
[[nodiscard]] Table tableOfAreas(const swift::BlockCoverage& coverage);
// The functions that have been entered, with the most blocks left first.
[[nodiscard]] Table tableOfFunctions(const swift::BlockCoverage& coverage);
[[nodiscard]] Table tableOfNeverEntered(const swift::BlockCoverage& coverage);

// One sentence, without a newline.
[[nodiscard]] std::string summarize(const swift::BlockCoverage& coverage);

}  // namespace wrtcheck::harness
