#include "generators/signature/grammar/build.h"

#include <algorithm>
#include <utility>

#include "model/signature/case.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

bool revealedBy(const Type& type, const std::string& parameter) {
  if (const auto* generic = type.as<GenericParameterType>()) return generic->name == parameter;
  if (type.as<MemberType>() != nullptr) return false;
  const std::vector<Type> inner = children(type);
  return std::any_of(inner.begin(), inner.end(),
                     [&](const Type& child) { return revealedBy(child, parameter); });
}

}  // namespace

Type named(std::string name, std::vector<Type> arguments) {
  return DeclaredType{std::move(name), std::move(arguments)};
}

Type variable(std::string name) { return GenericParameterType{std::move(name)}; }

Type memberOf(Type base, std::string_view name) {
  return MemberType{std::move(base), std::string(name)};
}

Type applied(Library library, std::vector<Type> arguments) {
  return LibraryType{library, std::move(arguments)};
}

FunctionType typeOf(const Signature& signature) {
  FunctionType type{.result = signature.result, .effects = signature.effects};
  for (const Parameter& parameter : signature.parameters) type.parameters.push_back(parameter.type);
  return type;
}

Requirement conformance(Type subject, Type constraint) {
  return {Requirement::Kind::Conformance, std::move(subject), std::move(constraint)};
}

Requirement sameType(Type subject, Type constraint) {
  return {Requirement::Kind::SameType, std::move(subject), std::move(constraint)};
}

Expression stubCall() { return {CallExpression{std::string(stubName)}}; }

Expression stubClosure(std::size_t parameters) {
  std::string text = "{ ";
  for (std::size_t i = 1; i <= parameters; ++i) text += i < parameters ? "_, " : "_ in ";
  return {ClosureExpression{{text + std::string(stubName) + "() }"}}};
}

Expression selfValue() { return {NameExpression{"self"}}; }

Expression delegation() { return {Verbatim{"self.init()"}}; }

Body returning(Expression value) { return {{Statement{ReturnStatement{std::move(value)}}}}; }

Body assigningSelf() { return {{Statement{Assignment{selfValue(), stubCall()}}}}; }

Body trapping() { return {{Statement{Expression{CallExpression{"fatalError"}}}}}; }

Decl stubDecl() {
  Signature signature{.generics = {{{"R"}}}, .result = variable("R")};

  return {std::string(stubName), FunctionDecl{std::move(signature), trapping()}};
}

Decl importDecl() { return {std::string(differentiationModule), ImportDecl{}}; }

Decl storedProperty(std::string name, Type type) {
  return {std::move(name), VariableDecl{std::move(type)}};
}

Decl nominalDecl(std::string name, NominalKind kind, std::vector<Type> inherited,
                 std::vector<Decl> members) {
  return {
      std::move(name),
      NominalDecl{.kind = kind, .inherited = std::move(inherited), .members = std::move(members)}};
}

Decl extensionDecl(Type extended, std::vector<Decl> members, std::vector<Type> inherited) {
  return {"", ExtensionDecl{std::move(extended), std::move(inherited), {}, std::move(members)}};
}

Parameter labelled(const std::string& name, Type type) { return {name, name, {std::move(type)}}; }

std::string nthName(std::string_view letters, std::size_t position) {
  std::string name(1, letters[position % letters.size()]);
  return position < letters.size() ? name : name + std::to_string(position / letters.size());
}

std::string parameterName(std::size_t position) { return nthName(parameterLetters, position); }

std::string genericName(std::size_t position) { return nthName(genericLetters, position); }

bool reveals(const Signature& signature, const std::string& parameter) {
  return revealedBy(signature.result, parameter) ||
         std::any_of(signature.parameters.begin(), signature.parameters.end(),
                     [&](const Parameter& each) { return revealedBy(each.type.type, parameter); });
}

}  // namespace wrtcheck::generators
