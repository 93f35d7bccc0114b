#pragma once

#include <string>
#include <vector>

#include "harness/batch/compiler.h"
#include "harness/findings/finding.h"
#include "harness/targets/specimen.h"
#include "harness/targets/symptom.h"

namespace wrtcheck::harness {

// A symptom that one case has shown by itself, and the record of that.
struct Exhibit {
  std::shared_ptr<const Specimen> specimen;  // Null for a program of the `gradient` check.
  Symptom symptom;
  Variant variant;
};

struct SoloResult {
  Assessment assessment;
  std::optional<Exhibit> exhibit{};  // If that is a Symptom.
};

// An implementation that is held to the model. Thread-safe, given Judges for each thread.
class Target {
 public:
  virtual ~Target() = default;

  // Unique within a run, such as `6.2.3`.
  [[nodiscard]] virtual const std::string& label() const = 0;
  // For each specimen, the assessment of each check, reached as cheaply as possible. None is
  // Pending.
  [[nodiscard]] virtual std::vector<std::vector<Assessment>> examine(
      const Specimens& specimens, const std::vector<checks::Check>& checks, Judges& judges,
      const Bounds& bounds) = 0;
  // Reached with nothing that other cases could have affected.
  [[nodiscard]] virtual SoloResult examineAlone(const std::shared_ptr<const Specimen>& specimen,
                                                checks::Check check, Judges& judges) = 0;
  // Whether the case will most likely show nothing but a crash that has often been seen.
  [[nodiscard]] virtual bool isSpent(const Specimen& /*specimen*/) const { return false; }
  // Follows the commands of a variant of the `gradient` check, which has no case to examine.
  [[nodiscard]] virtual SoloResult rerun(const Variant& /*variant*/) {
    return {checks::Inconclusive{checks::Reason::Unconfirmed, "it takes a toolchain"}};
  }

 protected:
  // With all that does not depend on the kind of target filled in.
  [[nodiscard]] SoloResult soloResult(const std::shared_ptr<const Specimen>& specimen,
                                      Assessment assessment) const;
};

}  // namespace wrtcheck::harness
