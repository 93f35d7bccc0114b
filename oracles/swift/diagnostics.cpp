#include "oracles/swift/diagnostics.h"

#include <algorithm>

#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

// Takes a trailing ` [word]` off `text`.
std::string_view takeBracketed(std::string_view& text) {
  const std::size_t open = text.rfind(" [");
  if (open == std::string_view::npos || !text.ends_with(']')) return {};
  const std::string_view word = text.substr(open + 2, text.size() - open - 3);
  // A group may be named with its parents: `#Parent::Child`.
  const bool isGroup = word.starts_with('#');
  const auto fits = [&](char each) { return isWordCharacter(each) || (isGroup && each == ':'); };
  if (!std::ranges::all_of(word.substr(isGroup ? 1 : 0), fits)) return {};
  text = text.substr(0, open);
  return word;
}

std::optional<Message> readMessage(std::string_view line, std::string_view severity) {
  if (!mentions(line, severity)) return std::nullopt;
  const std::optional<Location> location = readLocation(before(line, severity));
  if (!location) return std::nullopt;
  std::string_view text = trimmed(after(line, severity));
  std::string_view id = takeBracketed(text);
  if (id.starts_with('#')) id = takeBracketed(text);  // That was the diagnostic's group.
  return Message{*location, std::string(id), std::string(text)};
}

}  // namespace

bool isCaretLine(std::string_view line) {
  return mentions(line, "^") && line.find_first_not_of(" \t~^") == std::string_view::npos;
}

std::optional<Location> readLocation(std::string_view text) {
  if (text == "<unknown>:0") return Location{};
  const std::vector<std::string_view> parts = split(text, ':');
  if (parts.size() != 3 || !numberIn(parts[2])) return std::nullopt;
  const std::optional<std::uint64_t> line = numberIn(parts[1]);
  if (!line) return std::nullopt;
  return Location{std::string(parts[0]), static_cast<std::uint32_t>(*line)};
}

std::vector<Error> readErrors(std::string_view output) {
  std::vector<Error> errors;
  bool inError = false;
  const std::vector<std::string_view> lines = split(output, '\n');
  for (std::size_t i = 0; i < lines.size(); ++i) {
    // Quoted source can look like anything, but a caret follows it.
    if (i + 1 < lines.size() && isCaretLine(lines[i + 1])) continue;
    if (std::optional<Message> error = readMessage(lines[i], ": error: ")) {
      errors.push_back({std::move(*error)});
      inError = true;
    } else if (readMessage(lines[i], ": warning: ")) {
      inError = false;
    } else if (std::optional<Message> note = readMessage(lines[i], ": note: "); note && inError) {
      errors.back().notes.push_back(std::move(*note));
    }
  }
  return errors;
}

}  // namespace wrtcheck::swift
