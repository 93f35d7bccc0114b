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

Pattern assuming(const Pattern& pattern, const std::string& fact) {
  Pattern rest;
  for (const std::string& term : pattern) {
    std::string alternatives = '|' + term + '|';
    if (alternatives.find('|' + fact + '|') != std::string::npos) continue;
    // No place has the fact itself, so this alternative can no longer hold.
    if (const std::size_t at = alternatives.find("|!" + fact + '|'); at != std::string::npos)
      alternatives.erase(at + 1, 1);
    rest.push_back(alternatives.substr(1, alternatives.size() - 2));
  }
  return rest;
}

}  // namespace wrtcheck::generators
