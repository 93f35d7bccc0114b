#pragma once

#include <string>
#include <vector>

#include "harness/findings/finding.h"

// The known list for readers. Entries come worst first: silent wrong gradients, then failures at
// run time, crashes and refusals.
namespace wrtcheck::harness {

[[nodiscard]] std::string describeEntries(const std::vector<Finding>& entries);
[[nodiscard]] std::string describeEntry(const Finding& entry);
// In Markdown.
[[nodiscard]] std::string knownListPage(const std::vector<Finding>& entries);

}  // namespace wrtcheck::harness
