#include <fmt/format.h>

#include <algorithm>

#include "harness/subjects/targets.h"
#include "harness/subjects/text/probe.h"

namespace wrtcheck::harness {
namespace {

class DisagreementProbe : public Probe {
 public:
  DisagreementProbe(const swift::Toolchain& toolchain, const std::string& text,
                    const ProbeSetting& setting)
      : target_(targetOf(toolchain, toolchain.version, {timeLimitFor(text, setting), setting.stop},
                         judges_)),
        fileName_(setting.fileName) {}

  // From now on it looks for the disagreement that this check has about the text, if any.
  bool lockOn(const std::string& text, checks::Check check, const std::set<std::string>& ignored) {
    const std::optional<checks::Symptom> symptom = symptomOf(text, check);
    if (!symptom || symptom->kind == checks::Kind::Internal) return false;
    const auto isIgnored = [&](const std::string& each) {
      return each.ends_with(symptom->signature);
    };
    if (check != checks::Check::Legality && std::ranges::any_of(ignored, isIgnored)) return false;
    check_ = check;
    original_ = *symptom;
    return true;
  }

  std::optional<Sighting> look(const std::string& text) override {
    const std::optional<checks::Symptom> symptom = symptomOf(text, check_);
    if (!symptom || !target_.signatures->isSameFailure(original_, *symptom)) return std::nullopt;
    const checks::Symptom& seen = *symptom;
    return Sighting{"disagreement", fmt::format("{}: expected {}; observed {}", name(seen.kind),
                                                seen.expected, seen.observed)};
  }

  [[nodiscard]] std::string describe() const override {
    return fmt::format("wrtcheck check --checks {} {}", name(check_), fileName_);
  }

 private:
  std::optional<checks::Symptom> symptomOf(const std::string& text, checks::Check check) {
    try {
      const CasePtr file = writtenCase({{fileName_, text}}, checks::Author::User, judges_);
      const SoloRun run = target_.signatures->examineAlone(file, check);
      return run.symptom() != nullptr ? std::optional(*run.symptom()) : std::nullopt;
    } catch (const syntax::ParseError&) {
      return std::nullopt;  // The model has no verdict on it.
    }
  }

  Judges judges_;
  Target target_;
  std::string fileName_;
  checks::Check check_{};
  checks::Symptom original_{};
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
