#include "harness/subjects/targets.h"

#include <fmt/format.h>

#include "harness/subjects/program/program_subject.h"
#include "harness/subjects/signature/reference_subject.h"
#include "harness/subjects/signature/signature_subject.h"
#include "oracles/compiler/preflight.h"

namespace wrtcheck::harness {

Target targetOf(swift::Toolchain toolchain, const std::string& label,
                const ToolchainOptions& options, Judges& judges) {
  toolchain.frontendFlags = options.frontendFlags;
  const auto compiler =
      std::make_shared<swift::Compiler>(std::move(toolchain), options.timeLimit, options.stop);
  preflight(*compiler);
  const auto explorer = std::make_shared<Explorer>(*compiler);
  return {label, compiler, std::make_shared<SignatureSubject>(compiler, label, judges),
          std::make_shared<ProgramSubject>(compiler, explorer, label, judges), explorer};
}

std::vector<Target> openToolchains(const std::vector<std::filesystem::path>& folders,
                                   const ToolchainOptions& options, Judges& judges) {
  std::vector<Target> targets;
  std::map<std::string, int> seen;
  for (const std::filesystem::path& folder : folders) {
    swift::Toolchain toolchain = swift::openToolchain(folder, options.timeLimit, options.stop);
    std::string label = toolchain.version;
    if (const int nth = ++seen[label]; nth > 1) label += fmt::format("#{}", nth);
    targets.push_back(targetOf(std::move(toolchain), label, options, judges));
  }
  return targets;
}

Target referenceTarget(Judges& judges) {
  const auto subject = std::make_shared<ReferenceSubject>(judges);
  return {std::string(referenceLabel), nullptr, subject, subject};
}

std::vector<const Target*> allTargets(const std::vector<Target>& toolchains,
                                      const Target& reference) {
  std::vector targets{&reference};
  for (const Target& each : toolchains) targets.push_back(&each);
  return targets;
}

std::vector<std::string> labelsOf(const std::vector<Target>& targets) {
  std::vector<std::string> labels;
  labels.reserve(targets.size());
  for (const Target& target : targets) labels.push_back(target.label);
  return labels;
}

}  // namespace wrtcheck::harness
