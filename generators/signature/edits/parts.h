#pragma once

#include <functional>
#include <set>
#include <string>
#include <type_traits>
#include <vector>

#include "model/signature/lookup.h"

// The parts of one declaration, leaving out its members and local declarations. The templates take
// a Decl that is const or not.
namespace wrtcheck::generators {

template <class AnyDecl, class Part>
using PartsOf = std::vector<std::conditional_t<std::is_const_v<AnyDecl>, const Part, Part>*>;

// The types of its values: parameters, then the result, or a variable's type, or a payload.
template <class AnyDecl>
[[nodiscard]] PartsOf<AnyDecl, ast::Type> valueTypes(AnyDecl& decl);
// Its inheritance clause and the bounds of its generic parameters.
template <class AnyDecl>
[[nodiscard]] PartsOf<AnyDecl, std::vector<ast::Type>> constraintLists(AnyDecl& decl);
// Its own `where` clause and those of its attributes.
template <class AnyDecl>
[[nodiscard]] PartsOf<AnyDecl, std::vector<ast::Requirement>> whereClauses(AnyDecl& decl);
// Every type written in it, but for those in Verbatim code.
template <class AnyDecl>
[[nodiscard]] PartsOf<AnyDecl, ast::Type> writtenTypes(AnyDecl& decl);
// Its own attributes and those of its accessors.
template <class AnyDecl>
[[nodiscard]] PartsOf<AnyDecl, std::vector<ast::Attribute>> attributeLists(AnyDecl& decl);
template <class AnyDecl>
[[nodiscard]] PartsOf<AnyDecl, std::vector<ast::WrtEntry>> wrtClauses(AnyDecl& decl);
template <class AnyDecl>
[[nodiscard]] PartsOf<AnyDecl, ast::RegistrationAttribute> registrations(AnyDecl& decl);
template <class AnyDecl>
[[nodiscard]] PartsOf<AnyDecl, ast::Body> bodies(AnyDecl& decl);
// Default values, an initial value, and those of its statements.
template <class AnyDecl>
[[nodiscard]] PartsOf<AnyDecl, ast::Expression> expressions(AnyDecl& decl);

[[nodiscard]] ast::Generics* ownGenerics(ast::Decl& decl);

// Every declaration outside Verbatim code, each before those inside it.
[[nodiscard]] std::vector<ast::DeclRef> allDeclarations(const ast::Case& program);

// The identifiers in the code of `decl`.
[[nodiscard]] std::set<std::string> wordsIn(const ast::Decl& decl);
// Whether `expression` would be valid whatever the types around it.
[[nodiscard]] bool isPlaceholder(const ast::Expression& expression);
[[nodiscard]] bool hasOnlyPlaceholders(const ast::Decl& decl);
// Whether it has `@differentiable`, `@derivative` or `@transpose`.
[[nodiscard]] bool isAttributed(const ast::Decl& decl);
// Whether a protocol of the standard library may be what calls for it.
[[nodiscard]] bool mayWitnessLibrary(const ast::Decl& decl);
[[nodiscard]] bool isKind(const ast::Decl* decl, ast::NominalKind kind);

// Makes a member of a class fit for a struct.
void leaveClass(ast::Decl& decl);

// `type` with `change` applied to each node, innermost first.
[[nodiscard]] ast::Type rewritten(const ast::Type& type,
                                  const std::function<ast::Type(const ast::Type&)>& change);

template <class Element>
void eraseAt(std::vector<Element>& list, std::size_t position) {
  list.erase(list.begin() + static_cast<std::ptrdiff_t>(position));
}

}  // namespace wrtcheck::generators
