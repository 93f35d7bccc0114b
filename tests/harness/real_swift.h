#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <string_view>

#include "oracles/swift/toolchain.h"

namespace wrtcheck::testing {

// For tests that need the `swiftc` on PATH. Without one they are skipped, or fail in CI.
class RealSwift : public ::testing::Test {
 protected:
  void SetUp() override {
    if (const auto found = swift::toolchainFolderOnPath()) {
      folder = *found;
      // For the scripts in tests/harness/toolchains.
      setenv("REAL_FRONTEND", (folder / "swift-frontend").c_str(), 1);
      return;
    }
    const char* ci = std::getenv("CI");
    ASSERT_FALSE(ci != nullptr && std::string_view(ci) == "true") << "CI has no swiftc on PATH";
    GTEST_SKIP() << "no swiftc on PATH";
  }

  std::filesystem::path folder;
  swift::StopFlag stop{false};
};

// A toolchain with a planted fault.
inline std::filesystem::path faulty(std::string_view name) {
  return std::filesystem::path(WRTCHECK_SOURCE_DIR) / "tests/harness/toolchains" / name;
}

// Long enough for a busy machine.
inline constexpr swift::Seconds patience{60};

}  // namespace wrtcheck::testing
