#include <utility>

#include "harness/package/gradcheck/source/outline.h"

namespace wrtcheck::gradcheck {
namespace {

struct Conditional {
  std::string untaken;  // No earlier branch is taken.
  std::string current;
};

// The condition of the directive at `index`, which is moved to its last token.
std::string readCondition(const std::vector<syntax::Token>& tokens, std::size_t& index) {
  const auto joins = [&](std::size_t at) { return tokens[at].is("&") || tokens[at].is("|"); };
  std::string text;
  for (int depth = 0; tokens[index + 1].kind != syntax::Token::Kind::End; ++index) {
    const syntax::Token& token = tokens[index + 1];
    if (token.startsLine() && depth == 0 && !joins(index) && !joins(index + 1)) break;
    depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    text += std::string(token.isAttached() || text.empty() ? "" : " ") + std::string(token.text);
  }
  return "(" + text + ")";
}

}  // namespace

std::string both(const std::string& first, const std::string& second) {
  if (first.empty() || first == second) return second;
  return second.empty() ? first : first + " && " + second;
}

File::File(syntax::Source given, std::string moduleName)
    : source(std::move(given)), text(source), module(std::move(moduleName)) {
  const std::vector<syntax::Token> all = syntax::tokenize(text);
  std::vector<Conditional> open;
  conditions[0] = "";
  for (std::size_t i = 0; i < all.size(); ++i) {
    const syntax::Token& token = all[i];
    if (!token.is("#if") && !token.is("#elseif") && !token.is("#else") && !token.is("#endif")) {
      tokens.push_back(token);
      continue;
    }
    if (token.is("#if")) open.emplace_back();
    text.checkNesting(open.size(), token.text.data());
    if (open.empty()) text.fail(token.text.data(), std::string(token.text) + " without #if");
    if (token.is("#endif")) {
      open.pop_back();
    } else if (token.is("#else")) {
      open.back().current = open.back().untaken;
    } else {
      const std::string condition = readCondition(all, i);
      open.back() = {both(open.back().untaken, "!" + condition),
                     both(open.back().untaken, condition)};
    }
    std::string& condition = conditions[tokens.size()] = "";
    for (const Conditional& each : open) condition = both(condition, each.current);
  }
  syntax::matchBrackets(tokens, text);
}

std::size_t File::startOf(std::size_t token) const {
  return static_cast<std::size_t>(tokens[token].text.data() - source.text.data());
}

std::size_t File::endOf(std::size_t token) const {
  return startOf(token) + tokens[token].text.size();
}

std::uint32_t File::lineOf(std::size_t token) const {
  return text.origin(tokens[token].text.data()).line;
}

std::string File::conditionOf(std::size_t token) const {
  return std::prev(conditions.upper_bound(token))->second;
}

}  // namespace wrtcheck::gradcheck
