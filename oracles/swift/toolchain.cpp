#include "oracles/swift/toolchain.h"

#include <fmt/core.h>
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
  const ProcessResult result =
      runTool({program, {"-version"}, scratch.path(), {}, {.time = timeLimit}}, stop);
  const std::string output = result.out + result.err;
  const std::string_view version = before(before(after(output, "Swift version "), "\n"), " ");
  if (!version.empty()) return {folder, std::string(version)};

  std::string cause = "succeeds without printing a Swift version, so it is no working compiler";
  if (result.ending == ProcessResult::Ending::TimedOut) {
    cause = fmt::format("hangs: no answer in {:g} s", timeLimit.count());
  } else if (result.ending != ProcessResult::Ending::Exited || result.code != 0) {
    cause = fmt::format("fails with {}. {}", describeEnding(result), firstLineOf(result));
  }
  throw ToolchainError(fmt::format("`{} -version` {}", program.string(), trimmed(cause)));
}

ProcessResult runCommand(const Toolchain& toolchain, const Command& command, Seconds timeLimit,
                         const StopFlag& stop) {
  const ScratchFolder scratch;
  return runTool({toolchain.folder / command.at(0),
                  {command.begin() + 1, command.end()},
                  scratch.path(),
                  {"SWIFT_BACKTRACE=enable=no", "LLVM_DISABLE_SYMBOLIZATION=1"},
                  {.time = timeLimit}},
                 stop);
}

std::string_view name(Stage stage) {
  switch (stage) {
    case Stage::Typecheck:
      return "-typecheck";
    case Stage::PrintAst:
      return "-print-ast";
    case Stage::Silgen:
      return "-emit-silgen";
    case Stage::Sil:
      return "-emit-sil";
    case Stage::DebugIr:
      return "-emit-ir";
  }
  return {};
}

std::vector<std::string> frontendCommand(Stage stage, const std::vector<syntax::Source>& sources) {
  std::vector<std::string> words{std::string(frontend), std::string(name(stage))};
  if (stage == Stage::Sil) words.emplace_back("-sil-verify-all");
  if (stage == Stage::DebugIr) words.emplace_back("-g");
  words.insert(words.end(), {"-diagnostic-style", "llvm", "-debug-diagnostic-names",
                             "-suppress-warnings", "-module-name"});
  words.emplace_back(ast::defaultModuleName);
  for (const syntax::Source& source : sources) words.push_back(source.name);
  return words;
}

ProcessResult runFrontend(const Toolchain& toolchain, const FrontendJob& job,
                          const StopFlag& stop) {
  const ScratchFolder scratch;
  for (const syntax::Source& source : job.sources) scratch.write(source.name, source.text);
  const std::vector<std::string> words = frontendCommand(job.stage, job.sources);
  // The runtime's own backtracer would repeat LLVM's, slowly.
  Invocation invocation{toolchain.folder / frontend,
                        {words.begin() + 1, words.end()},
                        scratch.path(),
                        {"SWIFT_BACKTRACE=enable=no"},
                        {.time = job.timeLimit}};
  if (job.frames == Frames::Addresses) {
    invocation.environment.emplace_back("LLVM_DISABLE_SYMBOLIZATION=1");
  }
  return runTool(invocation, stop);
}

}  // namespace wrtcheck::swift
