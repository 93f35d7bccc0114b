#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "oracles/swift/toolchain.h"

namespace wrtcheck::swift {

// What `swift-demangle` makes of one symbol. It echoes one that it cannot read.
struct Demangling {
  using Ending = Fate;
  Ending ending = Ending::Unknown;
  std::string compact{};    // From --compact.
  std::string remangled{};  // From --test-remangle: the symbol itself, if all is well.
  std::string status{};     // Of the run that gave no answer.
  std::string output{};     // The same run's stderr.
};

// The command lines that show that.
[[nodiscard]] std::vector<Command> demanglerCommands(const std::string& symbol);

// In as few runs as it can. A symbol that ends the tool costs no other its answer.
[[nodiscard]] std::vector<Demangling> demangleAll(
    std::span<const std::string> symbols, const std::function<ProcessResult(const Command&)>& run);

}  // namespace wrtcheck::swift
