#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "oracles/swift/scratch.h"
#include "oracles/swift/toolchain.h"

namespace wrtcheck::swiftpm {

// SwiftPM cannot load a package. The message has SwiftPM's own words.
class PackageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Configuration : std::uint8_t { Debug, Release };

// A target that is written in Swift.
struct Target {
  enum class Kind : std::uint8_t { Library, Executable, Test, BuildTool };
  std::string name;
  std::string module;
  Kind kind = Kind::Library;
  std::filesystem::path folder{};                // In the copy.
  std::vector<std::filesystem::path> sources{};  // In the copy.
  std::vector<std::string> dependencies{};       // Targets of the same package, by name.
};

struct Package {
  std::string name;
  std::filesystem::path folder;  // The copy.
  std::vector<Target> targets{};
  std::vector<std::filesystem::path> local{};  // The copies of its direct dependencies.
  std::vector<std::string> uncopied{};  // Dependencies that are fetched, or have an absolute path.
};

// What a manifest asks of the compiler for one target, on Linux.
struct Settings {
  std::string languageMode;  // `5` or `6`.
  std::vector<std::string> defines{};
  std::vector<std::string> flags{};  // Features and unsafe flags, as `swiftc` takes them.
};

[[nodiscard]] bool isPackage(const std::filesystem::path& folder);

// A temporary copy of a package and of its local dependencies, which may be edited and built. It
// has no links, so nothing that is written in it reaches the user's files.
class Workspace {
 public:
  // A toolchain that has no SwiftPM compiles under the one on PATH. Throws PackageError and
  // swift::ToolchainError.
  Workspace(const std::filesystem::path& package, swift::Toolchain toolchain,
            const swift::StopFlag& stop);

  // The given one is first.
  [[nodiscard]] const std::vector<Package>& packages() const { return packages_; }
  // A folder beside the copies, for files of our own.
  [[nodiscard]] const std::filesystem::path& scratch() const { return scratch_.path(); }
  [[nodiscard]] std::filesystem::path originalOf(const std::filesystem::path& copy) const;
  // `text` with the user's paths in place of those of the copies.
  [[nodiscard]] std::string withOriginalPaths(const std::string& text) const;

  [[nodiscard]] Settings settingsOf(const Package& package, const Target& target,
                                    Configuration configuration) const;

  // Runs `swift build` on the first package. Compilers' messages are in `out` and `err`.
  [[nodiscard]] swift::ProcessResult build(Configuration configuration,
                                           const std::vector<std::string>& arguments,
                                           swift::Seconds timeLimit) const;
  // Has the executables that `build` made.
  [[nodiscard]] std::filesystem::path productsFolder(Configuration configuration) const;

 private:
  void load(const std::filesystem::path& original);
  [[nodiscard]] swift::ProcessResult run(const std::string& tool,
                                         const std::vector<std::string>& arguments,
                                         const std::filesystem::path& folder,
                                         swift::Seconds timeLimit) const;
  [[nodiscard]] std::string ask(const std::vector<std::string>& arguments,
                                const std::filesystem::path& folder) const;

  swift::Toolchain toolchain_;
  const swift::StopFlag& stop_;
  swift::ScratchFolder scratch_;
  std::filesystem::path mirror_;  // Stands for `/`, so that relative paths hold between the copies.
  std::filesystem::path tools_;   // Has swift-build.
  std::vector<Package> packages_;
};

}  // namespace wrtcheck::swiftpm
