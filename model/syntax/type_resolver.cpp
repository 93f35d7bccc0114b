#include "model/syntax/type_resolver.h"

#include <utility>

#include "model/syntax/printer.h"

namespace wrtcheck::syntax {
namespace {

template <class Test>
bool isOrIsInside(const Entity& entity, const Test& test) {
  return test(entity) || (entity.parent != nullptr && isOrIsInside(*entity.parent, test));
}

bool isNameless(const Entity& entity) {
  return isOrIsInside(entity, [](const Entity& each) { return each.nameless; });
}

bool isGeneric(const Entity& entity) {
  return isOrIsInside(entity, [](const Entity& each) { return !each.generics.empty(); });
}

bool isInProtocol(const Entity& entity) {
  return entity.parent != nullptr && entity.parent->kind == Entity::Kind::Protocol;
}

// Whether the tree names `entity` by its declaration, rather than as a member of whatever has it.
bool hasOwnName(const Entity& entity) {
  return entity.kind != Entity::Kind::Implicit && entity.kind != Entity::Kind::Associated;
}

class TypeResolver {
 public:
  TypeResolver(const Scope& scope, NameTable& names) : scope_(scope), names_(names) {}

  ast::Type resolve(const ast::Type& written, TypePosition position);

 private:
  struct Named {
    ast::Type type;
    Entity* entity = nullptr;  // Null for a generic parameter and its members.
  };

  Named name(const ast::Type& written, TypePosition position);
  Named unqualified(const ast::DeclaredType& written, TypePosition position);
  Named qualified(const ast::DeclaredType& written, const ast::Type& parent, TypePosition position);
  Named reference(Entity& entity, const ast::DeclaredType& written,
                  const std::optional<ast::Type>& parent, TypePosition position);
  Named unknown(const ast::DeclaredType& written, const std::optional<ast::Type>& parent = {});
  std::optional<ast::Type> fullName(const Entity& entity);
  std::vector<ast::Type> arguments(const ast::DeclaredType& written);
  [[nodiscard]] bool encloses(const Entity& entity) const;
  [[nodiscard]] bool fitsArguments(const Entity& entity, std::size_t count,
                                   TypePosition position) const;

  const Scope& scope_;
  NameTable& names_;
};

ast::Type TypeResolver::resolve(const ast::Type& written, TypePosition position) {
  if (written.as<ast::DeclaredType>() != nullptr) {
    Named named = name(written, position);
    const bool protocol = named.entity != nullptr && named.entity->kind == Entity::Kind::Protocol;
    if (!protocol || position != TypePosition::Value) return named.type;
    return ast::ExistentialType{{std::move(named.type)}};
  }
  if (const auto* metatype = written.as<ast::Metatype>()) {
    ast::Type instance = resolve(metatype->instance, position);
    // `P.Type` is short for `any P.Type`, not for `(any P).Type`.
    const auto* existential = instance.as<ast::ExistentialType>();
    if (existential == nullptr || metatype->instance.as<ast::ExistentialType>() != nullptr)
      return ast::Metatype{std::move(instance)};
    return ast::ExistentialType{{ast::Metatype{existential->constraints.front()}}};
  }
  const bool constraints =
      written.as<ast::ExistentialType>() != nullptr || written.as<ast::OpaqueType>() != nullptr;
  return ast::mapChildren(written, [&](const ast::Type& child) {
    return resolve(child, constraints ? TypePosition::Constraint : TypePosition::Value);
  });
}

TypeResolver::Named TypeResolver::name(const ast::Type& written, TypePosition position) {
  const auto* named = written.as<ast::DeclaredType>();
  if (named == nullptr) return {resolve(written, position), &names_.entityOf(written, scope_)};
  if (!named->parent) return unqualified(*named, position);
  Entity* library = names_.inLibraryModule(*named, scope_);
  if (library != nullptr && library->library) return reference(*library, *named, {}, position);
  if (library != nullptr && named->name == "Void" && named->arguments.empty()) return {};
  return qualified(*named, *named->parent, position);
}

TypeResolver::Named TypeResolver::unqualified(const ast::DeclaredType& written,
                                              TypePosition position) {
  const Meaning found = names_.find(written.name, scope_);
  if (found.entity == nullptr) {
    return written.arguments.empty() ? Named{ast::GenericParameterType{written.name}}
                                     : unknown(written);
  }
  Entity& entity = *found.entity;
  if (entity.kind == Entity::Kind::Unknown && written.name == "Void" && written.arguments.empty())
    return {};
  if (isNameless(entity)) return unknown(written);
  if (found.context == nullptr) return reference(entity, written, {}, position);

  // An inherited member of a generic class needs the arguments that the subclass gives it.
  const bool direct =
      hasOwnName(entity) && (entity.parent == found.context || !isGeneric(*entity.parent));
  const auto parent = found.context->kind == Entity::Kind::Protocol && !direct
                          ? std::optional<ast::Type>(ast::SelfType{})
                          : fullName(direct ? *entity.parent : *found.context);
  if (!parent || (!direct && !written.arguments.empty())) return unknown(written);
  // A protocol's typealias is read with the innermost type for its `Self`.
  if (direct && isInProtocol(entity) && found.context != &names_.self(scope_))
    return unknown(written);
  if (direct) return reference(entity, written, parent, position);
  return {ast::MemberType{*parent, written.name}, &entity};
}

TypeResolver::Named TypeResolver::qualified(const ast::DeclaredType& written,
                                            const ast::Type& parent, TypePosition position) {
  const Named base =
      name(parent, position == TypePosition::Head ? position : TypePosition::Constraint);
  if (base.type.as<ast::UnknownType>() != nullptr) return unknown(written, base.type);
  Entity* entity = base.entity != nullptr ? &names_.member(*base.entity, written.name) : nullptr;
  if (entity != nullptr && entity->kind == Entity::Kind::Unknown) entity = nullptr;
  if (entity != nullptr && isNameless(*entity)) return unknown(written, base.type);

  // Only the requirements on a generic parameter could tell which protocol's typealias is meant.
  if (entity == nullptr && names_.isProtocolAlias(written.name)) return unknown(written, base.type);

  if (entity != nullptr && hasOwnName(*entity)) {
    const bool spelled =
        base.type.as<ast::DeclaredType>() != nullptr || base.type.as<ast::LibraryType>() != nullptr;
    if (entity->parent == base.entity && spelled)
      return reference(*entity, written, base.type, position);
    if (isInProtocol(*entity) && base.type.as<ast::SelfType>() == nullptr)
      return unknown(written, base.type);
    const auto owner = fullName(*entity->parent);
    const bool own = entity->parent == base.entity && base.type.as<ast::SelfType>() != nullptr;
    // `Self.A` stays as it is written, in a conforming type as in its protocol.
    if (own && written.arguments.empty()) return {ast::MemberType{base.type, written.name}, entity};
    if (owner && (own || !isGeneric(*entity->parent)))
      return reference(*entity, written, owner, position);
  }
  if (!written.arguments.empty()) return unknown(written, base.type);
  return {ast::MemberType{base.type, written.name}, entity};
}

TypeResolver::Named TypeResolver::reference(Entity& entity, const ast::DeclaredType& written,
                                            const std::optional<ast::Type>& parent,
                                            TypePosition position) {
  if (!fitsArguments(entity, written.arguments.size(), position)) return unknown(written, parent);
  if (entity.library) return {ast::LibraryType{*entity.library, arguments(written)}, &entity};
  return {ast::DeclaredType{written.name, arguments(written), parent}, &entity};
}

TypeResolver::Named TypeResolver::unknown(const ast::DeclaredType& written,
                                          const std::optional<ast::Type>& parent) {
  return {ast::UnknownType{print(ast::DeclaredType{written.name, {}, parent}), arguments(written)}};
}

// None if something nearer hides the name that it starts with.
std::optional<ast::Type> TypeResolver::fullName(const Entity& entity) {
  if (entity.library) return *entity.library;
  if (entity.nameless) return std::nullopt;
  if (entity.parent == nullptr) {
    if (names_.find(entity.name, scope_).entity != &entity) return std::nullopt;
    return ast::DeclaredType{entity.name};
  }
  const auto parent = fullName(*entity.parent);
  if (!parent) return std::nullopt;
  if (!hasOwnName(entity)) return ast::MemberType{*parent, entity.name};
  return ast::DeclaredType{entity.name, {}, parent};
}

std::vector<ast::Type> TypeResolver::arguments(const ast::DeclaredType& written) {
  std::vector<ast::Type> resolved;
  resolved.reserve(written.arguments.size());
  for (const ast::Type& each : written.arguments)
    resolved.push_back(resolve(each, TypePosition::Value));
  return resolved;
}

bool TypeResolver::encloses(const Entity& entity) const {
  const auto isEntity = [&](const Entity& each) { return &each == &entity; };
  for (const Scope* scope = &scope_; scope != nullptr; scope = scope->outer) {
    if (scope->type != nullptr && isOrIsInside(*scope->type, isEntity)) return true;
  }
  return false;
}

// Arguments that are left to inference, as in `let a: Array = [1]`, are not known.
bool TypeResolver::fitsArguments(const Entity& entity, std::size_t count,
                                 TypePosition position) const {
  if (count == entity.generics.size() || entity.kind == Entity::Kind::Protocol) return true;
  return count == 0 ? position == TypePosition::Head || encloses(entity) : entity.variadic;
}

}  // namespace

ast::Type resolveType(const ast::Type& written, TypePosition position, const Scope& scope,
                      NameTable& names) {
  return TypeResolver(scope, names).resolve(written, position);
}

}  // namespace wrtcheck::syntax
