#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "harness/package/gradcheck/driver/project.h"
#include "harness/package/gradcheck/results.h"
#include "harness/package/gradcheck/samples.h"

namespace wrtcheck::gradcheck {

// A declaration whose gradient is wrong although no rule or cut explains it.
struct Miscompilation {
  const std::vector<ProjectFile>& files;
  const BuildOptions& build;
  const Checked& declaration;  // Its evidence has the failing input.
};

struct Attribution {
  std::optional<KnownBug> known{};  // If an experiment shows it.
  std::string doubt{};              // Otherwise, why there is none.
};

struct Options {
  BuildOptions build;
  std::uint64_t seed = 1;
  std::vector<std::string> filters{};  // Names; if there are any, only these are checked.
  Samples samples{};
  swift::Seconds callTimeLimit{2};
  std::size_t jobs = 1;
  // Called from any thread.
  std::function<void(const std::string&)> onProgress = [](const std::string&) {};
  std::function<Attribution(const Miscompilation&)> attribute{};
};

// A file, a folder or a package with its driver built.
class Checker {
 public:
  // Throws harness::InputError for bad input, and another exception if the code does not build.
  Checker(const std::string& path, const Options& options, const swift::StopFlag& stop);
  ~Checker();

  [[nodiscard]] Results run(std::uint64_t seed) const;

 private:
  struct Built;
  std::unique_ptr<Built> built_;
};

// One run, with the seed of the options.
[[nodiscard]] Results check(const std::string& path, const Options& options,
                            const swift::StopFlag& stop);

}  // namespace wrtcheck::gradcheck
