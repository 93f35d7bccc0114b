#pragma once

#include <string>
#include <vector>

#include "harness/findings/expectation.h"

namespace wrtcheck::harness {

inline constexpr std::string_view reproFileName = "repro.swift";

// What repro.swift says: all that it takes to see a bug, and to know when it is fixed.
struct ReproFile {
  std::vector<syntax::Source> sources;
  std::vector<swift::Command> commands;
  Expectation expectation{};
  std::string expected{};  // In words, where the expectation does not say it.
  std::string actual{};
};

[[nodiscard]] ReproFile reproFileOf(const Variant& variant);
// The one that somebody has written, or else that of its best variant. A text without a command
// takes the place of that variant's main file. Throws InputError.
[[nodiscard]] ReproFile reproFileOf(const Finding& finding);

// The text of repro.swift.
[[nodiscard]] std::string textOf(const ReproFile& reproducer);
// Each file after a line with its name, as LLVM's split-file reads them.
[[nodiscard]] std::string joined(const std::vector<syntax::Source>& sources);
// Whether wrtcheck could make that text again from a variant.
[[nodiscard]] bool isMadeFromVariant(const std::string& text, const Finding& finding);

// Throws InputError unless each command runs a tool of a toolchain, a built program or `cat`.
void requireRunnable(const ReproFile& reproducer, const std::string& id);

}  // namespace wrtcheck::harness
