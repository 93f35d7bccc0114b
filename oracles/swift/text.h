#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// Small tools for reading a compiler's output.
namespace wrtcheck::swift {

[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] bool mentions(std::string_view text, std::string_view part);
// What follows the first `marker`; empty if there is none.
[[nodiscard]] std::string_view after(std::string_view text, std::string_view marker);
// What precedes the first `marker`; all of `text` if there is none.
[[nodiscard]] std::string_view before(std::string_view text, std::string_view marker);
// None unless all of `text` is a number.
[[nodiscard]] std::optional<std::uint64_t> numberIn(std::string_view text, int base = 10);
// Every byte outside ASCII counts, as Swift allows most of Unicode in names.
[[nodiscard]] bool isWordCharacter(char character);
[[nodiscard]] std::vector<std::string_view> wordsOf(std::string_view text);
// The same on every platform.
[[nodiscard]] std::uint64_t stableHash(std::string_view text);

}  // namespace wrtcheck::swift
