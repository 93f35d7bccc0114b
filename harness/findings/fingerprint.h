#pragma once

#include <set>
#include <string>
#include <string_view>

#include "harness/findings/finding.h"

// A fingerprint names a finding: the signature of its symptom and, where that says too little, the
// features that reduction could not take out.
namespace wrtcheck::harness {

using FeatureNames = std::set<std::string>;

[[nodiscard]] std::string fingerprintOf(std::string_view signature, const FeatureNames& features);
// For a bug that would get the fingerprint of another. `nth` counts from 2.
[[nodiscard]] std::string withCause(std::string_view fingerprint, int nth);

[[nodiscard]] std::string_view signatureIn(std::string_view fingerprint);
[[nodiscard]] FeatureNames featuresIn(std::string_view fingerprint);

// Whether a failure with this signature, in a case with these features, has all that it names.
[[nodiscard]] bool covers(std::string_view fingerprint, std::string_view signature,
                          const FeatureNames& features);

// The one whose fingerprint names the fewest features.
[[nodiscard]] const Variant& plainestVariant(const Finding& finding);

// For two new findings: one cure heals both, or one has all that the other's fingerprint names.
[[nodiscard]] bool areOneBug(const Finding& left, const Finding& right);

}  // namespace wrtcheck::harness
