#pragma once

#include "harness/findings/summary.h"
#include "harness/targets/target.h"

namespace wrtcheck::harness {

// Our own C++ implementation. Where it contradicts the model, one of the two is wrong.
class ReferenceTarget : public Target {
 public:
  // Its errors, and all that it says of a legal case.
  [[nodiscard]] static std::vector<checks::Check> checks();

  [[nodiscard]] const std::string& label() const override { return label_; }
  [[nodiscard]] std::vector<std::vector<Assessment>> examine(
      const Specimens& specimens, const std::vector<checks::Check>& checks, Judges& judges,
      const Bounds& bounds) override;
  [[nodiscard]] SoloResult examineAlone(const std::shared_ptr<const Specimen>& specimen,
                                        checks::Check check, Judges& judges) override;

 private:
  std::string label_{referenceLabel};
};

}  // namespace wrtcheck::harness
