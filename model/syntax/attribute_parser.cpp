#include "model/syntax/attribute_parser.h"

#include <charconv>
#include <utility>

#include "model/syntax/extent.h"
#include "model/syntax/lexicon.h"
#include "model/syntax/type_parser.h"

namespace wrtcheck::syntax {
namespace {

std::optional<std::uint32_t> indexValue(std::string_view digits) {
  int base = 10;
  for (const auto& radix : {std::pair{"0x", 16}, std::pair{"0o", 8}, std::pair{"0b", 2}}) {
    if (digits.starts_with(radix.first)) base = radix.second;
  }
  if (base != 10) digits.remove_prefix(2);
  std::uint32_t value = 0;
  const char* end = digits.data() + digits.size();
  const auto parsed = std::from_chars(digits.data(), end, value, base);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

std::optional<ast::WrtEntry> parseWrtEntry(Cursor& cursor) {
  if (cursor.accept("self")) return ast::WrtSelf{};
  const Token& token = cursor.peek();
  if (token.isName() && !token.name().empty()) return ast::WrtName{cursor.name("a parameter")};
  const auto index = token.kind == Token::Kind::Number ? indexValue(token.text) : std::nullopt;
  if (!index) return std::nullopt;
  cursor.next();
  return ast::WrtIndex{*index};
}

// From `wrt` on. Empty if an entry is missing or is no parameter.
std::vector<ast::WrtEntry> parseWrtClause(Cursor& cursor) {
  cursor.expect("wrt");
  cursor.expect(":");
  const bool list = cursor.accept("(");
  std::vector<ast::WrtEntry> entries;
  do {
    auto entry = parseWrtEntry(cursor);
    if (!entry) return {};
    entries.push_back(std::move(*entry));
  } while (list && cursor.accept(",") && !cursor.at(")"));
  if (list) cursor.expect(")");
  return entries;
}

std::optional<ast::AttributeFault> faultAfterComma(const Cursor& cursor) {
  return cursor.at("where") || cursor.at(")") ? ast::AttributeFault::CommaBeforeWhere
                                              : ast::AttributeFault::UnexpectedLabel;
}

// Stops at the first fault.
std::optional<ast::AttributeFault> parseDifferentiableArguments(
    Cursor& cursor, ast::DifferentiableAttribute& attribute) {
  bool wrtMayFollow = true;
  if (cursor.peek().isName() && !cursor.at("wrt")) {
    attribute.kind = meaning(differentiabilityWords, cursor.next().text)
                         .value_or(ast::Differentiability::Unknown);
    wrtMayFollow = cursor.accept(",");
    if (wrtMayFollow && !cursor.at("wrt")) return faultAfterComma(cursor);
  }
  if (wrtMayFollow && cursor.at("wrt")) {
    attribute.wrt = parseWrtClause(cursor);
    if (attribute.wrt.empty()) return ast::AttributeFault::NotAParameter;
    if (cursor.accept(",")) return faultAfterComma(cursor);
  }
  if (cursor.at("where") && cursor.peek(1).is(")")) return ast::AttributeFault::EmptyWhere;
  attribute.where = parseWhereClause(cursor);
  cursor.expect(")");
  return std::nullopt;
}

ast::DifferentiableAttribute parseDifferentiable(Cursor& cursor, ast::Origin origin) {
  ast::DifferentiableAttribute attribute{.kind = ast::Differentiability::Unspecified,
                                         .origin = origin};
  if (!cursor.at("(")) return attribute;
  const std::size_t end = cursor.after(cursor.position());
  cursor.next();
  attribute.fault = parseDifferentiableArguments(cursor, attribute);
  if (attribute.fault) attribute.wrt.clear();
  cursor.moveTo(end);
  return attribute;
}

// Whether `.get` or the like stands at `index`, and ends the name of an original.
bool isAccessorSuffix(const Cursor& cursor, std::size_t index) {
  const auto kind = meaning(accessorWords, cursor[index + 1].text);
  return cursor[index].is(".") && kind && kind != ast::AccessorKind::Init &&
         (cursor[index + 2].is(",") || cursor[index + 2].is(")"));
}

std::optional<ast::Type> parseOriginalBase(Cursor& cursor) {
  Cursor::Level level(cursor);
  std::optional<ast::Type> base;
  while (true) {
    const bool dotted = cursor.peek(1).is(".") && !isAccessorSuffix(cursor, cursor.position() + 1);
    if (!base && dotted && cursor.accept("Self")) {
      base = ast::SelfType{};
    } else if (cursor.peek().isName() && (dotted || cursor.peek(1).is("<"))) {
      base = parseTypeName(cursor, base);
    } else {
      return base;
    }
    cursor.expect(".");
    level.wrap();
  }
}

ast::OriginalName parseOriginalName(Cursor& cursor) {
  ast::OriginalName original{.name = "", .base = parseOriginalBase(cursor)};
  if (cursor.peek().kind == Token::Kind::Operator) {
    original.name = cursor.operatorName();
  } else if (cursor.peek().isWord() && !cursor.peek().name().empty()) {
    original.name = cursor.next().name();
  } else {
    cursor.expected("the name of the original function");
  }
  if (cursor.accept("(")) {
    std::vector<std::string> labels;
    while (!cursor.accept(")")) {
      if (!cursor.peek().isWord()) cursor.expected("an argument label");
      labels.emplace_back(cursor.next().name());
      cursor.expect(":");
    }
    original.labels = std::move(labels);
  }
  if (isAccessorSuffix(cursor, cursor.position())) {
    cursor.next();
    original.accessor = meaning(accessorWords, cursor.next().text);
  }
  return original;
}

ast::RegistrationAttribute parseRegistration(Cursor& cursor, ast::RegistrationAttribute::Kind kind,
                                             ast::Origin origin) {
  for (const std::string_view opening : {"(", "of", ":"}) cursor.expect(opening);
  ast::RegistrationAttribute attribute{kind, parseOriginalName(cursor), {}, origin};
  if (cursor.accept(",")) {
    attribute.wrt = parseWrtClause(cursor);
    if (attribute.wrt.empty()) cursor.expected("a parameter name, an index or 'self'");
  }
  cursor.expect(")");
  return attribute;
}

ast::Attribute parseAttribute(Cursor& cursor) {
  using Kind = ast::RegistrationAttribute::Kind;
  const ast::Origin origin = cursor.origin();
  const TokenRange range{cursor.position(), attributeEnd(cursor, cursor.position())};
  cursor.expect("@");
  if (cursor.accept("differentiable")) return parseDifferentiable(cursor, origin);
  if (cursor.accept("derivative")) return parseRegistration(cursor, Kind::Derivative, origin);
  if (cursor.accept("transpose")) return parseRegistration(cursor, Kind::Transpose, origin);
  if (!cursor.peek().isWord()) cursor.expected("an attribute");
  const auto plain = meaning(plainAttributeWords, cursor.peek().text);
  cursor.moveTo(range.end);
  if (plain && range.size() == 2) return *plain;
  return ast::OtherAttribute{cursor.text(range)};
}

void applyModifier(const Cursor& cursor, TokenRange range, ast::Modifiers& modifiers) {
  const std::string_view word = cursor[range.begin].text;
  if (const auto access = meaning(accessWords, word)) {
    (range.size() > 1 ? modifiers.setterAccess : modifiers.access) = *access;
  } else if (const auto membership = meaning(membershipWords, word)) {
    modifiers.membership = *membership;
  } else if (const auto selfAccess = meaning(selfAccessWords, word)) {
    modifiers.selfAccess = *selfAccess;
  } else if (const auto flag = meaning(flagModifierWords, word)) {
    modifiers.** flag = true;
  } else {
    modifiers.others.push_back(cursor.text(range));
  }
}

}  // namespace

std::vector<ast::Attribute> parseAttributes(Cursor& cursor) {
  std::vector<ast::Attribute> attributes;
  while (cursor.at("@")) attributes.push_back(parseAttribute(cursor));
  return attributes;
}

ast::Modifiers parseModifiers(Cursor& cursor) {
  ast::Modifiers modifiers;
  while (const auto end = modifierEnd(cursor, cursor.position())) {
    applyModifier(cursor, {cursor.position(), *end}, modifiers);
    cursor.moveTo(*end);
  }
  return modifiers;
}

}  // namespace wrtcheck::syntax
