#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "model/signature/case.h"

namespace wrtcheck::syntax {

inline constexpr std::size_t maxSourceBytes = std::size_t{16} << 20U;
inline constexpr std::size_t maxNesting = 256;

struct Source {
  std::string name;
  std::string text;
};

// Its message is `file:line:column: cause`.
class ParseError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using Version = std::array<unsigned, 3>;  // Major, minor, patch.

// `#if` is evaluated as by `swiftc` on x86-64 Linux.
struct ParseOptions {
  Version compiler{6, 3, 1};   // For `#if compiler(...)`.
  Version language{5, 10, 0};  // For `#if swift(...)`; Swift 6 compilers default to this mode.
  std::vector<std::string> defines{};     // As given to -D.
  std::vector<std::string> importable{};  // Modules besides the toolchain's own.
};

// Reads `6`, `6.2` or `6.2.3`.
[[nodiscard]] std::optional<Version> parseVersion(std::string_view text);

// Parses the files of one module and resolves their names. Throws ParseError.
[[nodiscard]] ast::Case parse(const std::vector<Source>& sources, const ParseOptions& options = {});
// The same for one file with the default name.
[[nodiscard]] ast::Case parse(std::string_view text);

}  // namespace wrtcheck::syntax
