#include "model/syntax/type_parser.h"

#include <utility>

#include "model/syntax/lexicon.h"

namespace wrtcheck::syntax {
namespace {

using MisplacedKind = ast::MisplacedAttribute::Kind;

// The specifiers and attributes before a type, sorted by what they belong to.
struct TypePrefix {
  ast::ParameterType parameter;
  ast::FunctionType function;
  ast::Origin noDerivativeOrigin;
};

bool startsFunctionTail(const Token& token) {
  return token.is("->") || token.is("throws") || token.is("rethrows") || token.is("async");
}

// Whether the `(` at `index` opens the parameters of a function type.
bool opensParameters(const Cursor& cursor, std::size_t index) {
  if (!cursor[index].is("(")) return false;
  const std::size_t next = cursor.after(index);
  const bool asyncLet = cursor[next].is("async") && cursor[next + 1].is("let");
  return startsFunctionTail(cursor[next]) && !asyncLet;
}

// Whether the current word modifies a type that follows it, rather than naming one.
bool precedesType(const Cursor& cursor) {
  const Token& next = cursor.peek(1);
  if (next.is("(") || next.is("[") || next.is("@") || next.is("~")) return !next.startsLine();
  return next.isName() || next.is("Self") || next.is("Any") || next.is("inout");
}

bool acceptTypeWord(Cursor& cursor, std::string_view word) {
  return cursor.at(word) && precedesType(cursor) && cursor.accept(word);
}

// The first word between the parentheses of a type attribute; empty if it has none.
std::string_view attributeArgument(Cursor& cursor, bool allowSpace) {
  const bool opens = allowSpace ? cursor.at("(") : cursor.atAttached("(");
  if (!opens || opensParameters(cursor, cursor.position())) return {};
  const std::string_view word = cursor.peek(1).isWord() ? cursor.peek(1).text : "";
  cursor.moveTo(cursor.after(cursor.position()));
  return word;
}

void parseDifferentiableKind(Cursor& cursor, ast::FunctionType& function) {
  const bool oneWord = cursor.peek(1).isWord() && cursor.peek(2).is(")");
  const std::string_view word = oneWord ? attributeArgument(cursor, true) : "";
  const auto kind =
      word.empty()
          ? ast::Differentiability::Unspecified
          : meaning(differentiabilityWords, word).value_or(ast::Differentiability::Unknown);
  (function.differentiability ? function.repeatedDifferentiability : function.differentiability) =
      kind;
}

// Attributes that the tree has no place for, such as `@retroactive`, are dropped.
void parseTypeAttribute(Cursor& cursor, TypePrefix& prefix) {
  const ast::Origin origin = cursor.origin();
  cursor.expect("@");
  std::string name = cursor.name("an attribute");
  while (cursor.accept(".")) name = cursor.name("an attribute");
  ast::FunctionType& function = prefix.function;
  if (name == "differentiable") {
    if (!function.differentiability) function.origin = origin;
    parseDifferentiableKind(cursor, function);
  } else if (name == "noDerivative") {
    prefix.parameter.noDerivative = true;
    prefix.noDerivativeOrigin = origin;
  } else if (name == "convention") {
    function.convention =
        meaning(conventionWords, attributeArgument(cursor, true)).value_or(ast::Convention::Thin);
  } else if (name == "isolated") {
    attributeArgument(cursor, true);
    function.isolation = ast::Isolation::Erased;
  } else if (name == "MainActor") {
    function.isolation = ast::Isolation::MainActor;
  } else if (name == "escaping") {
    function.escaping = true;
  } else if (name == "Sendable") {
    function.sendable = true;
  } else if (name == "autoclosure") {
    prefix.parameter.autoclosure = true;
  } else {
    attributeArgument(cursor, false);
  }
}

bool acceptSpecifier(Cursor& cursor, ast::ParameterType& parameter) {
  if (const auto ownership = meaning(ownershipWords, cursor.peek().text)) {
    if (!cursor.at("inout") && !precedesType(cursor)) return false;
    if (parameter.ownership != ast::Ownership::Default)
      cursor.fail("a parameter has at most one of 'inout', 'borrowing' and 'consuming'");
    cursor.next();
    parameter.ownership = *ownership;
    parameter.ownershipLast = parameter.noDerivative;
    return true;
  }
  if (acceptTypeWord(cursor, "sending")) return parameter.sending = true;
  if (acceptTypeWord(cursor, "isolated")) return parameter.isolated = true;
  if (acceptTypeWord(cursor, "_const")) return parameter.compileTimeConstant = true;
  return false;
}

enum class TypeRole : std::uint8_t { Parameter, Other };

TypePrefix parsePrefix(Cursor& cursor, TypeRole role) {
  TypePrefix prefix;
  prefix.function.origin = cursor.origin();
  while (true) {
    if (cursor.at("@")) {
      parseTypeAttribute(cursor, prefix);
    } else if (cursor.at("nonisolated") && cursor.peek(2).is("nonsending")) {
      cursor.moveTo(cursor.after(cursor.position() + 1));
      prefix.function.isolation = ast::Isolation::Nonsending;
    } else if (role != TypeRole::Parameter || !acceptSpecifier(cursor, prefix.parameter)) {
      return prefix;
    }
  }
}

ast::Type parseTupleType(Cursor& cursor) {
  ast::TupleType tuple;
  cursor.listUntil(")", [&] {
    std::string label = parseElementLabel(cursor);
    tuple.elements.push_back({parseType(cursor), std::move(label)});
  });
  if (tuple.elements.size() == 1) return tuple.elements.front().type;
  return tuple;
}

ast::Type parseCollectionType(Cursor& cursor) {
  const std::size_t open = cursor.position() - 1;
  if (cursor.peek(1).is("of")) {  // An inline array, `[3 of Float]`.
    cursor.moveTo(cursor.after(open));
    return ast::UnknownType{cursor.text({open, cursor.position()})};
  }
  ast::LibraryType type{ast::Library::Array, {parseType(cursor)}, ast::Sugar::Shorthand};
  if (cursor.accept(":")) {
    type.name = ast::Library::Dictionary;
    type.arguments.push_back(parseType(cursor));
  }
  cursor.expect("]");
  return type;
}

ast::Type parsePrimaryType(Cursor& cursor) {
  if (cursor.accept("(")) return parseTupleType(cursor);
  if (cursor.accept("[")) return parseCollectionType(cursor);
  if (cursor.accept("Self")) return ast::SelfType{};
  if (cursor.accept("Any")) return ast::Library::Any;
  if (cursor.accept("class")) return ast::Library::AnyObject;  // protocol P: class
  // A placeholder, or the integer argument of a generic type.
  if (cursor.at("_") || cursor.peek().kind == Token::Kind::Number)
    return ast::UnknownType{std::string(cursor.next().text)};
  if (cursor.accept("~")) {
    if (cursor.peek(1).is(".")) cursor.moveTo(cursor.position() + 2);  // ~Swift.Copyable
    if (cursor.peek().kind != Token::Kind::Word) cursor.expected("a protocol");
    return ast::UnknownType{"~" + std::string(cursor.next().text)};
  }
  if (cursor.at("inout")) cursor.fail("'inout' may only be used on parameters");
  return parseTypeName(cursor, std::nullopt);
}

ast::Type parsePostfixType(Cursor& cursor) {
  Cursor::Level level(cursor);
  acceptTypeWord(cursor, "each");
  ast::Type type = parsePrimaryType(cursor);
  while (true) {
    if (cursor.atAttached("?") || cursor.atAttached("!")) {
      const bool plain = cursor.next().is("?");
      type = ast::LibraryType{ast::Library::Optional,
                              {type},
                              plain ? ast::Sugar::Shorthand : ast::Sugar::ImplicitlyUnwrapped};
    } else if (!cursor.at(".") || !cursor.peek(1).isName()) {
      return type;
    } else if (cursor.next(); cursor.accept("Type")) {
      type = ast::Metatype{type};
    } else if (cursor.accept("Protocol")) {
      type = ast::Metatype{ast::ExistentialType{{type}}};
    } else {
      type = parseTypeName(cursor, type);
    }
    level.wrap();
  }
}

std::vector<ast::Type> parseComposition(Cursor& cursor) {
  std::vector<ast::Type> parts;
  do {
    ast::Type part = parsePostfixType(cursor);
    if (const auto* inner = part.as<ast::ExistentialType>()) {
      parts.insert(parts.end(), inner->constraints.begin(), inner->constraints.end());
    } else {
      parts.push_back(std::move(part));
    }
  } while (cursor.accept("&"));
  return parts;
}

ast::Type parseNonFunctionType(Cursor& cursor) {
  if (cursor.accept("repeat")) return ast::PackType{parseType(cursor)};
  if (acceptTypeWord(cursor, "some")) return ast::OpaqueType{parseComposition(cursor)};
  if (acceptTypeWord(cursor, "any")) return ast::ExistentialType{parseComposition(cursor)};
  ast::Type first = parsePostfixType(cursor);
  if (!cursor.accept("&")) return first;
  std::vector<ast::Type> parts = parseComposition(cursor);
  const auto* inner = first.as<ast::ExistentialType>();
  const std::vector<ast::Type> head = inner != nullptr ? inner->constraints : std::vector{first};
  parts.insert(parts.begin(), head.begin(), head.end());
  return ast::ExistentialType{std::move(parts)};
}

// The type that a prefix stands before, with the attributes that belong to a function type.
ast::Type parseAfterPrefix(Cursor& cursor, ast::FunctionType function) {
  if (!opensParameters(cursor, cursor.position())) {
    std::optional<Cursor::Level> level;
    if (cursor.at("repeat") || function.differentiability) level.emplace(cursor);
    ast::Type type = parseNonFunctionType(cursor);
    if (!function.differentiability) return type;
    return ast::MisplacedAttribute{MisplacedKind::Differentiable, type, function.origin};
  }
  const Cursor::Level level(cursor);
  cursor.expect("(");
  cursor.listUntil(")", [&] {
    parseElementLabel(cursor);
    function.parameters.push_back(parseParameterType(cursor));
  });
  function.effects = parseEffects(cursor);
  cursor.expect("->");
  function.result = parseResult(cursor, function.sendingResult);
  return function;
}

const ast::MisplacedAttribute* strayNoDerivative(const ast::Type& type) {
  const auto* misplaced = type.as<ast::MisplacedAttribute>();
  return misplaced != nullptr && misplaced->kind == MisplacedKind::NoDerivative ? misplaced
                                                                                : nullptr;
}

// `@escaping` may also stand before parentheses or a typealias.
void markEscaping(ast::ParameterType& parameter) {
  if (const auto* written = parameter.type.as<ast::FunctionType>()) {
    ast::FunctionType function = *written;
    function.escaping = true;
    parameter.type = std::move(function);
  } else {
    parameter.escapingAlias = true;
  }
}

}  // namespace

ast::Type parseType(Cursor& cursor) {
  TypePrefix prefix = parsePrefix(cursor, TypeRole::Other);
  ast::Type type = parseAfterPrefix(cursor, std::move(prefix.function));
  if (!prefix.parameter.noDerivative || strayNoDerivative(type) != nullptr) return type;
  return ast::MisplacedAttribute{MisplacedKind::NoDerivative, type, prefix.noDerivativeOrigin};
}

std::optional<ast::Type> parseTypeIn(const Cursor& tokens, TokenRange range) {
  Cursor cursor = tokens;
  cursor.moveTo(range.begin);
  cursor.stopAt(range.end);
  try {
    ast::Type type = parseType(cursor);
    if (cursor.position() == range.end) return type;
  } catch (const ParseError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

ast::Type parseTypeName(Cursor& cursor, std::optional<ast::Type> parent) {
  ast::DeclaredType type{cursor.name("a type"), {}, std::move(parent)};
  if (cursor.atAttached("<")) {
    cursor.next();
    cursor.listUntil(">", [&] { type.arguments.push_back(parseType(cursor)); });
  }
  return type;
}

ast::ParameterType parseParameterType(Cursor& cursor) {
  TypePrefix prefix = parsePrefix(cursor, TypeRole::Parameter);
  ast::ParameterType parameter = std::move(prefix.parameter);
  const bool escaping = prefix.function.escaping;
  parameter.type = parseAfterPrefix(cursor, std::move(prefix.function));
  // Swift looks through parentheses for this attribute, though not for `@differentiable`.
  if (const auto* inner = strayNoDerivative(parameter.type)) {
    parameter.noDerivative = true;
    parameter.type = ast::Type(inner->base);
  }
  if (escaping) markEscaping(parameter);
  parameter.variadic = cursor.accept("...");
  return parameter;
}

std::string parseElementLabel(Cursor& cursor) {
  if (!cursor.peek().isWord()) return {};
  const std::size_t words = cursor.peek(1).isWord() ? 2 : 1;
  if (!cursor.peek(words).is(":")) return {};
  std::string label(cursor.peek().name());
  cursor.moveTo(cursor.position() + words + 1);
  return label;
}

ast::Effects parseEffects(Cursor& cursor) {
  ast::Effects effects;
  effects.async = !cursor.peek(1).is("let") && cursor.accept("async");
  if (cursor.accept("rethrows")) {
    effects.throwing = ast::Throwing::Rethrows;
  } else if (cursor.accept("throws")) {
    effects.throwing = ast::Throwing::Throws;
    if (!cursor.peek().startsLine() && cursor.accept("(")) {
      effects.thrown = parseType(cursor);
      cursor.expect(")");
    }
  }
  return effects;
}

ast::Type parseResult(Cursor& cursor, bool& sending) {
  sending = acceptTypeWord(cursor, "sending");
  return parseType(cursor);
}

std::vector<ast::Type> parseConstraints(Cursor& cursor) {
  const ast::Type type = parseType(cursor);
  const auto* composition = type.as<ast::ExistentialType>();
  return composition != nullptr ? composition->constraints : std::vector{type};
}

std::vector<ast::Type> parseInheritance(Cursor& cursor) {
  std::vector<ast::Type> inherited;
  if (!cursor.accept(":")) return inherited;
  do {
    acceptTypeWord(cursor, "nonisolated");
    for (ast::Type& part : parseConstraints(cursor)) inherited.push_back(std::move(part));
  } while (cursor.accept(","));
  return inherited;
}

std::vector<ast::GenericParameter> parseGenericParameters(Cursor& cursor) {
  std::vector<ast::GenericParameter> parameters;
  if (!cursor.accept("<")) return parameters;
  cursor.listUntil(">", [&] {
    ast::GenericParameter parameter;
    while (cursor.accept("@")) cursor.name("an attribute");
    cursor.accept("let");
    parameter.pack = acceptTypeWord(cursor, "each");
    parameter.name = cursor.name("a generic parameter");
    if (cursor.accept(":")) parameter.constraints = parseConstraints(cursor);
    parameters.push_back(std::move(parameter));
  });
  return parameters;
}

std::vector<ast::Requirement> parseWhereClause(Cursor& cursor) {
  using Kind = ast::Requirement::Kind;
  std::vector<ast::Requirement> requirements;
  if (!cursor.accept("where")) return requirements;
  do {
    const ast::Type subject = parseType(cursor);
    if (cursor.accept("==")) {
      requirements.push_back({Kind::SameType, subject, parseType(cursor)});
      continue;
    }
    if (!cursor.accept(":")) cursor.expected("':' or '=='");
    for (ast::Type& part : parseConstraints(cursor))
      requirements.push_back({Kind::Conformance, subject, std::move(part)});
  } while (cursor.accept(","));
  return requirements;
}

}  // namespace wrtcheck::syntax
