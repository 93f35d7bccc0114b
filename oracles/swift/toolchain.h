#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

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
  std::string build{};      // The whole line with its version, which tells nightly builds apart.
  std::uintmax_t size = 0;  // Of swift-frontend.
  std::vector<std::string> frontendFlags{};  // For every command that compiles.
  std::string banner{};                      // All that `-version` prints.
};

// The folder with swift-frontend, given that folder, the one above it or a tool in it.
[[nodiscard]] std::optional<std::filesystem::path> toolchainFolder(
    const std::filesystem::path& path);
// That of the first `swiftc` on PATH.
[[nodiscard]] std::optional<std::filesystem::path> toolchainFolderOnPath();
// Asks the compiler for its version. Throws ToolchainError.
[[nodiscard]] Toolchain openToolchain(const std::filesystem::path& folder, Seconds timeLimit,
                                      const StopFlag& stop);

// Throws ToolchainError if it has been removed or replaced since it was opened.
void requireUnchanged(const Toolchain& toolchain);

// A tool of the toolchain, or `./NAME` for a program that it has built; then the arguments.
using Command = std::vector<std::string>;

// The command as runCommand runs it: with the toolchain's frontendFlags, unless it has them already
// or compiles nothing.
[[nodiscard]] Command withFlags(const Toolchain& toolchain, Command command);

enum class Frames : std::uint8_t { Addresses, Names };  // Naming them is slow.

struct RunOptions {
  Seconds timeLimit{10};
  Frames frames = Frames::Addresses;  // In the stack dump of a tool that crashes.
  std::uint64_t memoryBytes = Limits{}.memoryBytes;
  std::filesystem::path input = "/dev/null";
  std::vector<std::string> frontendEnvironment{};  // NAME=value, for swift-frontend alone.
};

// A crash ends as Signalled even if it is reported as status 1, as swiftly's proxy, the driver and
// AddressSanitizer do. Throws ToolchainError if it cannot be started, or fails for lack of disk
// space.
[[nodiscard]] ProcessResult runCommand(const Toolchain& toolchain, const Command& command,
                                       const std::filesystem::path& folder,
                                       const RunOptions& options, const StopFlag& stop);

}  // namespace wrtcheck::swift
