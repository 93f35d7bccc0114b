#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace wrtcheck::symbols {

inline constexpr std::size_t maxSymbolBytes = std::size_t{64} << 10;
inline constexpr std::size_t maxPrintedBytes = std::size_t{4} << 20;
inline constexpr std::size_t maxNesting = 256;
inline constexpr std::size_t maxRepeatCount = 2048;

enum class Failure {
  malformed,    // Not a Swift symbol.
  unsupported,  // Uses a part of Swift's mangling that is outside our subset.
  overLimit,    // The message names the limit.
};

// The one exception that this library throws.
class SymbolError : public std::runtime_error {
 public:
  SymbolError(Failure failure, const std::string& cause)
      : std::runtime_error(cause), failure_(failure) {}

  [[nodiscard]] Failure failure() const { return failure_; }

 private:
  Failure failure_;
};

[[noreturn]] void refuseLongSymbol();
[[noreturn]] void refuseLongText();

}  // namespace wrtcheck::symbols
