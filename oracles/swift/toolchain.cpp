#include "oracles/swift/toolchain.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "oracles/swift/crash.h"
#include "oracles/swift/module_views.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view frontend = "swift-frontend";
constexpr Seconds patience{60};  // For what takes a moment.

// What a Swift program dies of when it traps.
#ifdef __x86_64__
constexpr int trapSignal = SIGILL;
#else
constexpr int trapSignal = SIGTRAP;
#endif

bool isProgram(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::string_view firstLineOf(const ProcessResult& result) {
  return before(trimmed(result.err.empty() ? result.out : result.err), "\n");
}

ProcessResult runTool(const Invocation& invocation, const StopFlag& stop) {
  ProcessResult result;
  try {
    result = runProcess(invocation, stop);
  } catch (const std::system_error& error) {
    throw ToolchainError(error.what());
  }
  // How a wrapper script or the dynamic loader says that the real program is not there.
  if (result.ending == ProcessResult::Ending::Exited &&
      (result.code == 126 || result.code == 127)) {
    throw ToolchainError(
        fmt::format("cannot start {}: {}", invocation.program.string(), firstLineOf(result)));
  }
  return result;
}

// LLVM aborts on a full disk, which must not pass for a crash.
void requireSpace(std::string_view errors, std::string_view tool, const fs::path& folder) {
  for (const std::string_view cause : {"No space left on device", "Disk quota exceeded"}) {
    if (mentions(errors, cause))
      throw ToolchainError(fmt::format("{} cannot write in {}: {}", tool, folder.string(), cause));
  }
}

bool isBuiltProgram(const Command& command) { return command.at(0).starts_with("./"); }

// A compiler leaks by design, and an abort makes it say what it was working on.
std::string sanitizerOptions(Frames frames) {
  const char* own = std::getenv("ASAN_OPTIONS");
  return fmt::format("ASAN_OPTIONS=detect_leaks=0:abort_on_error=1:symbolize={:d}:{}",
                     frames == Frames::Names, own != nullptr ? own : "");
}

Invocation invocationOf(const Toolchain& toolchain, const Command& command, const fs::path& folder,
                        const RunOptions& options) {
  // The runtime's own backtracer would repeat LLVM's, slowly.
  Invocation invocation{
      toolchain.folder / command.at(0),
      {command.begin() + 1, command.end()},
      folder,
      {"SWIFT_BACKTRACE=enable=no", "TMPDIR=" + folder.string(), sanitizerOptions(options.frames)},
      {.time = options.timeLimit, .memoryBytes = options.memoryBytes},
      options.input};
  if (options.frames == Frames::Addresses) {
    invocation.environment.emplace_back("LLVM_DISABLE_SYMBOLIZATION=1");
  }
  if (command[0] == frontend)
    std::ranges::copy(options.frontendEnvironment, std::back_inserter(invocation.environment));
  if (isBuiltProgram(command)) {
    // A toolchain in a container has to run its programs there too.
    const fs::path runner = toolchain.folder / "run";
    invocation.program = isProgram(runner) ? runner : folder / command[0];
    if (invocation.program == runner) invocation.arguments = command;
  }
  return invocation;
}

bool hasStatusOne(const ProcessResult& result) {
  return result.ending == ProcessResult::Ending::Exited && result.code == 1;
}

// These two find out by a crash that is made to order.
bool hidesSignalsOfTools(const Toolchain& toolchain, const StopFlag& stop) {
  const ScratchFolder scratch;
  const Command crash{std::string(frontend), "-typecheck", "-debug-crash-immediately"};
  const ProcessResult result =
      runTool(invocationOf(toolchain, crash, scratch.path(), {patience}), stop);
  return hasStatusOne(result) && showsCrash(result.err);
}

bool hidesSignalsOfPrograms(const Toolchain& toolchain, const StopFlag& stop) {
  if (!isProgram(toolchain.folder / "run")) return false;
  const ScratchFolder scratch;
  scratch.write("trap", "#!/bin/sh\necho trap\nkill -s ILL $$\n");
  fs::permissions(scratch.path() / "trap", fs::perms::owner_all);
  const ProcessResult result =
      runProcess(invocationOf(toolchain, {"./trap"}, scratch.path(), {patience}), stop);
  return hasStatusOne(result) && result.out == "trap\n";
}

// The signal, if it is a crash that has ended with status 1.
std::optional<int> hiddenSignal(const Toolchain& toolchain, const Command& command,
                                std::string_view errors, const StopFlag& stop) {
  if (showsCrash(errors)) {
    // The driver says which.
    const std::string_view number = before(after(errors, "command failed due to signal "), " ");
    return static_cast<int>(numberIn(number).value_or(unknownSignal));
  }
  if (isBuiltProgram(command)) {
    if (!hidesSignalsOfPrograms(toolchain, stop)) return std::nullopt;
    const bool traps = mentions(errors, "Fatal error") || mentions(errors, "Precondition failed") ||
                       mentions(errors, "Assertion failed");
    return traps ? trapSignal : unknownSignal;
  }
  // A tool that refuses says why. One whose stack has overflowed may have no room for a dump.
  const bool explains = mentions(errors, "error:") || mentions(errors, "Error:");
  if (explains || !hidesSignalsOfTools(toolchain, stop)) return std::nullopt;
  return unknownSignal;
}

}  // namespace

std::optional<fs::path> toolchainFolder(const fs::path& path) {
  if (path.empty()) return std::nullopt;
  const fs::path given = fs::absolute(path);
  std::vector<fs::path> candidates{given, given / "bin", given / "usr/bin"};
  if (isProgram(given)) candidates = {given.parent_path(), fs::canonical(given).parent_path()};
  for (const fs::path& folder : candidates) {
    if (isProgram(folder / frontend)) return fs::canonical(folder);
  }
  return std::nullopt;
}

std::optional<fs::path> toolchainFolderOnPath() {
  const char* searchPath = std::getenv("PATH");
  for (const std::string_view folder : split(searchPath != nullptr ? searchPath : "", ':')) {
    const fs::path driver = fs::path(folder) / "swiftc";
    if (isProgram(driver)) return toolchainFolder(driver);
  }
  return std::nullopt;
}

Toolchain openToolchain(const fs::path& folder, Seconds timeLimit, const StopFlag& stop) {
  const ScratchFolder scratch;
  const fs::path program = folder / frontend;
  const ProcessResult result = runTool(
      invocationOf({folder, {}}, {std::string(frontend), "-version"}, scratch.path(), {timeLimit}),
      stop);
  const std::string output = result.out + result.err;
  const std::string_view version = before(before(after(output, "Swift version "), "\n"), " ");
  if (!version.empty()) {
    std::error_code ignored;
    return {folder,
            std::string(version),
            std::string(before(after(output, "Swift version "), "\n")),
            fs::file_size(program, ignored),
            {},
            std::string(trimmed(output))};
  }

  std::string cause = "succeeds without printing a Swift version, so it is no working compiler";
  if (result.ending == ProcessResult::Ending::TimedOut) {
    cause = fmt::format("hangs: no answer in {:g} s", timeLimit.count());
  } else if (result.ending != ProcessResult::Ending::Exited || result.code != 0) {
    cause = fmt::format("fails with {}. {}", describeEnding(result), firstLineOf(result));
  }
  throw ToolchainError(fmt::format("`{} -version` {}", program.string(), trimmed(cause)));
}

void requireUnchanged(const Toolchain& toolchain) {
  const StopFlag neverSet{false};
  std::string change;
  try {
    const Toolchain now = openToolchain(toolchain.folder, patience, neverSet);
    if (now.build == toolchain.build && now.size == toolchain.size) return;
    change = now.build == toolchain.build ? "its swift-frontend is another file"
                                          : "it is now Swift " + now.build;
  } catch (const ToolchainError& error) {
    change = error.what();
  }
  throw ToolchainError(fmt::format("Swift {} in {} has changed during the run: {}",
                                   toolchain.version, toolchain.folder.string(), change));
}

Command withFlags(const Toolchain& toolchain, Command command) {
  const auto isSource = [](std::string_view word) { return word.ends_with(".swift"); };
  // What follows `--` is for the program that is interpreted.
  const auto end = std::ranges::find(command, "--");
  const bool isDriver = command.at(0) == "swiftc" && std::any_of(command.begin(), end, isSource);
  if (command[0] != frontend && !isDriver) return command;
  Command wanted = toolchain.frontendFlags;
  // Inside its package, a module cannot be loaded from its public interface.
  const auto package = std::ranges::find(wanted, "-package-name");
  if (wanted.end() - package >= 2 && std::find(command.begin(), end, clientFile) != end)
    wanted.erase(package, package + 2);
  Command flags;
  for (const std::string& flag : wanted) {
    if (isDriver) flags.emplace_back("-Xfrontend");
    flags.push_back(flag);
  }
  if (std::search(command.begin(), end, flags.begin(), flags.end()) == end) {
    command.insert(end, flags.begin(), flags.end());
  }
  return command;
}

ProcessResult runCommand(const Toolchain& toolchain, const Command& command, const fs::path& folder,
                         const RunOptions& options, const StopFlag& stop) {
  ProcessResult result =
      runTool(invocationOf(toolchain, withFlags(toolchain, command), folder, options), stop);
  if (!succeeded(result)) requireSpace(result.err, command[0], folder);
  if (hasStatusOne(result)) {
    if (const auto signal = hiddenSignal(toolchain, command, result.err, stop)) {
      result.ending = ProcessResult::Ending::Signalled;
      result.code = *signal;
    }
  }
  return result;
}

}  // namespace wrtcheck::swift
