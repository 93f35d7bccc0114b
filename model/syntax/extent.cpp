#include "model/syntax/extent.h"

#include <algorithm>
#include <initializer_list>

#include "model/syntax/lexicon.h"

namespace wrtcheck::syntax {
namespace {

// More modifiers than any declaration has. Without a bound, looking ahead from each of many would
// take quadratic time.
constexpr std::size_t mostModifiers = 16;

bool isOneOf(const Token& token, std::initializer_list<std::string_view> texts) {
  return std::find(texts.begin(), texts.end(), token.text) != texts.end();
}

bool endsGroup(const Token& token) {
  return token.kind == Token::Kind::Close || token.kind == Token::Kind::End;
}

std::size_t angleBracketsEnd(const Cursor& tokens, std::size_t index) {
  std::size_t depth = 0;
  do {
    if (tokens[index].is("<")) ++depth;
    if (tokens[index].is(">")) --depth;
    index = tokens.after(index);
  } while (depth > 0 && !endsGroup(tokens[index]));
  return index;
}

bool isModifierWord(const Token& token) {
  return meaning(accessWords, token.text) || meaning(selfAccessWords, token.text) ||
         meaning(flagModifierWords, token.text) ||
         isOneOf(token, {"static", "lazy", "weak", "unowned", "dynamic", "optional", "indirect",
                         "prefix", "postfix", "infix", "nonisolated", "isolated", "distributed",
                         "async", "_const", "_local"});
}

// Whether the comma at `index` separates bindings or parameters, rather than generic arguments.
bool endsItem(const Cursor& tokens, std::size_t index, CodeKind kind) {
  if (kind == CodeKind::RawValue) return true;
  const Token& first = tokens[index + 1];
  if (kind == CodeKind::Initializer)
    return (first.isName() || first.is("(")) &&
           isOneOf(tokens[tokens.after(index + 1)], {":", "="});
  const std::size_t name = prefixEnd(tokens, index + 1);
  return first.is(")") || tokens[index + 2].is(":") ||
         (tokens[name].isWord() && (tokens[name + 1].is(":") || tokens[name + 2].is(":")));
}

}  // namespace

std::size_t attributeEnd(const Cursor& tokens, std::size_t index) {
  const Token& name = tokens[index + 1];
  if (!name.isWord()) return index + 1;
  index += 2;
  while (tokens[index].is(".") && tokens[index + 1].isWord()) index += 2;
  if (tokens[index].is("<") && tokens[index].isAttached()) index = angleBracketsEnd(tokens, index);
  return tokens[index].is("(") && !tokens[index].startsLine() ? tokens.after(index) : index;
}

std::optional<std::size_t> modifierEnd(const Cursor& tokens, std::size_t index) {
  const Token& next = tokens[index + 1];
  if (tokens[index].is("class")) {
    const bool member = isOneOf(next, {"func", "var", "let", "subscript"}) ||
                        (isModifierWord(next) && tokens[index + 2].isWord());
    return member ? std::optional(index + 1) : std::nullopt;
  }
  if (!isModifierWord(tokens[index])) return std::nullopt;
  const bool argument =
      next.is("(") && isOneOf(tokens[index + 2], {"set", "safe", "unsafe", "nonsending"});
  return argument ? tokens.after(index + 1) : index + 1;
}

std::size_t prefixEnd(const Cursor& tokens, std::size_t index) {
  while (tokens[index].is("@")) index = attributeEnd(tokens, index);
  for (std::size_t count = 0; count < mostModifiers; ++count) {
    const auto end = modifierEnd(tokens, index);
    if (!end) break;
    index = *end;
  }
  return index;
}

bool isDeclarationKeyword(const Cursor& tokens, std::size_t index) {
  const Token& next = tokens[index + 1];
  if (isOneOf(tokens[index], {"actor", "macro"})) return next.isName() && !next.startsLine();
  return isOneOf(tokens[index],
                 {"func", "var", "let", "struct", "class", "enum", "protocol", "extension",
                  "typealias", "import", "operator", "precedencegroup"});
}

bool opensAccessors(const Cursor& tokens, std::size_t index) {
  if (!tokens[index].is("{")) return false;
  const std::size_t keyword = prefixEnd(tokens, index + 1);
  if (!meaning(accessorWords, tokens[keyword].text)) return false;
  // `set.count` and `get(x) + 1` are expressions.
  const Token& next = tokens[keyword + 1];
  if (next.is("(")) return tokens[tokens.after(keyword + 1)].is("{");
  return next.isWord() || isOneOf(next, {"{", "}", ";", "@"});
}

bool isUnfinished(const Cursor& tokens, std::size_t index) {
  const Token& token = tokens[index];
  if (token.kind == Token::Kind::Word) {
    return isOneOf(token, {"as", "is", "try", "in", "if", "guard", "else", "while", "for", "switch",
                           "where", "case", "let", "var", "throw"}) &&
           (index == 0 || !tokens[index - 1].is("."));
  }
  if (token.kind != Token::Kind::Operator) return isOneOf(token, {",", ":"});
  std::size_t first = index;
  while (tokens.extendsOperator(first)) --first;
  if (isOneOf(token, {".", "<", "=", "->"})) return true;
  if (tokens[first].isAttached()) return isOneOf(tokens[first - 1], {"as", "try"});
  // On a line of its own, `>` closes generic arguments.
  return !(tokens[first].is(">") && tokens[first].startsLine());
}

bool continuesLine(const Cursor& tokens, std::size_t index) {
  const Token& token = tokens[index];
  if (isOneOf(token, {".", "?", ">", "=", "->", ",", ":", "{", "else", "catch", "where", "as", "is",
                      "in"})) {
    return true;
  }
  if (token.kind != Token::Kind::Operator) return false;
  while (tokens.extendsOperator(index + 1)) ++index;
  // An operator right before the end of its code has no operand to be a prefix of.
  const Token& next = tokens[index + 1];
  return !next.isAttached() || endsGroup(next) || isOneOf(next, {";", ","});
}

std::size_t codeEnd(const Cursor& tokens, std::size_t index, CodeKind kind) {
  const std::size_t start = index;
  for (; !endsGroup(tokens[index]) && !tokens[index].is(";"); index = tokens.after(index)) {
    const Token& token = tokens[index];
    if (kind != CodeKind::Statement && token.is(",") && endsItem(tokens, index, kind)) break;
    if (index == start || kind == CodeKind::Argument) continue;
    if (kind == CodeKind::Initializer && opensAccessors(tokens, index)) break;
    if (token.startsLine() && !isUnfinished(tokens, index - 1) && !continuesLine(tokens, index)) {
      const bool loopCondition =
          token.is("while") && tokens[start].is("repeat") && index == tokens.after(start + 1);
      if (!loopCondition) break;
    }
  }
  return index;
}

}  // namespace wrtcheck::syntax
