#include "model/syntax/source_text.h"

#include <algorithm>

#include "model/syntax/lexicon.h"

namespace wrtcheck::syntax {

SourceText::SourceText(const Source& source) : name_(source.name), text_(source.text) {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  if (text_.starts_with(byteOrderMark)) text_.remove_prefix(byteOrderMark.size());
  lineStarts_.push_back(text_.data());
  if (source.text.size() > maxSourceBytes)
    fail(text_.data(), "the file is larger than the limit of 16 MiB");
  if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF"))
    fail(text_.data(), "the file is UTF-16; Swift source must be UTF-8");

  for (std::string_view rest = text_; !rest.empty();) {
    const auto character = decodeUtf8(rest);
    if (!character) fail(rest.data(), "invalid UTF-8");
    if (character->value == 0)
      fail(rest.data(), "NUL byte; the file is binary or UTF-16, not UTF-8");
    rest.remove_prefix(character->length);
    if (character->value == '\n' || (character->value == '\r' && !rest.starts_with('\n')))
      lineStarts_.push_back(rest.data());
  }
}

ast::Origin SourceText::origin(const char* place) const {
  const auto next = std::upper_bound(lineStarts_.begin(), lineStarts_.end(), place);
  return {static_cast<std::uint32_t>(next - lineStarts_.begin()),
          static_cast<std::uint32_t>(place - *(next - 1) + 1)};
}

void SourceText::fail(const char* place, const std::string& cause) const {
  const ast::Origin where = origin(place);
  throw ParseError(std::string(name_) + ":" + std::to_string(where.line) + ":" +
                   std::to_string(where.column) + ": " + cause);
}

void SourceText::checkNesting(std::size_t depth, const char* place) const {
  if (depth > maxNesting)
    fail(place, "nesting is deeper than the limit of " + std::to_string(maxNesting));
}

}  // namespace wrtcheck::syntax
