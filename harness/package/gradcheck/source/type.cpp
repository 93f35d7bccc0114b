#include "harness/package/gradcheck/source/type.h"

#include <fmt/ranges.h>

#include <utility>

#include "model/syntax/lexicon.h"

namespace wrtcheck::gradcheck {
namespace {

using syntax::Cursor;
using syntax::Token;

bool acceptSpecifier(Cursor& cursor) {
  for (const std::string_view word :
       {"borrowing", "consuming", "__owned", "__shared", "sending", "isolated", "_const"}) {
    if (cursor.at(word) && !cursor.peek(1).isAttached()) return cursor.accept(word);
  }
  return false;
}

// Leaves the cursor after the group that opens at it.
std::vector<Type> readElements(Cursor& cursor) {
  const std::size_t end = cursor.after(cursor.position());
  std::vector<Type> elements;
  cursor.next();
  while (cursor.position() + 1 < end) {
    std::string label;
    if (cursor.peek().isWord() && cursor.peek(1).isWord() && cursor.peek(2).is(":")) cursor.next();
    if (cursor.peek().isWord() && cursor.peek(1).is(":")) {
      label = cursor.next().name();
      cursor.next();
    }
    elements.push_back(readType(cursor));
    elements.back().label = label;
    if (!cursor.accept(",")) break;
  }
  cursor.moveTo(end);
  return elements;
}

void readArguments(Cursor& cursor, std::vector<Type>& arguments) {
  if (!cursor.atAttached("<")) return;
  do {
    cursor.next();
    if (!cursor.at(">")) arguments.push_back(readType(cursor));
  } while (cursor.at(","));
  cursor.accept(">");
}

Type readPrimary(Cursor& cursor) {
  const std::size_t end = cursor.after(cursor.position());
  if (cursor.at("(")) {
    std::vector<Type> elements = readElements(cursor);
    while (cursor.accept("async") || cursor.accept("throws") || cursor.accept("rethrows")) {
      if (cursor.atAttached("(")) cursor.moveTo(cursor.after(cursor.position()));
    }
    if (cursor.accept("->")) {
      elements.push_back(readType(cursor));
      return {Type::Kind::Function, "", std::move(elements)};
    }
    if (elements.size() == 1 && elements[0].label.empty()) return elements[0];
    return {Type::Kind::Tuple, "", std::move(elements)};
  }
  if (cursor.accept("[")) {
    std::vector<Type> parts{readType(cursor)};
    if (cursor.accept(":")) parts.push_back(readType(cursor));
    cursor.moveTo(end);
    const char* name = parts.size() == 1 ? "Array" : "Dictionary";
    return named(name, std::move(parts));
  }
  if (!cursor.peek().isWord() && cursor.peek().kind != Token::Kind::Number)
    return {Type::Kind::Unknown};
  Type type = named(std::string(cursor.next().name()));
  readArguments(cursor, type.parts);
  return type;
}

Type readPostfix(Cursor& cursor) {
  Cursor::Level level(cursor);
  Type type = readPrimary(cursor);
  for (;; level.wrap()) {
    if (cursor.atAttached("?") || cursor.atAttached("!")) {
      cursor.next();
      type = named("Optional", {type});
    } else if (cursor.at(".") && cursor.peek(1).isWord()) {
      cursor.next();
      std::string name(cursor.next().name());
      type = type.is("Swift") ? named(name) : memberOf(type, name);
      readArguments(cursor, type.parts);
    } else {
      return type;
    }
  }
}

std::string spellAll(const std::vector<Type>& types, std::size_t from, std::size_t to,
                     std::string_view separator = ", ") {
  std::vector<std::string> texts;
  for (std::size_t i = from; i < to; ++i) texts.push_back(spell(types[i]));
  return fmt::format("{}", fmt::join(texts, separator));
}

std::string spellArguments(const Type& type, std::size_t from) {
  if (type.parts.size() == from) return "";
  return "<" + spellAll(type.parts, from, type.parts.size()) + ">";
}

}  // namespace

Type named(std::string name, std::vector<Type> arguments) {
  return {Type::Kind::Named, std::move(name), std::move(arguments)};
}

Type memberOf(Type base, std::string name) {
  return {Type::Kind::Member, std::move(name), {std::move(base)}};
}

Type readType(Cursor& cursor) {
  const Cursor::Level level(cursor);
  bool isInout = false;
  bool isAutoclosure = false;
  std::string attributes;
  for (;;) {
    if (cursor.accept("inout")) {
      isInout = true;
    } else if (cursor.accept("@")) {
      const Token& name = cursor.next();
      if (cursor.atAttached("(") && !name.is("escaping"))
        cursor.moveTo(cursor.after(cursor.position()));
      isAutoclosure = isAutoclosure || name.is("autoclosure");
      if (name.is("differentiable")) attributes += "@differentiable(reverse) ";
    } else if (!acceptSpecifier(cursor)) {
      break;
    }
  }
  Type type;
  if ((cursor.at("some") || cursor.at("any")) && !cursor.peek(1).isAttached()) {
    type.kind = cursor.next().is("some") ? Type::Kind::Some : Type::Kind::Any;
    type.parts.push_back(readType(cursor));
  } else {
    cursor.accept("~");
    type = readPostfix(cursor);
    if (cursor.at("&")) type = {Type::Kind::Composition, "", {type}};
    while (cursor.accept("&")) {
      cursor.accept("~");
      type.parts.push_back(readPostfix(cursor));
    }
  }
  if (type.kind == Type::Kind::Function) type.name += attributes;
  type.isInout = type.isInout || isInout;
  type.isAutoclosure = isAutoclosure;
  return type;
}

void readRequirements(Cursor& cursor, std::vector<Requirement>& requirements) {
  if (!cursor.accept("where")) return;
  do {
    Type subject = readType(cursor);
    if (!cursor.at(":") && !cursor.at("==")) return;
    const auto kind =
        cursor.next().is(":") ? Requirement::Kind::Conformance : Requirement::Kind::SameType;
    requirements.push_back({kind, std::move(subject), readType(cursor)});
  } while (cursor.accept(","));
}

std::string spell(const Type& type) {
  const std::size_t count = type.parts.size();
  switch (type.kind) {
    case Type::Kind::Named:
      if (type.is("Array") && count == 1) return "[" + spell(type.parts[0]) + "]";
      if (type.is("Optional") && count == 1 && type.parts[0].kind <= Type::Kind::Tuple)
        return spell(type.parts[0]) + "?";
      return (type.is("Self") || type.is("Any") ? type.name : identifier(type.name)) +
             spellArguments(type, 0);
    case Type::Kind::Member:
      return spell(type.parts[0]) + "." + identifier(type.name) + spellArguments(type, 1);
    case Type::Kind::Tuple: {
      std::vector<std::string> elements;
      elements.reserve(count);
      for (const Type& part : type.parts)
        elements.push_back((part.label.empty() ? "" : identifier(part.label) + ": ") + spell(part));
      return fmt::format("({})", fmt::join(elements, ", "));
    }
    case Type::Kind::Function:
      return fmt::format("{}({}) -> {}", type.name, spellAll(type.parts, 0, count - 1),
                         spell(type.parts.back()));
    case Type::Kind::Some:
      return "some " + spell(type.parts[0]);
    case Type::Kind::Any:
      return "any " + spell(type.parts[0]);
    case Type::Kind::Composition:
      return spellAll(type.parts, 0, count, " & ");
    case Type::Kind::Unknown:
      break;
  }
  return "_";
}

std::string pathOf(const Type& type) {
  if (type.kind == Type::Kind::Member) return pathOf(type.parts[0]) + "." + type.name;
  return type.kind == Type::Kind::Named ? type.name : "";
}

std::string identifier(std::string_view name) {
  bool isPlain = !syntax::isKeyword(name) && !(name.find_first_of("0123456789") == 0);
  for (std::string_view rest = name; isPlain && !rest.empty();) {
    const auto character = syntax::decodeUtf8(rest);
    isPlain = character && syntax::isIdentifierCharacter(character->value);
    if (isPlain) rest.remove_prefix(character->length);
  }
  return isPlain ? std::string(name) : fmt::format("`{}`", name);
}

}  // namespace wrtcheck::gradcheck
