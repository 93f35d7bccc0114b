#include "harness/targets/target.h"

namespace wrtcheck::harness {

SoloResult Target::soloResult(const std::shared_ptr<const Specimen>& specimen,
                              Assessment assessment) const {
  SoloResult result{std::move(assessment)};
  if (const auto* symptom = std::get_if<Symptom>(&result.assessment)) {
    const checks::Symptom& disagreement = symptom->disagreement;
    result.exhibit = {specimen,
                      *symptom,
                      {.kind = disagreement.kind,
                       .check = symptom->check,
                       .fingerprint = fingerprintOf(*symptom),
                       .version = label(),
                       .sources = specimen->program.sources(),
                       .expected = disagreement.expected,
                       .observed = disagreement.observed}};
  }
  return result;
}

}  // namespace wrtcheck::harness
