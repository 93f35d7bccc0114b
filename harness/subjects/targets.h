#pragma once

#include <filesystem>

#include "harness/subjects/signature/signature_case.h"

namespace wrtcheck::harness {

struct ToolchainOptions {
  swift::Seconds timeLimit;
  const swift::StopFlag& stop;
  std::vector<std::string> frontendFlags{};
};

// These prove that the compiler can be observed, and throw swift::ToolchainError. The judges must
// outlive the targets.
[[nodiscard]] Target targetOf(swift::Toolchain toolchain, const std::string& label,
                              const ToolchainOptions& options, Judges& judges);
// A version that comes twice is labelled `6.2.3#2` the second time.
[[nodiscard]] std::vector<Target> openToolchains(const std::vector<std::filesystem::path>& folders,
                                                 const ToolchainOptions& options, Judges& judges);

[[nodiscard]] Target referenceTarget(Judges& judges);
[[nodiscard]] std::vector<const Target*> allTargets(const std::vector<Target>& toolchains,
                                                    const Target& reference);
[[nodiscard]] std::vector<std::string> labelsOf(const std::vector<Target>& targets);

}  // namespace wrtcheck::harness
