#include "harness/subjects/signature/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/signature/library.h"
#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

// One lower-case word, which mangling never splits, and which ends in a letter so that it does not
// run into the length of the next name.
constexpr std::string_view tagStart = "_zq";
constexpr char caseTagEnd = 'c';
constexpr char sharedTagEnd = 's';

// The length of the tag that `text` starts with, or 0.
std::size_t tagLength(std::string_view text) {
  const std::size_t end = text.find_first_not_of("0123456789", tagStart.size());
  const bool closed = end != std::string_view::npos && end > tagStart.size() &&
                      (text[end] == caseTagEnd || text[end] == sharedTagEnd);
  return closed ? end + 1 : 0;
}

}  // namespace

std::string tagged(std::string_view text,
                   const std::function<std::string_view(std::string_view)>& tagOf) {
  std::string result;
  const char* copied = text.data();
  for (const std::string_view word : swift::wordsOf(text)) {
    const char* end = word.data() + word.size();
    result.append(copied, end).append(tagOf(word));
    copied = end;
  }
  return result.append(copied, text.data() + text.size());
}

std::string untagged(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(tagStart)) != std::string_view::npos;) {
    const std::size_t length = tagLength(text.substr(at));
    result += text.substr(0, length == 0 ? at + 1 : at);
    text.remove_prefix(at + std::max<std::size_t>(length, 1));
  }
  return result.append(text);
}

std::string caseTag(std::size_t position) {
  return fmt::format("{}{}{}", tagStart, position, caseTagEnd);
}

std::string sharedTag(std::size_t number) {
  return fmt::format("{}{}{}", tagStart, number, sharedTagEnd);
}

std::optional<std::size_t> taggedCase(std::string_view text) {
  for (std::size_t at = 0; (at = text.find(tagStart, at)) != std::string_view::npos; ++at) {
    const std::string_view tag = text.substr(at, tagLength(text.substr(at)));
    if (tag.ends_with(caseTagEnd)) {
      return swift::numberIn(tag.substr(tagStart.size(), tag.size() - tagStart.size() - 1));
    }
  }
  return std::nullopt;
}

std::string_view firstTag(std::string_view text) {
  const std::string_view rest = text.substr(std::min(text.find(tagStart), text.size()));
  return rest.substr(0, tagLength(rest));
}

bool isReservedName(std::string_view name) {
  constexpr auto reserved = std::to_array<std::string_view>(
      {"_",         "init",          "subscript",   "deinit",
       "self",      "Self",          "get",         "set",
       "newValue",  "oldValue",      "of",          "wrt",
       "reverse",   "value",         "pullback",    "differential",
       "zero",      "move",          "by",          "hash",
       "hashValue", "TangentVector", "description", "Element",
       "Wrapped",   "Scalar",        "Void",        "callAsFunction",
       "rawValue",  "wrappedValue",  "Swift",       "Type",
       "some",      "any",           "each",        "fatalError"});
  return name.empty() || !std::all_of(name.begin(), name.end(), swift::isWordCharacter) ||
         std::find(reserved.begin(), reserved.end(), name) != reserved.end() ||
         ast::libraryNamed(name).has_value();
}

}  // namespace wrtcheck::harness
