#pragma once

#include "harness/subjects/text/text_subject.h"

// Which known bugs a reduced text may have met.
namespace wrtcheck::harness {

// The one that an experiment names, or null. That takes a text which shows its symptom in a check.
[[nodiscard]] const Finding* knownBugOf(const std::string& text, const checks::Symptom& symptom,
                                        const std::vector<Finding>& known,
                                        const swift::Toolchain& toolchain,
                                        const TextSetting& setting);

// A few of those that this version has, and that are on record with the same last words.
[[nodiscard]] std::vector<const Finding*> bugsThatFailAlike(const checks::Symptom& symptom,
                                                            const std::vector<Finding>& known,
                                                            const std::string& version);

}  // namespace wrtcheck::harness
