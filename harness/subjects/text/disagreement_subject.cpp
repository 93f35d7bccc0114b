#include <fmt/format.h>

#include "harness/engine/attribute.h"
#include "harness/subjects/targets.h"
#include "harness/subjects/text/text_subject.h"

namespace wrtcheck::harness {
namespace {

class DisagreementSubject : public TextSubject {
 public:
  DisagreementSubject(const swift::Toolchain& toolchain, const std::string& text,
                      const TextSetting& setting)
      : target_(targetOf(toolchain, toolchain.version, {timeLimitFor(text, setting), setting.stop},
                         judges_)),
        fileName_(setting.fileName) {}

  // From now on it runs this check. False if that has nothing to say against the text.
  bool choose(checks::Check check, const std::string& text, const std::vector<Finding>& known) {
    check_ = check;
    const checks::Result result = test(text);
    const auto* symptom = std::get_if<checks::Symptom>(&result);
    if (symptom == nullptr || symptom->kind == checks::Kind::Internal) return false;
    return check == checks::Check::Legality ||
           !std::holds_alternative<Known>(
               Attributor(target_, known)
                   .attribute({parsed(text), check, *symptom}, Size::AsFound));
  }

  checks::Result test(const std::string& text) override {
    try {
      checks::Result result = target_.signatures->examineAlone(parsed(text), check_).result;
      if (auto* seen = std::get_if<checks::Symptom>(&result)) {
        seen->title = fmt::format("{}: expected {}; observed {}", name(seen->kind), seen->expected,
                                  seen->observed);
      }
      return result;
    } catch (const syntax::ParseError&) {
      return checks::Skipped{};  // The model has no verdict on it.
    }
  }

  [[nodiscard]] std::string describe() const override {
    return fmt::format("wrtcheck check --checks {} {}", name(check_), fileName_);
  }

 private:
  CasePtr parsed(const std::string& text) {
    return writtenCase({{fileName_, text}}, checks::Author::User, judges_);
  }

  Judges judges_;
  Target target_;
  std::string fileName_;
  checks::Check check_{};
};

}  // namespace

std::unique_ptr<TextSubject> disagreementSubject(const swift::Toolchain& toolchain,
                                                 const std::string& text,
                                                 const std::vector<checks::Check>& checks,
                                                 const std::vector<Finding>& known,
                                                 const TextSetting& setting) {
  auto subject = std::make_unique<DisagreementSubject>(toolchain, text, setting);
  for (const checks::Check check : checks) {
    if (subjectOf(check) == SubjectKind::Signature && subject->choose(check, text, known))
      return subject;
  }
  return nullptr;
}

}  // namespace wrtcheck::harness
