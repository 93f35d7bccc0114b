#pragma once

#include "harness/package/swiftpm/workspace.h"
#include "harness/subjects/text/reduce_file.h"

namespace wrtcheck::harness {

struct PackageReduction {
  swift::Toolchain toolchain;
  std::vector<swiftpm::Configuration> configurations;  // They are built until one crashes.
  std::optional<swift::Seconds> timeLimit;
  FileReductionOptions options;
  std::function<void(const std::string&)> onStatus;
  std::function<void(const std::string&)> onNote;
};

struct ReducedPackage {
  Procedure procedure;
  ReducedFile reduced;
  std::set<std::string> otherFailures;
  checks::Symptom symptom;
};

// Finds the compiler command that crashes in a build, and reduces the sources that it needs, across
// files and modules. Throws InputError if none crashes, and FlakyFailure.
[[nodiscard]] ReducedPackage reducePackage(const std::filesystem::path& package,
                                           const PackageReduction& reduction,
                                           const swift::StopFlag& stop);

}  // namespace wrtcheck::harness
