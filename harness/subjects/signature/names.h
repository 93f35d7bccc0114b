#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

// Names in printed Swift, and the tags that keep those of a batch's cases apart. A tag is appended
// to every occurrence of a word, so bodies that the tree holds as text are renamed too.
namespace wrtcheck::harness {

// `text` with `tagOf(word)` after each word.
[[nodiscard]] std::string tagged(std::string_view text,
                                 const std::function<std::string_view(std::string_view)>& tagOf);
[[nodiscard]] std::string untagged(std::string_view text);

[[nodiscard]] std::string caseTag(std::size_t position);
[[nodiscard]] std::string sharedTag(std::size_t number);
// The position in the first case tag in `text`. Tags can be read in mangled names too.
[[nodiscard]] std::optional<std::size_t> taggedCase(std::string_view text);
// The first tag of either kind; empty if there is none.
[[nodiscard]] std::string_view firstTag(std::string_view text);

// Whether Swift or its libraries give the name a meaning that a tag would take away.
[[nodiscard]] bool isReservedName(std::string_view name);

}  // namespace wrtcheck::harness
