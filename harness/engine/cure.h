#pragma once

#include <vector>

#include "harness/engine/subject.h"

namespace wrtcheck::harness {

using Places = std::vector<generators::Place>;

// A case with its places, which are costly to find and too large to keep for every case of a block.
class PlacedCase {
 public:
  explicit PlacedCase(CasePtr testCase) : testCase_(std::move(testCase)) {}

  [[nodiscard]] const CasePtr& testCase() const { return testCase_; }
  [[nodiscard]] const Places& places() const;
  [[nodiscard]] bool holds(const Trigger& trigger) const;

 private:
  CasePtr testCase_;
  mutable std::shared_ptr<const Places> places_;  // Found on first use.
};

// Applies the cure of each trigger wherever that matches, until none is left to apply. Gives the
// same case if none applies.
[[nodiscard]] PlacedCase cure(PlacedCase placed, const std::vector<const Trigger*>& triggers);

// A rewrite at one place after which a failing case is right.
struct Healing {
  Case::RewriteName rewrite;
  generators::Place place;
  CasePtr twin;
};

// Tries up to `most` rewrites of the case. Those that apply in the fewest places come first.
[[nodiscard]] std::vector<Healing> findHealings(Subject& subject, const Failure& failure,
                                                std::size_t most, Deadline deadline);

// The construct at the place, and the rewrite.
[[nodiscard]] Trigger coreTriggerOf(const Healing& healing, SubjectKind subject);
// That, narrowed by the facts which the rewrite does away with, and by the build's settings.
[[nodiscard]] Trigger proposeTrigger(const Healing& healing, SubjectKind subject);

}  // namespace wrtcheck::harness
