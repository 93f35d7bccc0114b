#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "harness/findings/repro_file.h"

// A finding in the forms that the Swift project takes.
namespace wrtcheck::harness {

enum class Assertions : std::uint8_t { Any, Required };

// It fails while the compiler has the bug, and passes once that is fixed.
[[nodiscard]] std::string litTest(const Finding& finding, const ReproFile& reproducer,
                                  Assertions assertions);

// A lit.cfg.py that runs such tests outside a checkout of Swift.
[[nodiscard]] std::string_view litConfiguration();

// The bug on one compiler.
struct Sighting {
  std::string compiler;  // What `swiftc -version` prints.
  std::string output{};  // Of the command that fails.
  bool isOfOtherInput = false;
};

// Builds the reproducer, with names in a stack dump, but runs no program. None unless that
// toolchain has the bug. Throws swift::ToolchainError.
[[nodiscard]] std::optional<Sighting> sight(const Finding& finding, const ReproFile& reproducer,
                                            const swift::Toolchain& toolchain,
                                            const swift::StopFlag& stop);
[[nodiscard]] Sighting sightingOnRecord(const Variant& variant, const ReproFile& reproducer);

// In the form of Swift's issue templates.
[[nodiscard]] std::string issueText(const Finding& finding, const ReproFile& reproducer,
                                    const Sighting& sighting, Assertions assertions);

}  // namespace wrtcheck::harness
