#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/package/modules/modules.h"
#include "oracles/swift/diagnostics.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/toolchain.h"

namespace wrtcheck::harness {

// The compiler has no verdict on a module: one that it imports does not compile, or it has crashed.
class ModuleError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Runs one toolchain on one list of modules, in a folder of its own. It starts no process until one
// is needed. Any member may throw swift::ToolchainError.
class ModuleCompiler {
 public:
  ModuleCompiler(std::filesystem::path folder, swift::Seconds timeLimit,
                 const swift::StopFlag& stop)
      : folder_(std::move(folder)), timeLimit_(timeLimit), stop_(stop) {}

  [[nodiscard]] const swift::Toolchain& toolchain();
  [[nodiscard]] const swift::StopFlag& stop() const { return stop_; }

  // Builds what the module imports, and gives the flags with which it compiles while this lives.
  // Throws ModuleError.
  [[nodiscard]] swift::Command flagsFor(const SourceModules& modules, std::size_t index);

  struct Question {
    std::vector<syntax::Source> sources;  // The module's, or edited copies.
    std::set<std::size_t> files;          // Which of them to check.
    bool bodies = false;
  };
  // The errors, under the names of the user's files. Throws ModuleError.
  [[nodiscard]] std::vector<swift::Error> typecheck(const SourceModules& modules, std::size_t index,
                                                    const Question& question);

 private:
  const swift::ScratchFolder& scratch();
  std::vector<swift::Error> run(const std::string& module,
                                const std::vector<syntax::Source>& sources,
                                const swift::Command& flags, const std::set<std::size_t>& primary);

  std::filesystem::path folder_;
  swift::Seconds timeLimit_;
  const swift::StopFlag& stop_;
  std::optional<swift::Toolchain> toolchain_;
  std::optional<swift::ScratchFolder> scratch_;
  std::set<std::size_t> built_;
};

// `file:line: text`
[[nodiscard]] std::string describe(const swift::Message& message);

}  // namespace wrtcheck::harness
