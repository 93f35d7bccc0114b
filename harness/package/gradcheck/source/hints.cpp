#include "harness/package/gradcheck/source/hints.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace wrtcheck::gradcheck {
namespace {

using Tokens = std::vector<syntax::Token>;

constexpr std::size_t mostReachable = 48;

// The literal at `index` with its sign. `index` is moved to its last token.
std::optional<double> literalAt(const Tokens& tokens, std::size_t& index) {
  if (tokens[index].kind != syntax::Token::Kind::Number || (index > 0 && tokens[index - 1].is(".")))
    return std::nullopt;
  const bool isNegative = index > 1 && tokens[index - 1].is("-") && tokens[index].isAttached();
  std::string text(tokens[index].text);
  const bool hasExponent = text.ends_with('e') || text.ends_with('E');
  if (hasExponent && index + 2 < tokens.size() && tokens[index + 1].isAttached()) {
    text += std::string(tokens[index + 1].text) + std::string(tokens[index + 2].text);
    index += 2;
  }
  std::erase(text, '_');
  const double value = std::strtod(text.c_str(), nullptr);
  if (!std::isfinite(value)) return std::nullopt;
  return isNegative ? -value : value;
}

std::optional<double> constantIn(const Tokens& tokens, TokenRange range) {
  std::size_t index = range.begin + (tokens[range.begin].is("-") ? 1 : 0);
  const std::optional<double> value = literalAt(tokens, index);
  return index + 1 == range.end ? value : std::nullopt;
}

bool endsClause(const Tokens& tokens, std::size_t index) {
  const syntax::Token& token = tokens[index];
  return token.startsLine() || token.is("{") || token.is("}") || token.is(";") || token.is("&") ||
         token.is("|") || ((token.is(":") || token.is("?")) && !token.isAttached());
}

bool compares(const syntax::Token& token) {
  constexpr auto words = std::to_array<std::string_view>(
      {"<", ">", "==", "...", "min", "max", "case", "clamp", "clamped"});
  return std::find(words.begin(), words.end(), token.text) != words.end();
}

// Reads each `name > 0` or `name <= 1` that a precondition, an assertion or a guard requires.
void addInvariants(const File& file, TokenRange body, const std::string& type,
                   Invariants& invariants) {
  const Tokens& tokens = file.tokens;
  for (std::size_t start = body.begin; start + 1 < body.end; ++start) {
    const bool isCall = tokens[start].is("precondition") || tokens[start].is("assert");
    if (!isCall && !tokens[start].is("guard")) continue;
    std::size_t end = isCall ? tokens[start + 1].close : start;
    while (!isCall && end < body.end && !tokens[end].is("else")) ++end;
    Invariants found = invariants;
    bool isConjunction = true;
    for (std::size_t i = start + 1; i + 2 < end; ++i) {
      isConjunction =
          isConjunction && !tokens[i].is("|") && !(tokens[i].is("!") && !tokens[i + 1].is("="));
      const bool startsTerm =
          i == start + (isCall ? 2 : 1) || tokens[i - 1].is("&") || tokens[i - 1].is(",");
      if (!startsTerm || !(tokens[i + 1].is(">") || tokens[i + 1].is("<"))) continue;
      std::size_t literal = i + (tokens[i + 2].is("=") ? 3 : 2);
      if (tokens[literal].is("-")) ++literal;
      const std::optional<double> bound = literalAt(tokens, literal);
      if (!bound) continue;
      Interval& interval = found[{type, std::string(tokens[i].name())}];
      (tokens[i + 1].is(">") ? interval.low : interval.high) = *bound;
    }
    if (isConjunction) invariants = std::move(found);
  }
}

}  // namespace

CallGraph::CallGraph(const Outline& outline) : outline_(outline) {
  for (std::size_t i = 0; i < outline.functions.size(); ++i) {
    const Function& function = outline.functions[i];
    if (!function.body) continue;
    if (function.isStored) {
      if (const auto value = constantIn(outline.files[function.file].tokens, *function.body))
        constants_.emplace(function.name, *value);
    }
    users_.emplace(function.name, i);
    for (const Registration& each : function.registrations) users_.emplace(each.name, i);
    if (function.kind == Function::Kind::Init && function.scope) {
      const std::string& path = outline.scopes[*function.scope].path;
      const std::string type = path.substr(path.rfind('.') + 1);
      users_.emplace(type, i);
      addInvariants(outline.files[function.file], *function.body, type, invariants_);
    }
  }
}

std::vector<std::size_t> CallGraph::reachableFrom(std::vector<std::size_t> functions) const {
  for (std::size_t next = 0; next < functions.size(); ++next) {
    const Function& function = outline_.functions[functions[next]];
    const Tokens& tokens = outline_.files[function.file].tokens;
    const TokenRange body = function.body.value_or(TokenRange{0, 0});
    for (std::size_t i = body.begin; i < body.end; ++i) {
      if (!tokens[i].isWord()) continue;
      for (auto [each, end] = users_.equal_range(tokens[i].name()); each != end; ++each) {
        if (functions.size() >= mostReachable) return functions;
        if (std::find(functions.begin(), functions.end(), each->second) == functions.end())
          functions.push_back(each->second);
      }
    }
  }
  return functions;
}

void CallGraph::addComparisons(const Function& function, Hints& hints) const {
  const Tokens& tokens = outline_.files[function.file].tokens;
  const TokenRange body = function.body.value_or(TokenRange{0, 0});
  std::vector<std::string> names;
  std::vector<double> numbers;
  bool isComparison = false;
  for (std::size_t i = body.begin; i < body.end; ++i) {
    const syntax::Token& token = tokens[i];
    // In `min(x, 5)` a comma does not end the comparison.
    if (endsClause(tokens, i) || (token.is(",") && isComparison && !numbers.empty())) {
      if (!isComparison) numbers.clear();
      hints.thresholds.insert(numbers.begin(), numbers.end());
      for (const std::string& name : numbers.empty() ? std::vector<std::string>() : names)
        hints.bounds[name].insert(numbers.begin(), numbers.end());
      names.clear();
      numbers.clear();
      isComparison = false;
    }
    isComparison = isComparison || compares(token);
    if (const auto number = literalAt(tokens, i)) {
      numbers.push_back(*number);
      if (tokens[i - 1].is("[") && tokens[i - 1].isAttached() && *number >= 0 && *number < 64)
        hints.subscripts.insert(static_cast<std::size_t>(*number));
    } else if (token.isName()) {
      names.emplace_back(token.name());
      if (constants_.contains(names.back())) numbers.push_back(constants_.at(names.back()));
    } else if (token.text.size() > 1 && token.text.starts_with('"') && token.text.ends_with('"') &&
               token.text.find_first_of("\\\n") == std::string_view::npos &&
               (isComparison || tokens[i - 1].is("["))) {
      hints.strings.emplace(token.text.substr(1, token.text.size() - 2));
    }
  }
}

Hints CallGraph::hintsFor(const std::vector<std::size_t>& functions) const {
  Hints hints{.invariants = invariants_};
  for (const std::size_t index : functions) {
    const Function& function = outline_.functions[index];
    for (const Parameter& parameter : function.parameters) {
      if (!parameter.defaultValue) continue;
      if (const auto value =
              constantIn(outline_.files[function.file].tokens, *parameter.defaultValue)) {
        hints.defaults.emplace(parameter.name, *value);
      }
    }
  }
  hints.defaults.insert(constants_.begin(), constants_.end());
  for (const std::size_t index : reachableFrom(functions))
    addComparisons(outline_.functions[index], hints);
  return hints;
}

}  // namespace wrtcheck::gradcheck
