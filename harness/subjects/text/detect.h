#pragma once

#include <functional>

#include "harness/subjects/text/text_subject.h"

namespace wrtcheck::harness {

// A failure, with the subject that has seen it.
struct DetectedFailure {
  std::unique_ptr<TextSubject> subject;
  checks::Symptom symptom;
};

struct Detection {
  swift::Toolchain toolchain;
  // The user's, for swift-frontend. If they include an action such as `-c`, nothing else is tried.
  std::vector<std::string> flags{};
  std::vector<checks::Check> checks{};
  std::vector<Finding> known{};  // See disagreementSubject.
  std::function<void(const std::string&)> onAttempt{};
};

// The first way in which the file fails, those of a plain build first. Throws InputError, with what
// was tried, if there is none.
[[nodiscard]] DetectedFailure detectFailure(const syntax::Source& file, const Detection& detection,
                                            const TextSetting& setting);

// The same for a test that the user has chosen.
[[nodiscard]] DetectedFailure requireFailure(const syntax::Source& file,
                                             std::unique_ptr<TextSubject> subject);

}  // namespace wrtcheck::harness
