#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "model/syntax/parser.h"
#include "oracles/swift/process.h"

namespace wrtcheck::swift {

// The toolchain cannot give a trustworthy answer. The message names the cause.
class ToolchainError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Toolchain {
  std::filesystem::path folder;  // Has swift-frontend.
  std::string version;           // Such as `6.2.3` or `6.4-dev`.
};

// The folder with swift-frontend, given that folder, the one above it or a tool in it.
[[nodiscard]] std::optional<std::filesystem::path> toolchainFolder(
    const std::filesystem::path& path);
// That of the first `swiftc` on PATH.
[[nodiscard]] std::optional<std::filesystem::path> toolchainFolderOnPath();
// Asks the compiler for its version. Throws ToolchainError.
[[nodiscard]] Toolchain openToolchain(const std::filesystem::path& folder, Seconds timeLimit,
                                      const StopFlag& stop);

// The name of a tool of the toolchain, then its arguments.
using Command = std::vector<std::string>;

// Runs it in a temporary folder. Throws ToolchainError if it cannot be started.
[[nodiscard]] ProcessResult runCommand(const Toolchain& toolchain, const Command& command,
                                       Seconds timeLimit, const StopFlag& stop);

// How far a compiler is asked to go.
enum class Stage : std::uint8_t { Typecheck, PrintAst, Silgen, Sil, DebugIr };

// Its main flag, such as `-emit-sil`.
[[nodiscard]] std::string_view name(Stage stage);

enum class Frames : std::uint8_t { Addresses, Names };  // Naming them is slow.

struct FrontendJob {
  Stage stage;
  std::vector<syntax::Source> sources;  // One module. The names have no folder.
  Seconds timeLimit{10};
  Frames frames = Frames::Addresses;
};

// The command line, starting with `swift-frontend`, for a folder that has the sources.
[[nodiscard]] std::vector<std::string> frontendCommand(Stage stage,
                                                       const std::vector<syntax::Source>& sources);
// Runs that command in a temporary folder. Throws ToolchainError if it cannot be started.
[[nodiscard]] ProcessResult runFrontend(const Toolchain& toolchain, const FrontendJob& job,
                                        const StopFlag& stop);

}  // namespace wrtcheck::swift
