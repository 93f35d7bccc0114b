#include <algorithm>
#include <tuple>
#include <utility>

#include "model/syntax/attribute_parser.h"
#include "model/syntax/file_parser.h"
#include "model/syntax/lexicon.h"
#include "model/syntax/type_parser.h"

namespace wrtcheck::syntax {
namespace {

// The type that a lone literal has by default, as in `var weight = 0.5`.
std::optional<ast::Type> literalType(const ast::Expression& value) {
  const auto* name = std::get_if<ast::NameExpression>(&value.node);
  const auto* code = std::get_if<ast::Verbatim>(&value.node);
  if (name == nullptr && code == nullptr) return std::nullopt;
  std::string_view text = name != nullptr ? name->name : code->text;
  if (text == "true" || text == "false") return ast::Library::Bool;
  if (text.starts_with('"') && text.find('"', 1) == text.size() - 1) return ast::Library::String;
  if (text.starts_with('-')) text.remove_prefix(1);
  const auto takeDigits = [&] {
    const std::size_t count = std::min(text.find_first_not_of("0123456789_"), text.size());
    const bool found = count > 0 && text.front() != '_';
    text.remove_prefix(count);
    return found;
  };
  const auto take = [&](std::string_view characters) {
    const bool found = !text.empty() && characters.find(text.front()) != std::string_view::npos;
    text.remove_prefix(found ? 1 : 0);
    return found;
  };
  if (!takeDigits()) return std::nullopt;
  if (text.empty()) return ast::Library::Int;
  if (take(".") && !takeDigits()) return std::nullopt;
  if (take("eE")) {
    take("+-");
    takeDigits();
  }
  return text.empty() ? std::optional<ast::Type>(ast::Library::Double) : std::nullopt;
}

// In `var a, b: Float`, `a` has the type of `b`.
void shareTypeAnnotations(std::vector<ast::Decl>& bindings) {
  std::optional<ast::Type> shared;
  for (auto each = bindings.rbegin(); each != bindings.rend(); ++each) {
    auto* variable = each->as<ast::VariableDecl>();
    if (variable == nullptr || variable->initializer) {
      shared.reset();
      continue;
    }
    if (!variable->type) variable->type = shared;
    shared = variable->type;
  }
}

ast::TypeAliasDecl parseTypeAlias(Cursor& cursor) {
  ast::TypeAliasDecl alias;
  alias.generics.parameters = parseGenericParameters(cursor);
  cursor.expect("=");
  alias.underlying = parseType(cursor);
  alias.generics.where = parseWhereClause(cursor);
  return alias;
}

ast::AssociatedTypeDecl parseAssociatedType(Cursor& cursor) {
  ast::AssociatedTypeDecl associated{parseInheritance(cursor)};
  if (cursor.accept("=")) std::ignore = parseType(cursor);
  associated.where = parseWhereClause(cursor);
  return associated;
}

// `import struct A.B` counts as importing all of `A`.
std::string parseImportedModule(Cursor& cursor) {
  if (cursor.peek().isWord() && !cursor.peek().isName()) cursor.next();
  std::string module = cursor.name("a module");
  while (cursor.accept(".")) {
    if (cursor.peek().kind == Token::Kind::Operator) {
      cursor.operatorName();
    } else {
      cursor.name("a name");
    }
  }
  return module;
}

}  // namespace

std::vector<ast::Decl> FileParser::file() {
  std::vector<ast::Decl> declarations;
  while (skipSemicolons()) {
    if (atDeclaration()) {
      for (ast::Decl& decl : declaration()) declarations.push_back(std::move(decl));
      continue;
    }
    const ast::Origin origin = cursor_.origin();
    const TokenRange range = takeCode(CodeKind::Statement);
    declarations.push_back({.name = "", .node = verbatim(range), .origin = origin});
    if (cursor_[range.begin].is("guard")) hideBindings(range);
  }
  return declarations;
}

// False at the end of the block or file.
bool FileParser::skipSemicolons() {
  while (cursor_.at(";")) cursor_.next();
  return cursor_.peek().kind != Token::Kind::Close && cursor_.peek().kind != Token::Kind::End;
}

std::vector<ast::Decl> FileParser::members() {
  const Cursor::Level level(cursor_);
  std::vector<ast::Decl> found;
  cursor_.expect("{");
  while (skipSemicolons()) {
    for (ast::Decl& decl : declaration()) found.push_back(std::move(decl));
  }
  cursor_.expect("}");
  return found;
}

std::vector<ast::Decl> FileParser::declaration() {
  ast::Decl decl{.name = "", .node = ast::ImportDecl{}};
  decl.attributes = parseAttributes(cursor_);
  decl.modifiers = parseModifiers(cursor_);
  decl.origin = cursor_.origin();
  if (cursor_.at("var") || cursor_.at("let")) return variables(decl);
  if (cursor_.at("case")) return enumCases(decl);
  singleDeclaration(decl);
  std::vector<ast::Decl> one;
  one.push_back(std::move(decl));
  return one;
}

void FileParser::declareName(ast::Decl& decl) {
  decl.origin = cursor_.origin();
  decl.name = cursor_.name("a name");
}

void FileParser::singleDeclaration(ast::Decl& decl) {
  if (const auto kind = meaning(nominalWords, cursor_.peek().text)) {
    cursor_.next();
    declareName(decl);
    decl.node = nominal(*kind);
  } else if (cursor_.accept("func")) {
    decl.node = function(decl);
  } else if (cursor_.accept("init")) {
    decl.name = "init";
    decl.node = initializer();
  } else if (cursor_.accept("subscript")) {
    decl.name = "subscript";
    decl.node = ast::SubscriptDecl{signature(Labels::Explicit), accessors()};
  } else if (cursor_.accept("deinit")) {
    decl.name = "deinit";
    decl.node = ast::DeinitDecl{optionalBody().value_or(ast::Body{})};
  } else if (cursor_.accept("extension")) {
    decl.node = ast::ExtensionDecl{parseType(cursor_), parseInheritance(cursor_),
                                   parseWhereClause(cursor_), members()};
  } else if (cursor_.accept("typealias")) {
    declareName(decl);
    decl.node = parseTypeAlias(cursor_);
  } else if (cursor_.accept("associatedtype")) {
    declareName(decl);
    decl.node = parseAssociatedType(cursor_);
  } else if (cursor_.accept("import")) {
    decl.name = parseImportedModule(cursor_);
  } else if (cursor_.at("operator")) {
    // It ends in an operator, which would join it to the next line if it were a statement.
    const std::size_t begin = cursor_.position();
    cursor_.next();
    if (cursor_.peek().kind != Token::Kind::Operator) cursor_.expected("an operator");
    cursor_.operatorName();
    std::ignore = parseInheritance(cursor_);
    decl.node = ast::Verbatim{cursor_.text({begin, cursor_.position()})};
  } else if (isDeclarationKeyword(cursor_, cursor_.position()) ||
             cursor_.peek().kind == Token::Kind::Pound) {
    decl.node = verbatim(takeCode(CodeKind::Statement));
  } else {
    cursor_.expected("a declaration");
  }
}

std::vector<ast::Decl> FileParser::variables(const ast::Decl& prefix) {
  const std::string keyword(cursor_.next().text);
  std::vector<ast::Decl> bindings;
  do {
    ast::Decl& decl = bindings.emplace_back(prefix);
    decl.origin = cursor_.origin();
    if (cursor_.at("(")) {
      const TokenRange pattern = takeCode(CodeKind::Initializer);
      ast::Verbatim code = verbatim(pattern);
      code.text.insert(0, keyword + ' ');
      decl.node = std::move(code);
      hideBindings({pattern.begin, cursor_.after(pattern.begin)});
    } else {
      decl.name = cursor_.nameOrBlank("a name");
      decl.node = binding(keyword == "let");
    }
  } while (cursor_.accept(","));
  shareTypeAnnotations(bindings);
  return bindings;
}

ast::VariableDecl FileParser::binding(bool constant) {
  ast::VariableDecl variable{.constant = constant};
  if (cursor_.accept(":")) variable.type = parseType(cursor_);
  if (cursor_.accept("=")) variable.initializer = expression(takeCode(CodeKind::Initializer));
  if (!variable.type && variable.initializer) variable.type = literalType(*variable.initializer);
  variable.accessors = accessors();
  return variable;
}

// Raw values and default values are dropped: the tree has no place for them.
std::vector<ast::Decl> FileParser::enumCases(const ast::Decl& prefix) {
  cursor_.expect("case");
  std::vector<ast::Decl> cases;
  do {
    ast::Decl& decl = cases.emplace_back(prefix);
    declareName(decl);
    ast::EnumCaseDecl node;
    if (cursor_.accept("(")) {
      cursor_.listUntil(")", [&] {
        std::string label = parseElementLabel(cursor_);
        node.payload.push_back({parseType(cursor_), std::move(label)});
        if (cursor_.accept("=")) takeCode(CodeKind::Argument);
      });
    }
    if (cursor_.accept("=")) takeCode(CodeKind::RawValue);
    decl.node = std::move(node);
  } while (cursor_.accept(","));
  return cases;
}

ast::FunctionDecl FileParser::function(ast::Decl& decl) {
  if (cursor_.peek().kind == Token::Kind::Operator) {
    decl.origin = cursor_.origin();
    decl.name = cursor_.operatorName();
  } else {
    declareName(decl);
  }
  return {signature(isOperatorName(decl.name) ? Labels::Explicit : Labels::Implied),
          optionalBody()};
}

ast::InitializerDecl FileParser::initializer() {
  const bool failable = cursor_.accept("?") || cursor_.accept("!");
  return {signature(Labels::Implied), failable, optionalBody()};
}

ast::NominalDecl FileParser::nominal(ast::NominalKind kind) {
  ast::NominalDecl node{.kind = kind};
  node.generics.parameters = parseGenericParameters(cursor_);
  if (kind == ast::NominalKind::Protocol) {
    for (const ast::GenericParameter& primary : std::exchange(node.generics.parameters, {}))
      node.primaryAssociatedTypes.push_back(primary.name);
  }
  node.inherited = parseInheritance(cursor_);
  node.noncopyable = std::erase(node.inherited, ast::Type(ast::UnknownType{"~Copyable"})) > 0;
  node.generics.where = parseWhereClause(cursor_);
  node.members = members();
  return node;
}

ast::Signature FileParser::signature(Labels labels) {
  ast::Signature node;
  node.generics.parameters = parseGenericParameters(cursor_);
  cursor_.expect("(");
  cursor_.listUntil(")", [&] { node.parameters.push_back(parameter(labels)); });
  node.effects = parseEffects(cursor_);
  if (cursor_.accept("->")) node.result = parseResult(cursor_, node.sendingResult);
  node.generics.where = parseWhereClause(cursor_);
  return node;
}

ast::Parameter FileParser::parameter(Labels labels) {
  while (cursor_.at("@")) {
    if (cursor_.peek(1).is("noDerivative") || cursor_.peek(1).is("differentiable"))
      cursor_.fail("this attribute belongs after the parameter's colon");
    cursor_.moveTo(attributeEnd(cursor_, cursor_.position()));
  }
  if (!cursor_.peek().isWord()) cursor_.expected("a parameter");
  const std::string first(cursor_.next().name());
  const bool twoNames = cursor_.peek().isWord();
  ast::Parameter node{.label = twoNames || labels == Labels::Implied ? first : "",
                      .name = twoNames ? std::string(cursor_.next().name()) : first,
                      .type = {}};
  cursor_.expect(":");
  node.type = parseParameterType(cursor_);
  if (cursor_.accept("=")) node.defaultValue = expression(takeCode(CodeKind::Argument));
  return node;
}

std::vector<ast::Accessor> FileParser::accessors() {
  std::vector<ast::Accessor> found;
  if (!cursor_.at("{")) return found;
  if (!opensAccessors(cursor_, cursor_.position())) {
    ast::Accessor& getter = found.emplace_back(ast::Accessor{ast::AccessorKind::Get});
    getter.origin = cursor_.origin();
    getter.body = body();
    return found;
  }
  cursor_.next();
  while (skipSemicolons()) found.push_back(accessor());
  cursor_.expect("}");
  return found;
}

ast::Accessor FileParser::accessor() {
  ast::Accessor node{ast::AccessorKind::Get, parseAttributes(cursor_),
                     parseModifiers(cursor_).selfAccess};
  node.origin = cursor_.origin();
  const auto kind = meaning(accessorWords, cursor_.peek().text);
  if (!kind) cursor_.expected("an accessor");
  cursor_.next();
  node.kind = *kind;
  if (cursor_.accept("(")) {
    node.valueName = cursor_.name("a parameter");
    cursor_.expect(")");
  }
  node.effects = parseEffects(cursor_);
  node.body = optionalBody();
  return node;
}

}  // namespace wrtcheck::syntax
