#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/findings/finding.h"

namespace wrtcheck::harness {

// A stored finding that has been tried again.
struct Replayed {
  const Finding& stored;
  std::map<std::string, bool> versions;  // By label. One that could not tell is left out.
  bool isNew = false;
};

// A table of which toolchains have each finding, the first that does, and whether it is still
// there, fixed or back again. `labels` are in the user's order, the oldest first.
[[nodiscard]] std::string describeHistory(const std::vector<Replayed>& findings,
                                          const std::vector<std::string>& labels);

}  // namespace wrtcheck::harness
