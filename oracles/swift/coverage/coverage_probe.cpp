#include "oracles/swift/coverage/coverage_probe.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <numeric>

#include "oracles/swift/coverage/preload/protocol.h"
#include "oracles/swift/stage.h"
#include "oracles/swift/text.h"

asm(".pushsection .rodata\n"
    "preloadedStart: .incbin \"" WRTCHECK_PRELOADED
    "\"\n"
    "preloadedEnd:\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char preloadedStart;
extern "C" [[gnu::visibility("hidden")]] const char preloadedEnd;

namespace wrtcheck::swift {
namespace {

constexpr std::string_view addressesFile = "addresses";

// In memory, since LD_PRELOAD has no way to spell a folder with a space, and /tmp may be noexec.
const std::string& libraryPath() {
  static const std::string path = [] {
    const int file = memfd_create("breakpoints.so", MFD_CLOEXEC);
    const std::string_view library(&preloadedStart, &preloadedEnd);
    if (write(file, library.data(), library.size()) != std::ssize(library))
      throw NoCoverage("there is no room for the probe's library");
    return fmt::format("/proc/{}/fd/{}", getpid(), file);
  }();
  return path;
}

}  // namespace

CoverageProbe::CoverageProbe(const Toolchain& toolchain, Seconds timeLimit, const StopFlag& stop)
    : frontend_(toolchain.folder / "swift-frontend"), executable_(readExecutable(frontend_)) {
  const std::vector<std::uint64_t>& addresses = executable_.addresses;
  folder_.write(addressesFile, {reinterpret_cast<const char*>(addresses.data()),
                                addresses.size() * sizeof addresses[0]});

  Watch watch(*this, all());
  const Recipe recipe =
      recipeFor(Stage::Sil, {{"trial.swift",
                              "import _Differentiation\n"
                              "@differentiable(reverse) func f(_ x: Float) -> Float { x * x }\n"}});
  const Transcript trial =
      follow(recipe, toolchain,
             {.timeLimit = timeLimit, .frontendEnvironment = watch.environment()}, stop);
  const ProcessResult& result = trial.entries.back().result;
  if (!trial.complete || watch.collect().empty()) {
    throw NoCoverage(std::string(
        trimmed(fmt::format("a trial of its swift-frontend under the probe has failed ({}) {}",
                            describeEnding(result), before(trimmed(result.err), "\n")))));
  }
  reached_.clear();
}

Blocks CoverageProbe::all() const {
  Blocks blocks(map().size());
  std::iota(blocks.begin(), blocks.end(), 0);
  return blocks;
}

Blocks CoverageProbe::reached() const {
  const std::scoped_lock lock(mutex_);
  return reached_;
}

void CoverageProbe::addReached(const Blocks& blocks) {
  const std::scoped_lock lock(mutex_);
  reached_ = united(reached_, blocks);
}

CoverageProbe::Watch::Watch(CoverageProbe& probe, Blocks watched)
    : probe_(probe), watched_(std::move(watched)), file_(std::to_string(++probe.watches_)) {
  std::string states(probe.map().size(), static_cast<char>(preload::State::Ignored));
  for (const BlockNumber block : watched_)
    states.at(block) = static_cast<char>(preload::State::Watched);
  probe.folder_.write(file_, states);
}

CoverageProbe::Watch::~Watch() {
  std::error_code ignored;
  std::filesystem::remove(probe_.folder_.path() / file_, ignored);
}

std::vector<std::string> CoverageProbe::Watch::environment() const {
  const auto path = [&](std::string_view file) { return (probe_.folder_.path() / file).string(); };
  // The first library is the last to start, so ours finds the breakpoints of any other in place.
  const char* others = std::getenv("LD_PRELOAD");
  return {fmt::format("LD_PRELOAD={} {}", libraryPath(), others != nullptr ? others : ""),
          fmt::format("{}={}", preload::programVariable, probe_.frontend_.string()),
          fmt::format("{}={}", preload::addressesVariable, path(addressesFile)),
          fmt::format("{}={}", preload::statesVariable, path(file_))};
}

Blocks CoverageProbe::Watch::collect() {
  const std::string states = probe_.folder_.read(file_);
  Blocks hit = watched_;
  std::erase_if(hit, [&](BlockNumber block) {
    return states.at(block) != static_cast<char>(preload::State::Reached);
  });
  probe_.addReached(hit);
  return hit;
}

}  // namespace wrtcheck::swift
