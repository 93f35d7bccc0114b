#include <algorithm>
#include <utility>

#include "model/syntax/file_parser.h"
#include "model/syntax/type_parser.h"

namespace wrtcheck::syntax {
namespace {

// Code is copied once for each Verbatim around it.
constexpr std::size_t mostVerbatimBytes = 8 * maxSourceBytes;

bool isTypeAttribute(const Cursor& tokens, std::size_t index) {
  return tokens[index].is("@") &&
         (tokens[index + 1].is("differentiable") || tokens[index + 1].is("noDerivative"));
}

bool isDifferentiationAttribute(const Cursor& tokens, std::size_t index) {
  return isTypeAttribute(tokens, index) ||
         (tokens[index].is("@") &&
          (tokens[index + 1].is("derivative") || tokens[index + 1].is("transpose")));
}

bool isCapitalized(const Token& token) {
  return token.kind == Token::Kind::Word && token.text.front() >= 'A' && token.text.front() <= 'Z';
}

// The `=` of an assignment that is all of `range`.
std::optional<std::size_t> findAssignment(const Cursor& tokens, TokenRange range) {
  const Token& first = tokens[range.begin];
  if (!first.isName() && !first.is("self")) return std::nullopt;
  for (std::size_t i = range.begin; i < range.end && !tokens[i].is(":"); i = tokens.after(i)) {
    if (tokens[i].is("=") && !tokens.extendsOperator(i) && !tokens.extendsOperator(i + 1)) return i;
  }
  return std::nullopt;
}

bool isKeyPath(const Cursor& tokens, TokenRange range) {
  for (std::size_t i = range.begin + 1; i < range.end; i = tokens.after(i)) {
    if (!tokens[i].isAttached()) return false;
  }
  return tokens[range.begin].is("\\");
}

// Whether `range` reads as `A.B<C, D>`, by Swift's habit of capitalizing types.
bool looksLikeType(const Cursor& tokens, TokenRange range) {
  for (std::size_t i = range.begin; i < range.end; ++i) {
    const Token& token = tokens[i];
    const bool typeCharacter = token.text.size() == 1 && std::string_view(".<>,?[]").find(
                                                             token.text) != std::string_view::npos;
    if (!typeCharacter && !isCapitalized(token)) return false;
  }
  return range.size() > 0 && isCapitalized(tokens[range.begin]);
}

// Whether the name at `index` plainly refers to something, rather than perhaps binding it.
bool isEvidentUse(const Cursor& tokens, std::size_t index) {
  const Token& before = tokens[index - 1];
  const Token& next = tokens[index + 1];
  return before.kind == Token::Kind::Operator || before.is("return") || next.is(".") ||
         (next.is("(") && !before.is("func")) || (before.is("{") && next.is("}"));
}

// Whether a statement can start at `index`, which is inside braces.
bool mayStartStatement(const Cursor& tokens, std::size_t index) {
  const Token& before = tokens[index - 1];
  return before.is("{") || before.is(";") || before.is(":") || before.is("in") ||
         (tokens[index].startsLine() && !isUnfinished(tokens, index - 1));
}

// A variable without a type has nothing to check, and may well be a pattern.
bool isCheckableDeclaration(const Cursor& tokens, std::size_t keyword) {
  if (!tokens[keyword].is("let") && !tokens[keyword].is("var"))
    return isDeclarationKeyword(tokens, keyword);
  return tokens[keyword + 1].isName() && tokens[keyword + 2].is(":");
}

// Swift ignores `@noDerivative` on the parameter of a closure, as it does on that of a function.
bool marksClosureParameter(const Cursor& tokens, std::size_t index) {
  return tokens[index + 1].is("noDerivative") &&
         (tokens[index - 1].is(":") || tokens[index - 2].is(":"));
}

bool declaresType(const ast::Decl& decl) {
  return decl.as<ast::NominalDecl>() != nullptr || decl.as<ast::TypeAliasDecl>() != nullptr;
}

}  // namespace

void collectDifferentiableAliases(const Cursor& tokens, NameSet& aliases) {
  for (std::size_t i = 0; tokens[i].kind != Token::Kind::End; ++i) {
    if (!tokens[i].is("typealias")) continue;
    const std::string_view name = tokens[i + 1].name();
    for (const std::size_t end = codeEnd(tokens, i, CodeKind::Statement); i + 1 < end; ++i) {
      if (isTypeAttribute(tokens, i + 1) || aliases.contains(tokens[i + 1].name()))
        aliases.insert(name);
    }
  }
}

FileParser::FileParser(const Cursor& tokens, const NameSet& differentiableAliases)
    : cursor_(tokens) {
  for (std::size_t i = 0; tokens[i].kind != Token::Kind::End; ++i) {
    if (isDifferentiationAttribute(tokens, i) || differentiableAliases.contains(tokens[i].name()))
      mentions_.push_back(i);
  }
}

bool FileParser::mentionsDifferentiation(TokenRange range) const {
  const auto first = std::lower_bound(mentions_.begin(), mentions_.end(), range.begin);
  return first != mentions_.end() && *first < range.end;
}

void FileParser::hideBindings(TokenRange range) {
  for (std::size_t i = range.begin; i < range.end; ++i) {
    const Token& token = cursor_[i];
    if (token.isName() && !isEvidentUse(cursor_, i) && hidden_.insert(token.name()).second)
      hiddenInOrder_.push_back(token.name());
  }
}

void FileParser::reveal(std::size_t hiddenBefore) {
  for (; hiddenInOrder_.size() > hiddenBefore; hiddenInOrder_.pop_back())
    hidden_.erase(hiddenInOrder_.back());
}

bool FileParser::atDeclaration() const {
  return cursor_.at("@") || isDeclarationKeyword(cursor_, prefixEnd(cursor_, cursor_.position()));
}

std::optional<ast::Body> FileParser::optionalBody() {
  return cursor_.at("{") ? std::optional(body()) : std::nullopt;
}

ast::Body FileParser::body() {
  const Cursor::Level level(cursor_);
  const std::size_t hiddenBefore = hiddenInOrder_.size();
  ast::Body node;
  cursor_.expect("{");
  while (skipSemicolons()) statement(node.statements);
  cursor_.expect("}");
  reveal(hiddenBefore);
  return node;
}

void FileParser::statement(std::vector<ast::Statement>& statements) {
  if (atDeclaration()) {
    for (ast::Decl& decl : declaration()) {
      auto* code = decl.as<ast::Verbatim>();
      if (code != nullptr && decl.attributes.empty() && decl.modifiers == ast::Modifiers{}) {
        statements.push_back({ast::Expression{std::move(*code), decl.origin}});
      } else {
        statements.push_back({std::move(decl)});
      }
    }
    return;
  }
  if (cursor_.accept("return")) return statements.push_back({returnStatement()});
  const TokenRange range = takeCode(CodeKind::Statement);
  if (const auto equals = findAssignment(cursor_, range)) {
    return statements.push_back({ast::Assignment{expression({range.begin, *equals}),
                                                 expression({*equals + 1, range.end})}});
  }
  statements.push_back({expression(range)});
  if (cursor_[range.begin].is("guard")) hideBindings(range);
}

ast::ReturnStatement FileParser::returnStatement() {
  if (cursor_.at(";") || cursor_.at("}") || atDeclaration()) return {};
  return {expression(takeCode(CodeKind::Statement))};
}

TokenRange FileParser::takeCode(CodeKind kind) {
  const TokenRange range{cursor_.position(), codeEnd(cursor_, cursor_.position(), kind)};
  const bool mayLead = cursor_.at(".") || cursor_.at("{");
  if (range.size() == 0 || (!mayLead && continuesLine(cursor_, range.begin)))
    cursor_.expected("an expression");
  cursor_.moveTo(range.end);
  if (isUnfinished(cursor_, range.end - 1)) cursor_.expected("an expression");
  return range;
}

bool FileParser::isValueName(std::size_t index) const {
  const Token& token = cursor_[index];
  return (token.isName() || token.is("self")) && !token.name().empty() &&
         !hidden_.contains(token.name());
}

ast::Expression FileParser::expression(TokenRange range) {
  const Token& first = cursor_[range.begin];
  const ast::Origin origin = cursor_.origin(range.begin);
  if (range.size() == 1 && isValueName(range.begin))
    return {ast::NameExpression{std::string(first.name())}, origin};
  if (first.is("{") && cursor_.after(range.begin) == range.end)
    return {ast::ClosureExpression{verbatim(range)}, origin};
  if (isKeyPath(cursor_, range)) return {ast::KeyPathExpression{cursor_.text(range)}, origin};
  if (auto member = memberExpression(range)) return {std::move(*member), origin};
  if (auto call = callExpression(range)) return {std::move(*call), origin};
  return {verbatim(range), origin};
}

std::optional<ast::MemberExpression> FileParser::memberExpression(TokenRange range) {
  const Token& last = cursor_[range.end - 1];
  if (range.size() < 3 || !cursor_[range.end - 2].is(".")) return std::nullopt;
  if (!(last.isName() || last.is("init")) || last.name().empty()) return std::nullopt;
  const TokenRange base{range.begin, range.end - 2};
  const std::string name(last.name());
  if (looksLikeType(cursor_, base) && !hidden_.contains(cursor_[base.begin].text)) {
    if (auto type = parseTypeIn(cursor_, base)) return ast::MemberExpression{*type, name};
  }
  if (base.size() != 1 || !isValueName(base.begin)) return std::nullopt;
  return ast::MemberExpression{ast::NameExpression{std::string(cursor_[base.begin].name())}, name};
}

std::optional<ast::CallExpression> FileParser::callExpression(TokenRange range) {
  const std::size_t open = range.begin + 1;
  if (range.size() < 3 || !cursor_[open].is("(") || cursor_.after(open) != range.end ||
      !isValueName(range.begin) || cursor_[range.begin].is("self")) {
    return std::nullopt;
  }
  std::vector<TokenRange> arguments;
  std::size_t begin = open + 1;
  for (std::size_t i = begin; i < range.end && range.size() > 3; i = cursor_.after(i)) {
    // A label; or generic arguments, whose commas would mislead.
    if (cursor_[i].is(":") || cursor_[i].is("<")) return std::nullopt;
    if (!cursor_[i].is(",") && i + 1 != range.end) continue;
    if (i == begin) return std::nullopt;
    arguments.push_back({std::exchange(begin, i + 1), i});
  }
  const Cursor::Level level(cursor_);
  ast::CallExpression call{std::string(cursor_[range.begin].name())};
  for (const TokenRange argument : arguments) call.arguments.push_back(expression(argument));
  return call;
}

ast::Verbatim FileParser::verbatim(TokenRange range) {
  ast::Verbatim code{cursor_.text(range)};
  verbatimBytes_ += code.text.size();
  if (verbatimBytes_ > mostVerbatimBytes)
    cursor_.fail(
        "nested blocks, counted once for each level, are larger than the limit of 128 MiB");
  if (!mentionsDifferentiation(range)) return code;

  const Cursor::Level level(cursor_);
  const std::size_t resume = cursor_.position();
  const std::size_t hiddenBefore = hiddenInOrder_.size();
  hideBindings(range);
  searchVerbatim(range, code);
  reveal(hiddenBefore);
  cursor_.moveTo(resume);
  return code;
}

void FileParser::searchVerbatim(TokenRange range, ast::Verbatim& code) {
  std::size_t blockEnd = 0;  // Of the outermost braces around the cursor.
  std::size_t lookedAt = 0;  // No declaration starts before this.
  for (cursor_.moveTo(range.begin); cursor_.position() < range.end;) {
    const std::size_t here = cursor_.position();
    if (here < blockEnd && here >= lookedAt && mayStartStatement(cursor_, here)) {
      lookedAt = prefixEnd(cursor_, here);
      if (isCheckableDeclaration(cursor_, lookedAt) ||
          (lookedAt > here && isDeclarationKeyword(cursor_, lookedAt))) {
        std::vector<ast::Decl> found = declaration();
        // Local types are kept because they hide others of the same name.
        const bool matters = mentionsDifferentiation({here, cursor_.position()});
        for (ast::Decl& decl : found) {
          if (matters || declaresType(decl)) code.declarations.push_back(std::move(decl));
        }
        continue;
      }
    }
    if (isTypeAttribute(cursor_, here) && !marksClosureParameter(cursor_, here)) {
      code.types.push_back(parseType(cursor_));
    } else if (cursor_.next().is("{") && here >= blockEnd) {
      blockEnd = cursor_[here].close;
    }
  }
}

}  // namespace wrtcheck::syntax
