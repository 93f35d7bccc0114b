#pragma once

#include "harness/package/gradcheck/examination.h"

namespace wrtcheck::gradcheck {

// By probe.
using Findings = std::map<std::size_t, Finding>;

// One verdict for each declaration of the plan, which puts each fault at the lowest that has it.
[[nodiscard]] std::vector<Checked> verdictsOf(const Setting& setting, const Findings& findings);

}  // namespace wrtcheck::gradcheck
