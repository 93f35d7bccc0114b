#include "oracles/swift/toolchain.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <system_error>

#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view frontend = "swift-frontend";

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
  const ProcessResult result = runTool({program,
                                        {"-version"},
                                        scratch.path(),
                                        {"TMPDIR=" + scratch.path().string()},
                                        {.time = timeLimit}},
                                       stop);
  const std::string output = result.out + result.err;
  const std::string_view version = before(before(after(output, "Swift version "), "\n"), " ");
  if (!version.empty()) {
    std::error_code ignored;
    return {folder, std::string(version),
            std::string(before(after(output, "Swift version "), "\n")),
            fs::file_size(program, ignored)};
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
  constexpr Seconds patience{60};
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

ProcessResult runCommand(const Toolchain& toolchain, const Command& command, const fs::path& folder,
                         const RunOptions& options, const StopFlag& stop) {
  // The runtime's own backtracer would repeat LLVM's, slowly.
  Invocation invocation{toolchain.folder / command.at(0),
                        {command.begin() + 1, command.end()},
                        folder,
                        {"SWIFT_BACKTRACE=enable=no", "TMPDIR=" + folder.string()},
                        {.time = options.timeLimit}};
  if (options.frames == Frames::Addresses) {
    invocation.environment.emplace_back("LLVM_DISABLE_SYMBOLIZATION=1");
  }
  if (command[0].starts_with("./")) {
    // A toolchain in a container has to run its programs there too.
    const fs::path runner = toolchain.folder / "run";
    invocation.program = isProgram(runner) ? runner : folder / command[0];
    if (invocation.program == runner) invocation.arguments = command;
  }
  ProcessResult result = runTool(invocation, stop);
  if (!succeeded(result)) requireSpace(result.err, command[0], folder);
  return result;
}

}  // namespace wrtcheck::swift
