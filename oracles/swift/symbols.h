#pragma once

#include <string>
#include <string_view>
#include <vector>

// Mangled names in a compiler's output, exactly as it wrote them.
namespace wrtcheck::swift {

// The functions that have a body in the stdout of `-emit-silgen` or `-emit-sil`, and the originals
// of the witnesses defined there. Sorted, each once.
[[nodiscard]] std::vector<std::string> readSymbols(std::string_view sil);

// A parameter or local variable in the debug info.
struct DebugVariable {
  std::string function;  // Its symbol.
  std::string name;
  std::string type;  // `$s...D`; empty if the debug info has no such name.
  bool operator==(const DebugVariable&) const = default;
};

// Reads the stdout of `-emit-ir -g`. Variables that the compiler has made up are left out.
[[nodiscard]] std::vector<DebugVariable> readDebugVariables(std::string_view ir);

// The name that a compiler has made, has failed to read back and has died of. Empty if its stderr
// tells of no such thing.
[[nodiscard]] std::string readUnreadableName(std::string_view output);

}  // namespace wrtcheck::swift
