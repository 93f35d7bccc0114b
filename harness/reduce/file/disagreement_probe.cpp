#include <fmt/format.h>

#include <algorithm>

#include "harness/reduce/file/probe.h"
#include "harness/targets/toolchain_target.h"

namespace wrtcheck::harness {
namespace {

class DisagreementProbe : public Probe {
 public:
  DisagreementProbe(const swift::Toolchain& toolchain, const std::string& text,
                    const ProbeSetting& setting)
      : target_(toolchain, toolchain.version, timeLimitFor(text, setting), setting.stop),
        fileName_(setting.fileName) {}

  // From now on it looks for the disagreement that this check has about the text, if any.
  bool lockOn(const std::string& text, checks::Check check, const std::set<std::string>& ignored) {
    const std::optional<Symptom> symptom = symptomOf(text, check);
    if (!symptom || symptom->disagreement.kind == checks::Kind::Internal) return false;
    const std::vector<std::string> fingerprints = possibleFingerprints(*symptom);
    if (check != checks::Check::Legality &&
        std::any_of(fingerprints.begin(), fingerprints.end(),
                    [&](const std::string& each) { return ignored.contains(each); })) {
      return false;
    }
    original_ = *symptom;
    return true;
  }

  std::optional<Sighting> look(const std::string& text) override {
    const std::optional<Symptom> symptom = symptomOf(text, original_.check);
    if (!symptom || !staysOn(original_, *symptom)) return std::nullopt;
    const checks::Symptom& seen = symptom->disagreement;
    return Sighting{"disagreement", fmt::format("{}: expected {}; observed {}", name(seen.kind),
                                                seen.expected, seen.observed)};
  }

  [[nodiscard]] std::string describe() const override {
    return fmt::format("wrtcheck check --checks {} {}", name(original_.check), fileName_);
  }

 private:
  std::optional<Symptom> symptomOf(const std::string& text, checks::Check check) {
    std::unique_ptr<Judges> judges = borrowJudges();
    std::optional<Symptom> symptom;
    try {
      const auto specimen = judges->prepare({{fileName_, text}}, checks::Author::User);
      // Where the model and the reference differ, there is nothing to hold the compiler to.
      if (!ast::firstConflict(specimen->intended, specimen->reference)) {
        const SoloResult result = target_.examineAlone(specimen, check, *judges);
        if (result.exhibit) symptom = result.exhibit->symptom;
      }
    } catch (const syntax::ParseError&) {
      // The model has no verdict on it.
    }
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(judges));
    return symptom;
  }

  std::unique_ptr<Judges> borrowJudges() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return std::make_unique<Judges>();
    std::unique_ptr<Judges> judges = std::move(idle_.back());
    idle_.pop_back();
    return judges;
  }

  ToolchainTarget target_;
  std::string fileName_;
  Symptom original_{};
  std::mutex mutex_;
  std::vector<std::unique_ptr<Judges>> idle_;
};

}  // namespace

std::unique_ptr<Probe> disagreementProbe(const swift::Toolchain& toolchain, const std::string& text,
                                         const std::vector<checks::Check>& checks,
                                         const std::set<std::string>& ignored,
                                         const ProbeSetting& setting) {
  auto probe = std::make_unique<DisagreementProbe>(toolchain, text, setting);
  for (const checks::Check check : checks) {
    if (probe->lockOn(text, check, ignored)) return probe;
  }
  return nullptr;
}

}  // namespace wrtcheck::harness
