#include "harness/package/gradcheck/known/attributor.h"

#include "harness/package/lift/attribution.h"

namespace wrtcheck::gradcheck {
namespace {

constexpr swift::Seconds compileTimeLimit{60};
constexpr std::chrono::minutes timeForOneDeclaration{3};

lift::Request requestFor(const Miscompilation& found) {
  const Place& place = found.declaration.place;
  lift::Request request{.file = place.file, .line = place.line, .name = place.name};
  for (const ProjectFile& file : found.files) request.sources.push_back(file.source);
  if (found.build.configuration == swiftpm::Configuration::Release) {
    request.settings.optimization = program::Settings::Optimization::Speed;
  }
  if (const auto version = syntax::parseVersion(found.build.toolchain.version))
    request.conditions.compiler = *version;
  for (const std::string& flag : found.build.flags) {
    if (flag.starts_with("-D")) request.conditions.defines.push_back(flag.substr(2));
  }
  return request;
}

}  // namespace

Attribution Attributor::attribute(const Miscompilation& found) {
  if (known_.empty()) return {.doubt = "there is no known list to hold it against"};
  try {
    const std::vector<program::Program> programs = lift::lift(requestFor(found));
    if (!finder_) {
      finder_ = std::make_unique<harness::KnownBugFinder>(
          found.build.toolchain, known_, harness::ToolchainOptions{compileTimeLimit, stop_});
    }
    const harness::Finding* entry =
        lift::knownBugOf(programs, *finder_, harness::Clock::now() + timeForOneDeclaration);
    if (entry == nullptr) return {.doubt = "no known bug was shown to cause it"};
    return {KnownBug{entry->id, entry->cause, entry->workaround, entry->upstream}};
  } catch (const lift::CannotLift& cause) {
    return {.doubt = std::string(
                         "it was not held against the known bugs, since wrtcheck cannot follow ") +
                     cause.what()};
  } catch (const swift::ToolchainError& error) {
    // The verdicts stand without it.
    if (stop_) throw;
    return {.doubt = std::string("it was not held against the known bugs: ") + error.what()};
  }
}

}  // namespace wrtcheck::gradcheck
