#include "generators/pattern.h"

#include <algorithm>

namespace wrtcheck::generators {
namespace {

bool holds(std::string_view term, const Facts& facts) {
  if (const std::size_t bar = term.find('|'); bar != std::string_view::npos)
    return holds(term.substr(0, bar), facts) || holds(term.substr(bar + 1), facts);
  return term.starts_with('!') ? !facts.contains(term.substr(1)) : facts.contains(term);
}

}  // namespace

bool matches(const Pattern& pattern, const Facts& facts) {
  return std::ranges::all_of(pattern, [&](const std::string& term) { return holds(term, facts); });
}

}  // namespace wrtcheck::generators
