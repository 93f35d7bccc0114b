#pragma once

#include <vector>

#include "model/program/feature.h"
#include "oracles/checks/check.h"

// Whether two reduced programs with the same symptom show one bug, going by their features.
namespace wrtcheck::harness {

// Without those that merely get a value from one place to another, unless it has no others.
[[nodiscard]] program::Features tellingOf(const program::Features& all);
// Of the telling ones, those that are more than a kind of type, member or build.
[[nodiscard]] program::Features essenceOf(const program::Features& telling);

// Whether it is a crash with an assertion of its own.
[[nodiscard]] bool isSpecific(const checks::Symptom& symptom);

// Whether a failure is a variant of a new finding with these programs, the oldest first.
[[nodiscard]] bool belongsWith(const checks::Symptom& symptom, const program::Features& found,
                               const std::vector<program::Features>& programs);
// For a failure and an entry of the known list. To be known is to go unreported, so this takes
// more.
[[nodiscard]] bool isCoveredBy(const checks::Symptom& symptom, const program::Features& found,
                               const program::Features& listed);

}  // namespace wrtcheck::harness
