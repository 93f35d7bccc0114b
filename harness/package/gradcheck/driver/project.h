#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "harness/package/swiftpm/workspace.h"
#include "model/syntax/parser.h"

namespace wrtcheck::gradcheck {

struct BuildOptions {
  swift::Toolchain toolchain;
  swiftpm::Configuration configuration = swiftpm::Configuration::Debug;
  std::vector<std::string> flags{};  // For `swiftc`.
  swift::Seconds timeLimit{1800};
};

struct ProjectFile {
  syntax::Source source;  // Under the name that the user knows.
  std::string module;
  bool isScript = false;  // It may have top-level code.
};

// The user's code with a driver in it.
struct Overlay {
  std::vector<std::string> texts;  // For each file.
  std::set<std::size_t> probed;    // The files that the driver calls into.
  std::string main;
};

// A copy of the user's code, and the way to build it.
class Project {
 public:
  virtual ~Project() = default;

  [[nodiscard]] virtual const std::vector<ProjectFile>& files() const = 0;
  // Dependencies whose sources are not among the files.
  [[nodiscard]] virtual std::vector<std::string> unreadDependencies() const { return {}; }

  [[nodiscard]] virtual swift::ProcessResult buildOriginal() = 0;
  [[nodiscard]] virtual swift::ProcessResult build(const Overlay& overlay) = 0;
  // What the compiler calls a file.
  [[nodiscard]] virtual std::string compiledName(std::size_t file) const = 0;
  // A compiler's output, with the user's names for the files.
  [[nodiscard]] virtual std::string forUser(std::string output) const = 0;

  // The driver is `./NAME` in that folder.
  [[nodiscard]] virtual std::filesystem::path folder() const = 0;
  [[nodiscard]] virtual std::string executable() const = 0;
};

// `path` is a package, a folder or a file. Throws harness::InputError and swiftpm::PackageError.
[[nodiscard]] std::unique_ptr<Project> openProject(const std::string& path, BuildOptions options,
                                                   const swift::StopFlag& stop);

}  // namespace wrtcheck::gradcheck
