#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "oracles/swift/diagnostics.h"

namespace wrtcheck::swift {

// What a dying compiler says. All but `context` is free of the input's names, of addresses, and
// of paths and line numbers in the compiler's source.
struct Crash {
  std::string message{};   // The assertion, or the verifier's complaint. Empty if there is none.
  std::string function{};  // The one that asserted.
  // The message does not tell one bug from another: there is none, or it is a container's.
  bool vague = true;
  bool remark = false;                // The message is free text before an abort, and no assertion.
  std::string activity{};             // The SIL pass, or else the innermost request.
  std::vector<std::string> frames{};  // The compiler's innermost functions, if they have names.
  std::string stackShape{};  // Equal for equal stacks of one build, even if they have no names.
  std::vector<std::string> context{};  // The "While ..." entries, innermost first.
};

// Whether the output has LLVM's stack dump or a sanitizer's report, outside of any diagnostic.
[[nodiscard]] bool showsCrash(std::string_view output);

[[nodiscard]] Crash readCrash(std::string_view output);

// The source locations in one entry of `Crash::context`.
[[nodiscard]] std::vector<Location> locationsIn(std::string_view entry);

// Raised whenever some crash gets another signature than before. Stored findings record it, so that
// those of an earlier scheme can be given today's signatures by replaying them.
inline constexpr int signatureScheme = 2;

// The same for two inputs that hit the same bug.
[[nodiscard]] std::string signature(const Crash& crash);
// One line for people.
[[nodiscard]] std::string headline(const Crash& crash);

}  // namespace wrtcheck::swift
