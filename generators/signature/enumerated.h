#pragma once

#include <cstddef>
#include <vector>

#include "generators/signature/grammar/policy.h"
#include "model/signature/case.h"

namespace wrtcheck::generators {

// Every case of a policy, one for each sequence of choices, by number. Weights only matter in being
// zero or not.
class Enumeration {
 public:
  static constexpr std::size_t defaultLimit = 1'000'000;

  // Throws std::length_error if the policy has more than `limit` cases.
  explicit Enumeration(Policy policy = smallPolicy(), std::size_t limit = defaultLimit);

  [[nodiscard]] std::size_t size() const { return paths_.size(); }
  // Throws std::out_of_range from size() on. Several threads may call it at once.
  [[nodiscard]] ast::Case at(std::size_t index) const;

 private:
  Policy policy_;
  std::vector<std::vector<std::uint16_t>> paths_;
};

}  // namespace wrtcheck::generators
