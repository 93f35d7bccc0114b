#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/findings/finding.h"

namespace wrtcheck::harness {

// What a user says about a finding that goes into the known list. The rest stays as it is.
struct Promotion {
  std::optional<std::string> id{};    // For a new entry.
  std::optional<std::string> into{};  // The entry whose bug it is.
  std::optional<std::string> title{};
  std::optional<Finding::Status> status{};
  std::optional<std::string> fixedIn{};
  std::optional<std::string> upstream{};
  bool imported = false;
};

struct Promoted {
  Finding entry;
  bool isNew = false;
  std::size_t addedVariants = 0;
  std::vector<std::string> notes{};
};

// The entry for a finding: a new one, or one of `known` with all that it had. Throws InputError.
[[nodiscard]] Promoted promote(const Finding& finding, const Promotion& promotion,
                               const std::vector<Finding>& known);

}  // namespace wrtcheck::harness
