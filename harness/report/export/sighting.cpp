#include <fmt/format.h>

#include "harness/report/export/export.h"
#include "oracles/compiler/compiler.h"
#include "oracles/swift/crash.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {

std::optional<Sighting> sight(const Finding& finding, const ReproFile& reproducer,
                              const swift::Toolchain& toolchain, const swift::StopFlag& stop) {
  if (!isExpectedOn(finding, toolchain.version)) return std::nullopt;
  const swift::ScratchFolder scratch;
  for (const syntax::Source& source : reproducer.sources) scratch.write(source.name, source.text);
  const auto run = [&](const swift::Command& command) {
    return swift::runCommand(toolchain, command, scratch.path(),
                             {swift::Seconds(60), swift::Frames::Names}, stop);
  };
  const swift::ProcessResult version = run({"swiftc", "-version"});
  Sighting sighting{succeeded(version) ? version.err + version.out : toolchain.banner};
  const bool isListed = finding.versions.contains(toolchain.version);
  const bool isCrash = bestVariants(finding).front()->kind == checks::Kind::Crash;
  for (const swift::Command& command : reproducer.commands) {
    if (!command.front().starts_with("swift")) continue;
    const swift::ProcessResult result = run(command);
    if (succeeded(result)) continue;
    // On another version, an ordinary error may have any cause.
    if (!isListed && !(isCrash && swift::showsCrash(result.err))) return std::nullopt;
    sighting.output = swift::withoutFolder(result.err, toolchain.folder);
    return sighting;
  }
  // A build of the same version may lack the assertion.
  return isListed && !isCrash ? std::optional(sighting) : std::nullopt;
}

Sighting sightingOnRecord(const Variant& variant, const ReproFile& reproducer) {
  // The last command is the one that shows the bug.
  const std::size_t last = variant.output.rfind("\n$ ");
  return {variant.compiler.value_or("Swift version " + variant.version),
          last == std::string::npos ? variant.output : variant.output.substr(last + 1),
          joined(reproducer.sources) != joined(reproFileOf(variant).sources)};
}

}  // namespace wrtcheck::harness
