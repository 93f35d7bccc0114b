#pragma once

#include "harness/subjects/signature/signature_case.h"

namespace wrtcheck::harness {

// Signatures on our own C++ implementation. Where it contradicts the model, one of the two is
// wrong.
class ReferenceSubject : public Subject {
 public:
  explicit ReferenceSubject(Judges& judges) : judges_(judges) {}

  // Its errors, and all that it says of a legal case.
  [[nodiscard]] static std::vector<checks::Check> checks();

  [[nodiscard]] SoloRun examineAlone(const CasePtr& testCase, checks::Check check) override;
  [[nodiscard]] CasePtr caseOf(const Variant& variant) override;

 private:
  Judges& judges_;
};

}  // namespace wrtcheck::harness
