#include <algorithm>
#include <utility>

#include "harness/package/lift/reader.h"
#include "model/syntax/conditions.h"

namespace wrtcheck::lift::source {
namespace {

using syntax::Token;

bool isAmong(const Token& token, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, token.text) != words.end();
}

std::string qualified(const std::string& owner, const std::string& name) {
  return owner.empty() ? name : owner + "." + name;
}

TypeName wrapped(const char* name, TypeName part) {
  return {TypeName::Kind::Named, name, {std::move(part)}};
}

}  // namespace

Package readPackage(const std::vector<syntax::Source>& files,
                    const syntax::ParseOptions& conditions) {
  Package package;
  for (const syntax::Source& file : files) {
    try {
      const syntax::SourceText text(file);
      std::vector<Token> tokens = syntax::activeTokens(tokenize(text), text, conditions);
      matchBrackets(tokens, text);
      syntax::Cursor cursor(text, tokens);
      Reader(cursor, file.name, package).declarations("", tokens.size() - 1);
    } catch (const syntax::ParseError&) {
      continue;  // What is needed from it will be reported as unknown.
    }
  }
  return package;
}

void Reader::declarations(const std::string& owner, std::size_t end) {
  while (in_.position() < end) {
    const std::size_t start = in_.position();
    if (in_.accept(";")) continue;
    try {
      declaration(owner);
    } catch (const syntax::ParseError&) {
      in_.moveTo(in_.after(start));
      while (in_.position() < end && !in_.peek().startsLine() && !in_.at(";")) {
        in_.moveTo(in_.after(in_.position()));
      }
    }
  }
  in_.moveTo(end + 1);
}

void Reader::declaration(const std::string& owner) {
  allowsTrailing_ = true;
  const std::size_t first = in_.position();
  const Attributes found = attributes();
  if (isAmong(in_.peek(), {"struct", "class", "enum", "protocol", "extension"})) {
    typeDeclaration(owner, found);
  } else if (isAmong(in_.peek(), {"func", "init", "subscript"})) {
    add(routine(found), owner, first);
  } else if (in_.at("let") || in_.at("var")) {
    variables(owner, found);
  } else if (!owner.empty() && in_.accept("case")) {
    enumCases(package_.types[owner]);
  } else {
    in_.expect("typealias");
    const std::string name = qualified(owner, in_.name("a name"));
    in_.expect("=");
    package_.aliases[name] = type();
  }
}

void Reader::add(Routine routine, const std::string& owner, std::size_t first) {
  routine.owner = owner;
  routine.file = file_;
  routine.firstLine = in_.origin(first).line;
  routine.lastLine = in_.origin(in_.position() - 1).line;
  if (routine.setter) {
    Routine setter = *routine.setter;
    setter.owner = owner;
    setter.file = file_;
    routine.setter = std::make_shared<const Routine>(std::move(setter));
  }
  const std::string name = routine.name;
  package_.routines.emplace(name, std::move(routine));
}

void Reader::attribute(Attributes& found) {
  const std::string_view name = in_.next().text;
  found.noDerivative |= name == "noDerivative";
  const bool again = name == "differentiable" && std::exchange(found.differentiable, true);
  if (!in_.atAttached("(")) return;
  const std::size_t end = in_.after(in_.position());
  found.neverInline |= name == "inline" && in_.peek(1).is("never");
  const bool registers = name == "derivative";
  bool inWrt = false;
  in_.next();
  for (; (registers || name == "differentiable") && in_.position() < end && !in_.at("where");) {
    const Token& token = in_.next();
    if (token.is("wrt") || (token.is("of") && in_.at(":"))) {
      inWrt = token.is("wrt");
    } else if (inWrt) {
      const bool names = token.isWord() || token.kind == Token::Kind::Number;
      // Several attributes are taken together, and one that infers its parameters covers all.
      if (names && !(again && found.wrt.empty())) found.wrt.emplace_back(token.name());
    } else if (token.is("(")) {
      in_.moveTo(token.close + 1);
    } else if (registers && (token.is("set") || token.is("get")) && !found.derivativeOf.empty()) {
      found.ofSetter = token.is("set");
    } else if (registers && token.isWord()) {
      found.derivativeOf = token.name();
    } else if (registers && token.kind == Token::Kind::Operator && !token.is(".")) {
      if (!in_.extendsOperator(in_.position() - 1)) found.derivativeOf.clear();
      found.derivativeOf += token.text;
    }
  }
  if (again && !inWrt) found.wrt.clear();
  in_.moveTo(end);
}

Attributes Reader::attributes() {
  Attributes found;
  for (;;) {
    if (in_.accept("@")) {
      attribute(found);
      continue;
    }
    const Token& word = in_.peek();
    const bool ofClass =
        word.is("class") && isAmong(in_.peek(1), {"func", "var", "subscript", "final", "override"});
    if (!ofClass &&
        !isAmong(word,
                 {"public",      "private",   "fileprivate", "internal",    "package",  "open",
                  "static",      "final",     "mutating",    "nonmutating", "override", "required",
                  "convenience", "lazy",      "nonisolated", "indirect",    "prefix",   "postfix",
                  "dynamic",     "borrowing", "consuming"})) {
      return found;
    }
    found.isStatic |= ofClass || word.is("static");
    found.isMutating |= word.is("mutating");
    found.isFinal |= word.is("final");
    found.isOverride |= word.is("override");
    in_.next();
    if (in_.atAttached("(")) in_.moveTo(in_.after(in_.position()));
  }
}

void Reader::typeDeclaration(const std::string& owner, const Attributes& attributes) {
  using Kind = TypeDeclaration::Kind;
  const Token& keyword = in_.next();
  const bool extends = keyword.is("extension");
  const std::string name = extends ? type().name : qualified(owner, in_.name("a name"));
  TypeDeclaration& declared = package_.types[name];
  declared.name = name;
  std::vector<GenericName> generics = genericNames();
  if (in_.accept(":")) {
    do {
      for (std::string& bound : bounds()) declared.inherited.push_back(std::move(bound));
    } while (in_.accept(","));
  }
  while (!in_.at("{") && in_.peek().kind != Token::Kind::End) in_.next();
  if (!extends) {
    declared.kind = keyword.is("struct")  ? Kind::Struct
                    : keyword.is("class") ? Kind::Class
                    : keyword.is("enum")  ? Kind::Enum
                                          : Kind::Protocol;
    declared.isFinal = attributes.isFinal;
    declared.generics = std::move(generics);
    declared.fields.clear();
    declared.cases.clear();
  }
  const std::size_t close = in_.peek().close;
  in_.expect("{");
  declarations(name, close);
}

void Reader::enumCases(TypeDeclaration& declared) {
  do {
    TypeDeclaration::Case each{in_.name("a case")};
    if (in_.at("(")) each.payload = type();
    if (in_.accept("=")) expression();
    declared.cases.push_back(std::move(each));
  } while (in_.accept(","));
}

void Reader::variables(const std::string& owner, const Attributes& attributes) {
  const std::size_t first = in_.position();
  const bool isLet = in_.next().is("let");
  std::vector<Stored> found;
  do {
    Stored stored{in_.name("a name"), owner, attributes, isLet};
    if (in_.accept(":")) stored.type = type();
    // In `var x, y: Double` the type is that of both.
    for (Stored& earlier : found) {
      if (!earlier.type && !earlier.initial) earlier.type = stored.type;
    }
    if (in_.accept("=")) stored.initial = expression();
    if (in_.at("{") && isAmong(in_.peek(1), {"didSet", "willSet"})) {
      stored.observed = true;
      in_.moveTo(in_.after(in_.position()));
    } else if (in_.at("{")) {
      Routine getter{.kind = Routine::Kind::Property,
                     .name = stored.name,
                     .attributes = attributes,
                     .result = stored.type};
      accessors(getter);
      return add(std::move(getter), owner, first);
    }
    found.push_back(std::move(stored));
  } while (in_.accept(","));
  for (Stored& stored : found) {
    if (owner.empty() || attributes.isStatic) {
      package_.constants.emplace(qualified(owner, stored.name), stored);
    } else {
      package_.types[owner].fields.push_back(std::move(stored));
    }
  }
}

Routine Reader::routine(const Attributes& attributes) {
  Routine found{.name = std::string(in_.next().text), .attributes = attributes};
  if (found.name == "func") {
    found.name = in_.peek().isWord() ? std::string(in_.next().name()) : in_.operatorName();
  } else {
    found.kind = found.name == "init" ? Routine::Kind::Initializer : Routine::Kind::Subscript;
  }
  found.generics = genericNames();
  found.inputs = inputs(found.kind);
  found.throws = effects();
  if (in_.accept("->")) found.result = type();
  whereClause(found.generics);
  if (!in_.at("{")) {
    found.body.isAbsent = true;
  } else if (found.kind == Routine::Kind::Subscript) {
    accessors(found);
  } else {
    found.body = body();
  }
  return found;
}

bool Reader::effects() {
  if (in_.accept("rethrows") || !in_.accept("throws")) return false;
  if (in_.atAttached("(")) in_.moveTo(in_.after(in_.position()));
  return true;
}

std::vector<Input> Reader::inputs(Routine::Kind kind) {
  std::vector<Input> found;
  in_.expect("(");
  in_.listUntil(")", [&] {
    Input input;
    while (in_.accept("@")) in_.next();
    input.name = in_.next().name();
    if (kind != Routine::Kind::Subscript || in_.peek().isWord()) input.label = input.name;
    if (in_.peek().isWord()) input.name = in_.next().name();
    if (in_.accept(":")) input.type = type();
    input.variadic = in_.accept("...");
    if (in_.accept("=")) input.fallback = expression();
    found.push_back(std::move(input));
  });
  return found;
}

std::vector<std::string> Reader::bounds() {
  std::vector<std::string> found;
  do {
    while (in_.accept("@")) in_.next();
    found.push_back(simpleType().name);
  } while (in_.accept("&"));
  return found;
}

std::vector<GenericName> Reader::genericNames() {
  std::vector<GenericName> found;
  if (!in_.accept("<")) return found;
  in_.listUntil(">", [&] {
    found.push_back({in_.name("a generic parameter")});
    if (in_.accept(":")) found.back().bounds = bounds();
  });
  return found;
}

void Reader::whereClause(std::vector<GenericName>& generics) {
  if (!in_.accept("where")) return;
  do {
    const TypeName left = type();
    const bool equates = in_.next().is("==");
    const TypeName right = equates ? type() : TypeName{};
    const std::vector<std::string> required = equates ? std::vector<std::string>{} : bounds();
    for (GenericName& generic : generics) {
      const std::string tangent = generic.name + ".TangentVector";
      if (left.name == generic.name && !equates) {
        generic.bounds.insert(generic.bounds.end(), required.begin(), required.end());
      } else if (equates && (left.name == tangent || right.name == tangent)) {
        generic.tangent = left.name == tangent ? right : left;
      } else if (equates && left.name == generic.name) {
        generic.sameAs = right;
      }
    }
  } while (in_.accept(","));
}

void Reader::accessors(Routine& getter) {
  const std::size_t open = in_.position();
  in_.next();
  attributes();
  const bool spelled = isAmong(in_.peek(), {"get", "set"});
  in_.moveTo(open);
  if (!spelled) {
    getter.body = body();
    return;
  }
  const Routine head = getter;
  in_.next();
  while (!in_.accept("}")) {
    const Attributes own = attributes();
    if (!isAmong(in_.peek(), {"get", "set"})) in_.expected("'get' or 'set'");
    const bool sets = in_.next().is("set");
    Routine setter = head;
    Routine& accessor = sets ? setter : getter;
    if (sets) {
      std::string name = "newValue";
      if (in_.accept("(")) in_.listUntil(")", [&] { name = in_.name("a name"); });
      setter.inputs.push_back({.name = name, .type = std::exchange(setter.result, std::nullopt)});
      setter.attributes.isMutating = true;
    }
    if (own.differentiable) {
      accessor.attributes.differentiable = true;
      accessor.attributes.wrt = own.wrt;
    }
    accessor.throws = effects();
    accessor.body = in_.at("{") ? body() : Body{.isAbsent = true};
    if (sets) getter.setter = std::make_shared<const Routine>(std::move(setter));
    in_.accept(";");
  }
}

Body Reader::body() {
  const std::size_t end = in_.after(in_.position());
  std::vector<std::string> outer = std::exchange(copied_, {});
  Body found;
  try {
    found.lines = block();
  } catch (const syntax::ParseError& error) {
    found.error = error.what();
    in_.moveTo(end);
  }
  found.copied = std::exchange(copied_, std::move(outer));
  return found;
}

std::vector<TypeName> Reader::typeArguments() {
  std::vector<TypeName> found;
  in_.expect("<");
  in_.listUntil(">", [&] { found.push_back(type()); });
  return found;
}

TypeName Reader::simpleType() {
  syntax::Cursor::Level level(in_);
  TypeName found;
  if (in_.accept("[")) {
    found = wrapped("Array", type());
    if (in_.accept(":")) found = wrapped("Dictionary", type());
    in_.expect("]");
  } else if (in_.accept("(")) {
    in_.listUntil(")", [&] {
      if (in_.peek().isWord() && in_.peek(1).isWord() && in_.peek(2).is(":")) in_.next();
      const bool labelled = in_.peek(1).is(":");
      const std::string label(labelled ? in_.next().name() : "");
      if (labelled) in_.next();
      found.parts.emplace_back(type()).label = label;
    });
    effects();
    if (in_.accept("->")) {
      found.kind = TypeName::Kind::Function;
      found.parts.push_back(type());
    } else if (found.parts.size() == 1) {
      found = TypeName(found.parts[0]);
    }
  } else {
    found.kind = TypeName::Kind::Named;
    do {
      if (!in_.peek().isWord()) in_.expected("a type");
      found.name = qualified(found.name, std::string(in_.next().name()));
      if (in_.atAttached("<")) found.parts = typeArguments();
    } while (in_.atAttached(".") && in_.accept("."));
  }
  while (in_.atAttached("?") || in_.atAttached("!")) {
    in_.next();
    level.wrap();
    found = wrapped("Optional", std::move(found));
  }
  return found;
}

TypeName Reader::type() {
  using program::Passing;
  Attributes found;
  Passing passing = Passing::Value;
  for (;;) {
    if (in_.accept("@")) {
      attribute(found);
    } else if (isAmong(in_.peek(), {"inout", "borrowing", "consuming", "__owned"})) {
      const Token& word = in_.next();
      passing = word.is("inout")       ? Passing::Inout
                : word.is("borrowing") ? Passing::Borrowing
                : word.is("consuming") ? Passing::Consuming
                                       : Passing::Owned;
    } else if (!in_.accept("__shared") && !in_.accept("any") && !in_.accept("some")) {
      break;
    }
  }
  TypeName result = simpleType();
  result.passing = passing;
  result.differentiable |= found.differentiable;
  result.noDerivative = found.noDerivative;
  return result;
}

}  // namespace wrtcheck::lift::source
