#pragma once

#include <string>

#include "harness/findings/summary.h"

// Parts of the HTML page that have pictures.
namespace wrtcheck::harness {

[[nodiscard]] std::string findingsOverTime(const Results& results);
[[nodiscard]] std::string blocksOverTime(const swift::BlockCoverage& coverage, double seconds);

// Which features, and which pairs of them, no program has had.
[[nodiscard]] std::string featureCoverage(const Tally& tally);

}  // namespace wrtcheck::harness
