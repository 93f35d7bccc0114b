#include "harness/targets/symptom.h"

#include <fmt/format.h>

#include <algorithm>

namespace wrtcheck::harness {

std::string fingerprintOf(spec::Quirk quirk) { return fmt::format("quirk {}", info(quirk).name); }

std::vector<std::string> possibleFingerprints(const Symptom& symptom) {
  const checks::Symptom& disagreement = symptom.disagreement;
  if (!symptom.causes.empty()) {
    const std::string quirk = fingerprintOf(*symptom.causes.begin());
    if (symptom.causes.size() > 1) return {quirk};
    // Each way to be wrongly accepted or refused deserves its own reproducer. The many ways in
    // which a quirk changes one error into another do not.
    const bool isDetail = disagreement.kind == checks::Kind::WrongAnswer;
    return {fmt::format("{}, {}", quirk, isDetail ? name(symptom.check) : disagreement.signature)};
  }
  std::vector<std::string> fingerprints;
  for (const spec::Quirk quirk : symptom.bystanders) {
    fingerprints.push_back(fmt::format("{}, {}", fingerprintOf(quirk), disagreement.signature));
  }
  if (fingerprints.empty() || !disagreement.vague) fingerprints.push_back(disagreement.signature);
  return fingerprints;
}

std::string fingerprintOf(const Symptom& symptom) { return possibleFingerprints(symptom).front(); }

bool staysOn(const Symptom& original, const Symptom& reduced) {
  if (original.causes.size() > 1) {
    return !reduced.causes.empty() && *reduced.causes.begin() == *original.causes.begin();
  }
  if (!original.causes.empty()) return fingerprintOf(reduced) == fingerprintOf(original);
  return reduced.causes.empty() && reduced.disagreement.kind == original.disagreement.kind &&
         reduced.disagreement.signature == original.disagreement.signature &&
         std::includes(original.bystanders.begin(), original.bystanders.end(),
                       reduced.bystanders.begin(), reduced.bystanders.end());
}

}  // namespace wrtcheck::harness
