#include <algorithm>
#include <charconv>
#include <utility>

#include "harness/package/gradcheck/source/outline.h"
#include "model/syntax/extent.h"

namespace wrtcheck::gradcheck {
namespace {

using syntax::CodeKind;
using syntax::Token;

// The attributes and modifiers of a declaration, as indices of their first tokens.
struct Prefix {
  std::size_t start = 0;
  std::vector<std::size_t> attributes{};
  std::vector<std::size_t> modifiers{};
};

struct Context {
  std::optional<std::size_t> scope{};
  bool isLocal = false;
};

// Gives `some P` and `any P` a generic parameter, for which a type is chosen like any other.
void nameAnonymousTypes(Type& type, Parameter& parameter, Function& function) {
  if (type.kind == Type::Kind::Some || type.kind == Type::Kind::Any) {
    parameter.isExistential = parameter.isExistential || type.kind == Type::Kind::Any;
    const Type variable = named("Anonymous" + std::to_string(function.generics.size()));
    function.generics.push_back(variable.name);
    function.requirements.push_back({Requirement::Kind::Conformance, variable, type.parts[0]});
    type = {Type::Kind::Named, variable.name, {}, type.label, type.isInout};
  } else if (type.kind != Type::Kind::Function) {
    for (Type& part : type.parts) nameAnonymousTypes(part, parameter, function);
  }
}

class Scanner {
 public:
  explicit Scanner(Outline& outline)
      : outline_(outline),
        file_(outline.files.back()),
        fileIndex_(outline.files.size() - 1),
        at_(file_.cursor()) {}

  void declarations(TokenRange range, const Context& context) {
    for (std::size_t next = range.begin; next < range.end;) {
      at_.moveTo(next);
      if (!at_.accept(";")) declaration(context);
      next = std::max(at_.position(), at_.after(next));
    }
  }

 private:
  Prefix prefix() {
    Prefix found{at_.position()};
    for (;;) {
      const std::size_t here = at_.position();
      if (at_.at("@")) {
        found.attributes.push_back(here);
        at_.moveTo(syntax::attributeEnd(at_, here));
      } else if (const auto end = syntax::modifierEnd(at_, here)) {
        found.modifiers.push_back(here);
        at_.moveTo(*end);
      } else {
        return found;
      }
    }
  }

  [[nodiscard]] bool hasAttribute(const Prefix& prefix, std::string_view name) const {
    return std::any_of(prefix.attributes.begin(), prefix.attributes.end(),
                       [&](std::size_t index) { return at_[index + 1].is(name); });
  }
  [[nodiscard]] std::vector<std::size_t> modifiers(const Prefix& prefix,
                                                   std::string_view word) const {
    std::vector<std::size_t> found;
    std::copy_if(prefix.modifiers.begin(), prefix.modifiers.end(), std::back_inserter(found),
                 [&](std::size_t index) { return at_[index].is(word); });
    return found;
  }
  [[nodiscard]] bool has(const Prefix& prefix, std::string_view word) const {
    return !modifiers(prefix, word).empty();
  }
  [[nodiscard]] std::string qualified(const Context& context, std::string_view name) const {
    return (context.scope ? outline_.scopes[*context.scope].path + "." : "") + std::string(name);
  }

  void declaration(const Context& context) {
    const Prefix before = prefix();
    if (hasAttribute(before, "main")) {
      for (const std::size_t index : before.attributes) {
        if (at_[index + 1].is("main")) file_.mainAttribute = index;
      }
    }
    const bool isDeclaration = syntax::isDeclarationKeyword(at_, at_.position());
    if (at_.at("func") || (context.scope && (at_.at("init") || at_.at("subscript"))))
      return function(before, context);
    if (at_.at("var") || at_.at("let")) return variable(before, context);
    if (at_.at("typealias") || at_.at("associatedtype")) return alias(before, context);
    for (const std::string_view word :
         {"struct", "class", "enum", "actor", "protocol", "extension"}) {
      if (isDeclaration && at_.at(word)) return scope(before, context);
    }
    // Operators at the end of their own declarations do not continue the line.
    if (at_.accept("operator")) {
      while (!at_.peek().startsLine() && !at_.at(";")) at_.next();
      return;
    }
    const TokenRange code{before.start, syntax::codeEnd(at_, at_.position(), CodeKind::Statement)};
    if (!context.scope && !isDeclaration && at_.peek().kind != Token::Kind::Pound)
      file_.statements.push_back(code);
    locals({at_.position(), code.end});
    at_.moveTo(code.end);
  }

  // Finds what is declared differentiable inside code.
  void locals(TokenRange code) {
    for (std::size_t i = code.begin; i < code.end; ++i) {
      if (!at_[i].is("@") || !(at_[i + 1].is("differentiable") || at_[i + 1].is("derivative")))
        continue;
      at_.moveTo(i);
      const Prefix before = prefix();
      if (!at_.at("func")) continue;
      function(before, {std::nullopt, true});
      i = at_.position() - 1;
    }
  }

  void generics(std::vector<std::string>& names, std::vector<Requirement>& requirements) {
    if (!at_.accept("<")) return;
    while (at_.peek().isWord()) {
      if (at_.peek(1).isWord()) at_.next();  // `each T`, `let count`
      names.emplace_back(at_.next().name());
      if (at_.accept(":")) {
        requirements.push_back(
            {Requirement::Kind::Conformance, named(names.back()), readType(at_)});
      }
      if (!at_.accept(",")) break;
    }
    at_.accept(">");
  }

  std::optional<TokenRange> braces() {
    if (!at_.at("{")) return std::nullopt;
    const TokenRange range{at_.position(), at_.after(at_.position())};
    at_.moveTo(range.end);
    return range;
  }

  void scope(const Prefix& before, const Context& context) {
    Scope scope{.parent = context.scope, .file = fileIndex_};
    scope.condition = file_.conditionOf(at_.position());
    const Token& keyword = at_.next();
    if (keyword.is("extension")) {
      scope.kind = Scope::Kind::Extension;
      scope.extended = readType(at_);
      scope.path = pathOf(scope.extended);
    } else {
      if (keyword.is("class") || keyword.is("actor")) scope.kind = Scope::Kind::Class;
      if (keyword.is("protocol")) scope.kind = Scope::Kind::Protocol;
      scope.path = qualified(context, at_.next().name());
      generics(scope.generics, scope.requirements);
      for (const std::size_t word : modifiers(before, "private"))
        file_.privateTypes.push_back(word);
    }
    if (at_.accept(":")) {
      do scope.inherited.push_back(readType(at_));
      while (at_.accept(","));
    }
    readRequirements(at_, scope.requirements);
    if (has(before, "private") || has(before, "fileprivate")) scope.visibility = Visibility::File;
    if (has(before, "public") || has(before, "open") || has(before, "package"))
      scope.visibility = Visibility::Everywhere;
    scope.isMainActor = hasAttribute(before, "MainActor");
    outline_.scopes.push_back(std::move(scope));
    if (const auto members = braces()) {
      declarations({members->begin + 1, members->end - 1}, {outline_.scopes.size() - 1});
      at_.moveTo(members->end);
    }
  }

  void alias(const Prefix& before, const Context& context) {
    const bool isAssociated = at_.next().is("associatedtype");
    Alias alias{qualified(context, at_.next().name()), context.scope, {}, {}};
    std::vector<Requirement> ignored;
    generics(alias.generics, ignored);
    if (at_.accept(":")) {
      do static_cast<void>(readType(at_));
      while (at_.accept(","));
    }
    if (at_.accept("=")) alias.type = readType(at_);
    if (isAssociated) alias.type.reset();
    readRequirements(at_, ignored);
    for (const std::size_t word : modifiers(before, "private")) file_.privateTypes.push_back(word);
    outline_.aliases.push_back(std::move(alias));
  }

  Function start(const Prefix& before, const Context& context) {
    Function function{.file = fileIndex_, .keyword = at_.position(), .scope = context.scope};
    function.privateWords = modifiers(before, "private");
    function.isStatic = has(before, "static") || has(before, "class");
    function.isMutating = has(before, "mutating");
    function.isOverride = has(before, "override");
    function.isMainActor = hasAttribute(before, "MainActor");
    function.isNoDerivative = hasAttribute(before, "noDerivative");
    function.isLocal = context.isLocal;
    return function;
  }

  void parameters(Function& function) {
    if (!at_.at("(")) return;
    const std::size_t end = at_.after(at_.position());
    const bool labelsByName =
        function.kind == Function::Kind::Named || function.kind == Function::Kind::Init;
    at_.next();
    while (at_.position() + 1 < end) {
      while (at_.at("@")) at_.moveTo(syntax::attributeEnd(at_, at_.position()));
      Parameter parameter{.name = std::string(at_.next().name())};
      if (labelsByName || !at_.at(":")) parameter.label = parameter.name;
      if (!at_.at(":")) parameter.name = at_.next().name();
      if (!at_.accept(":")) break;
      parameter.type = readType(at_);
      nameAnonymousTypes(parameter.type, parameter, function);
      parameter.isVariadic = at_.accept("...");
      if (at_.accept("=")) {
        parameter.defaultValue = {at_.position(),
                                  syntax::codeEnd(at_, at_.position(), CodeKind::Argument)};
        at_.moveTo(parameter.defaultValue->end);
      }
      function.parameters.push_back(std::move(parameter));
      if (!at_.accept(",")) break;
    }
    at_.moveTo(end);
  }

  std::string operatorName() {
    std::string name(at_.next().text);
    while (at_.peek().kind == Token::Kind::Operator && at_.peek().isAttached() &&
           !(at_.at("<") && at_.peek(1).isWord())) {
      name += at_.next().text;
    }
    return name;
  }

  void function(const Prefix& before, const Context& context) {
    Function function = start(before, context);
    function.name = at_.next().text;
    if (function.name == "init") {
      function.kind = Function::Kind::Init;
      const bool isFailable = at_.accept("?") || at_.accept("!");
      function.result = isFailable ? named("Optional", {named("Self")}) : named("Self");
    } else if (function.name == "subscript") {
      function.kind = Function::Kind::Subscript;
    } else if (at_.peek().isWord()) {
      function.name = at_.next().name();
    } else {
      function.name = operatorName();
      function.kind = has(before, "prefix")    ? Function::Kind::Prefix
                      : has(before, "postfix") ? Function::Kind::Postfix
                                               : Function::Kind::Infix;
    }
    generics(function.generics, function.requirements);
    parameters(function);
    function.isAsync = at_.accept("async");
    function.isThrowing = at_.accept("throws") || at_.accept("rethrows");
    if (function.isThrowing && at_.at("(")) at_.moveTo(at_.after(at_.position()));
    if (at_.accept("->")) {
      function.resultTokens.begin = at_.position();
      function.result = readType(at_);
      function.resultTokens.end = at_.position();
    }
    readRequirements(at_, function.requirements);
    finish(std::move(function), before);
  }

  void variable(const Prefix& before, const Context& context) {
    const Function common = start(before, context);
    bool isStored = false;
    do {
      Function property = common;
      property.kind = Function::Kind::Property;
      at_.next();
      property.name = at_.peek().name();
      at_.moveTo(at_.after(at_.position()));
      property.result = {Type::Kind::Unknown};
      if (at_.accept(":")) {
        property.resultTokens.begin = at_.position();
        property.result = readType(at_);
        property.resultTokens.end = at_.position();
      }
      if (at_.accept("=")) {
        property.body = {at_.position(),
                         syntax::codeEnd(at_, at_.position(), CodeKind::Initializer)};
        at_.moveTo(property.body->end);
      }
      const Token& accessor = at_[syntax::prefixEnd(at_, at_.position() + 1)];
      isStored = !at_.at("{") || accessor.is("willSet") || accessor.is("didSet");
      property.isStored = isStored;
      finish(std::move(property), before);
    } while (at_.at(","));
    if (isStored && !context.scope)
      file_.globals.push_back({{before.start, at_.position()}, common.keyword});
  }

  void finish(Function function, const Prefix& before) {
    function.signature = {function.keyword, at_.position()};
    if (const auto body = braces()) function.body = body;
    const std::size_t end = at_.position();
    attributes(before, Accessor::Get, function);
    const bool isStorage =
        function.kind == Function::Kind::Property || function.kind == Function::Kind::Subscript;
    const std::optional<TokenRange> body = function.body;
    if (isStorage && body && syntax::opensAccessors(at_, body->begin)) accessors(*body, function);
    outline_.functions.push_back(std::move(function));
    if (body) locals(*body);
    at_.moveTo(end);
  }

  void accessors(TokenRange block, Function& function) {
    function.hasAccessors = true;
    for (at_.moveTo(block.begin + 1); at_.position() + 1 < block.end;
         at_.moveTo(at_.after(at_.position()))) {
      const Prefix before = prefix();
      const std::size_t keyword = at_.position();
      if (at_.at("set")) function.hasSetter = true;
      if (at_.at("get") && has(before, "mutating")) function.isMutating = true;
      if (at_.at("throws")) function.isThrowing = true;
      if (at_.at("async")) function.isAsync = true;
      attributes(before, at_.at("set") ? Accessor::Set : Accessor::Get, function);
      at_.moveTo(keyword);
    }
  }

  Position position(const Function& function) {
    const Token& token = at_.next();
    if (token.is("self")) return selfPosition;
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
      if (function.parameters[i].name == token.name()) return static_cast<Position>(i);
    }
    Position number = newValuePosition;
    std::from_chars(token.text.data(), token.text.data() + token.text.size(), number);
    return number;
  }

  void clauses(std::size_t end, const Function& function, Attribute& attribute) {
    while (at_.position() < end && !at_.at("wrt") && !at_.at("where")) at_.next();
    if (at_.position() < end && at_.accept("wrt") && at_.accept(":")) {
      const bool isList = at_.accept("(");
      do attribute.wrt.push_back(position(function));
      while (isList && at_.accept(","));
      if (isList) at_.accept(")");
    }
    if (at_.position() < end) readRequirements(at_, attribute.requirements);
  }

  // Reads the name after `of:`, such as `Array<T>.subscript(_:).get`.
  void original(Registration& registration) {
    for (;;) {
      if (at_.peek().kind == Token::Kind::Operator) {
        registration.name = operatorName();
      } else if (!registration.name.empty() && (at_.at("get") || at_.at("set"))) {
        registration.namesAccessor = true;
        registration.accessor = at_.next().is("set") ? Accessor::Set : Accessor::Get;
      } else {
        registration.name = at_.next().name();
        for (int depth = 0; (depth > 0 || at_.at("<")) && at_.peek().kind != Token::Kind::End;) {
          const Token& token = at_.next();
          depth += token.is("<") ? 1 : token.is(">") ? -1 : 0;
        }
      }
      if (at_.accept("(")) {
        registration.labels.emplace();
        for (; at_.peek().isWord(); at_.accept(":"))
          registration.labels->emplace_back(at_.next().name());
        at_.accept(")");
      }
      if (!at_.accept(".")) return;
    }
  }

  void attributes(const Prefix& before, Accessor accessor, Function& function) {
    for (const std::size_t index : before.attributes) {
      const std::size_t end = syntax::attributeEnd(at_, index);
      const Attribute bare{.accessor = accessor, .condition = file_.conditionOf(index)};
      at_.moveTo(index + 3);
      if (at_[index + 1].is("differentiable") && !at_.at("_forward")) {
        clauses(end, function, function.attributes.emplace_back(bare));
      } else if (at_[index + 1].is("derivative") && at_.accept("of") && at_.accept(":")) {
        Registration& registration = function.registrations.emplace_back(Registration{bare});
        original(registration);
        clauses(end, function, registration);
      }
    }
  }

  Outline& outline_;
  File& file_;
  std::size_t fileIndex_;
  syntax::Cursor at_;
};

}  // namespace

void addFile(Outline& outline, syntax::Source source, std::string module) {
  const File& file = outline.files.emplace_back(std::move(source), std::move(module));
  Scanner(outline).declarations({0, file.tokens.size() - 1}, {});
}

}  // namespace wrtcheck::gradcheck
