#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <set>

#include "harness/targets/target.h"
#include "oracles/checks/gradient.h"

namespace wrtcheck::harness {

// A real compiler.
class ToolchainTarget : public Target {
 public:
  // Proves that the compiler can be observed, and finds out its quirks. Throws
  // swift::ToolchainError.
  ToolchainTarget(swift::Toolchain toolchain, std::string label, swift::Seconds timeLimit,
                  const swift::StopFlag& stop);

  [[nodiscard]] const std::string& label() const override { return label_; }
  [[nodiscard]] const std::string& version() const { return compiler_.toolchain().version; }
  // Those on record for its version, or else those whose reproducers it fails on.
  [[nodiscard]] const spec::Quirks& quirks() const { return quirks_; }
  [[nodiscard]] const Compiler& compiler() const { return compiler_; }
  [[nodiscard]] Compiler& compiler() { return compiler_; }

  [[nodiscard]] std::vector<std::vector<Assessment>> examine(
      const Specimens& specimens, const std::vector<checks::Check>& checks, Judges& judges,
      const Bounds& bounds) override;
  [[nodiscard]] SoloResult examineAlone(const std::shared_ptr<const Specimen>& specimen,
                                        checks::Check check, Judges& judges) override;
  [[nodiscard]] bool isSpent(const Specimen& specimen) const override {
    return compiler_.isSpent(specimen.program);
  }
  [[nodiscard]] SoloResult rerun(const Variant& variant) override;
  // Builds and runs a program alone. `variant` has its sources, commands and expected output.
  [[nodiscard]] SoloResult runAlone(Variant variant, const checks::RightAnswer& expected);

  // Proves, the first time, that the toolchain has what the check needs beyond a compiler.
  void requireToolsFor(checks::Check check);

 private:
  [[nodiscard]] spec::Quirks probeQuirks();

  Compiler compiler_;
  std::string label_;
  spec::Quirks quirks_;
  std::mutex mutex_;
  std::set<checks::Check> equipped_;
};

using Toolchains = std::vector<std::unique_ptr<ToolchainTarget>>;

// A version that comes twice is labelled `6.2.3#2` the second time.
[[nodiscard]] Toolchains openToolchains(const std::vector<std::filesystem::path>& folders,
                                        swift::Seconds timeLimit, const swift::StopFlag& stop);
[[nodiscard]] std::vector<std::string> labelsOf(const Toolchains& toolchains);

}  // namespace wrtcheck::harness
