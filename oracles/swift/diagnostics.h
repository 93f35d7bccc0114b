#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wrtcheck::swift {

struct Location {
  std::string file;
  std::uint32_t line = 0;  // 0 where the compiler gives none.
  bool operator==(const Location&) const = default;
};

struct Message {
  Location location;
  std::string id;  // Empty without -debug-diagnostic-names.
  std::string text;
  bool operator==(const Message&) const = default;
};

struct Error {
  Message message;
  std::vector<Message> notes{};
};

// Whether it points into the line of source above it.
[[nodiscard]] bool isCaretLine(std::string_view line);

// Reads `file:line:column`.
[[nodiscard]] std::optional<Location> readLocation(std::string_view text);

// The errors in the stderr of a compiler that was run with `-diagnostic-style llvm`.
[[nodiscard]] std::vector<Error> readErrors(std::string_view output);

}  // namespace wrtcheck::swift
