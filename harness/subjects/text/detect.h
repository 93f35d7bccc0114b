#pragma once

#include <functional>

#include "harness/subjects/text/probe.h"

namespace wrtcheck::harness {

// A failure, with the probe that has seen it.
struct DetectedFailure {
  std::unique_ptr<Probe> probe;
  Sighting sighting;
};

struct Detection {
  swift::Toolchain toolchain;
  // The user's, for swift-frontend. If they include an action such as `-c`, nothing else is tried.
  std::vector<std::string> flags{};
  std::vector<checks::Check> checks{};
  std::set<std::string> ignored{};  // See disagreementProbe.
  std::function<void(const std::string&)> onAttempt{};
};

// The first way in which the file fails, the earliest stage first. Throws InputError, with what was
// tried, if there is none.
[[nodiscard]] DetectedFailure detectFailure(const syntax::Source& file, const Detection& detection,
                                            const ProbeSetting& setting);

// The same for a probe that the user has chosen.
[[nodiscard]] DetectedFailure requireFailure(const syntax::Source& file,
                                             std::unique_ptr<Probe> probe);

}  // namespace wrtcheck::harness
