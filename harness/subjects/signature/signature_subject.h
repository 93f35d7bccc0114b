#pragma once

#include "harness/subjects/signature/observer.h"
#include "harness/subjects/signature/signature_case.h"

namespace wrtcheck::harness {

// Signatures on a real compiler.
class SignatureSubject : public Subject {
 public:
  // Finds out the compiler's quirks: those on record for its version, or else those whose
  // reproducers it fails on.
  SignatureSubject(std::shared_ptr<swift::Compiler> compiler, std::string label, Judges& judges);

  [[nodiscard]] std::vector<std::vector<Outcome>> examine(const std::vector<Entry>& entries,
                                                          const std::vector<checks::Check>& checks,
                                                          const Bounds& bounds) override;
  [[nodiscard]] SoloRun examineAlone(const CasePtr& testCase, checks::Check check) override;
  [[nodiscard]] CasePtr caseOf(const Variant& variant) override;
  [[nodiscard]] CasePtr join(const Cases& cases) override;
  [[nodiscard]] bool isSpent(const Entry& entry) const override;

 private:
  [[nodiscard]] spec::Quirks probeQuirks();

  std::shared_ptr<swift::Compiler> compiler_;
  std::string label_;
  Judges& judges_;
  Observer observer_;
  spec::Quirks quirks_;
};

}  // namespace wrtcheck::harness
