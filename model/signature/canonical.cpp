#include <algorithm>
#include <tuple>
#include <utility>

#include "model/signature/lookup.h"

namespace wrtcheck::ast {

class Lookup::Canonicalizer {
 public:
  // What to make of a generic type that is named without arguments.
  enum class Unbound : std::uint8_t { OnlyInsideItself, Anywhere };

  Canonicalizer(const Lookup& lookup, Unbound unbound) : lookup_(lookup), unbound_(unbound) {}

  Type run(const Type& type, const DeclRef& place) {
    Type result = visit(type, place);
    return exhausted() ? UnknownType{"a typealias that is circular or too large"} : result;
  }

 private:
  // Typealiases can double a type at each level, so the limit is on their expansion.
  static constexpr std::size_t maxExpandedNodes = 4096;
  static constexpr std::size_t maxAliasDepth = 64;

  [[nodiscard]] bool exhausted() const { return expandedNodes_ > maxExpandedNodes; }

  Type visit(const Type& type, const DeclRef& place) {
    if (exhausted()) return type;
    if (type.as<SelfType>() != nullptr)
      return lookup_.selfType(place).value_or(UnknownType{"Self"});
    if (const auto* library = type.as<LibraryType>();
        library != nullptr && library->arguments.empty()) {
      return bind(type, place);
    }
    Type inner = mapChildren(type, [&](const Type& child) { return visit(child, place); });
    if (const auto* library = inner.as<LibraryType>())
      return LibraryType{library->name, library->arguments};
    if (inner.as<DeclaredType>() != nullptr) return declared(inner, place);
    if (const auto* member = inner.as<MemberType>();
        member != nullptr && member->base.as<GenericParameterType>() == nullptr) {
      const Type nested = DeclaredType{member->name, {}, member->base};
      if (lookup_.declaration(nested) != nullptr) return declared(nested, place);
    }
    return inner;
  }

  Type declared(const Type& type, const DeclRef& place) {
    const DeclaredType& named = *type.as<DeclaredType>();
    const DeclRef* declaration = lookup_.declaration(type);
    if (declaration == nullptr) return UnknownType{named.name, named.arguments};
    const auto* alias = declaration->decl().as<TypeAliasDecl>();
    if (alias == nullptr) return named.arguments.empty() ? bind(type, place) : type;
    if (named.arguments.size() != alias->generics.parameters.size()) return UnknownType{named.name};
    return expand(type, *declaration, place);
  }

  Type expand(const Type& type, const DeclRef& alias, const DeclRef& place) {
    if (aliasDepth_ == maxAliasDepth) {
      expandedNodes_ = maxExpandedNodes + 1;
      return type;
    }
    ++aliasDepth_;
    const Type underlying = visit(alias.decl().as<TypeAliasDecl>()->underlying, alias);
    --aliasDepth_;
    std::vector<Substitution> arguments = lookup_.substitutions(type);
    // A protocol's typealias speaks of whichever type uses it.
    if (const auto self = lookup_.selfType(place))
      arguments.push_back({std::string(selfParameter), *self});
    Type expanded = substitute(underlying, arguments);
    std::ignore =
        contains(expanded, [&](const Type&) { return ++expandedNodes_ > maxExpandedNodes; });
    return expanded;
  }

  Type bind(const Type& type, const DeclRef& place) {
    const std::vector<std::string> names = lookup_.ownParameters(type);
    if (names.empty() || lookup_.nominalKind(type) == NominalKind::Protocol) return type;
    const auto* library = type.as<LibraryType>();
    const auto* named = type.as<DeclaredType>();
    if (unbound_ == Unbound::OnlyInsideItself) {
      const std::vector<std::string> visible = lookup_.genericParameters(place);
      if (std::search(visible.begin(), visible.end(), names.begin(), names.end()) ==
          visible.end()) {
        return UnknownType{library != nullptr ? std::string(name(library->name)) : named->name};
      }
    }
    std::vector<Type> arguments;
    arguments.reserve(names.size());
    for (const std::string& parameter : names)
      arguments.emplace_back(GenericParameterType{parameter});
    if (library != nullptr) return LibraryType{library->name, std::move(arguments)};
    return DeclaredType{named->name, std::move(arguments), named->parent};
  }

  const Lookup& lookup_;
  Unbound unbound_;
  std::size_t expandedNodes_ = 0;
  std::size_t aliasDepth_ = 0;
};

Type Lookup::canonical(const Type& type, const DeclRef& place) const {
  return Canonicalizer(*this, Canonicalizer::Unbound::OnlyInsideItself).run(type, place);
}

Type Lookup::resolveExtended(const DeclRef& extension) const {
  Type type = Canonicalizer(*this, Canonicalizer::Unbound::Anywhere)
                  .run(extension.decl().as<ExtensionDecl>()->extended, extension.parent());
  const auto* existential = type.as<ExistentialType>();
  return existential != nullptr && existential->constraints.size() == 1
             ? existential->constraints.front()
             : type;
}

}  // namespace wrtcheck::ast
