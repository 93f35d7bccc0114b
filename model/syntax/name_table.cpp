#include "model/syntax/name_table.h"

#include <algorithm>
#include <utility>

#include "model/syntax/lexicon.h"
#include "model/syntax/parser.h"

namespace wrtcheck::syntax {
namespace {

// Resolving one inheritance clause can need another; this many at once are not real code.
constexpr std::size_t mostPendingClauses = 32;

constexpr auto libraryAliases = std::to_array<Spelling<ast::Library>>({
    {ast::Library::Float, "Float32"},
    {ast::Library::Double, "Float64"},
    {ast::Library::Float, "CFloat"},
    {ast::Library::Double, "CDouble"},
    {ast::Library::Double, "TimeInterval"},
    {ast::Library::Int32, "CInt"},
});

std::optional<Entity::Kind> entityKind(const ast::Decl& decl) {
  if (const auto* nominal = decl.as<ast::NominalDecl>()) {
    return nominal->kind == ast::NominalKind::Protocol ? Entity::Kind::Protocol
                                                       : Entity::Kind::Nominal;
  }
  if (decl.as<ast::TypeAliasDecl>() != nullptr) return Entity::Kind::Alias;
  if (decl.as<ast::AssociatedTypeDecl>() != nullptr) return Entity::Kind::Associated;
  return std::nullopt;
}

template <class Names>
Entity* entityIn(const Names& names, const std::string& name) {
  const auto found = names.find(name);
  return found != names.end() ? found->second : nullptr;
}

// An extension of a nested type sees the generic parameters of the outer types too.
bool hasGenericParameter(const Entity* type, const std::string& name, const Scope& scope) {
  const bool extension = scope.outer->outer == nullptr;
  for (; type != nullptr; type = extension ? type->parent : nullptr) {
    if (type->generics.contains(name)) return true;
  }
  return false;
}

}  // namespace

NameTable::NameTable(const ast::Module& module) {
  std::vector<const ast::Decl*> extensions;
  for (const ast::SourceFile& file : module.files) {
    for (const ast::Decl& decl : file.declarations) {
      if (decl.as<ast::ExtensionDecl>() != nullptr) extensions.push_back(&decl);
      declare(decl, moduleScope(), globals_, nullptr);
    }
  }
  bindExtensions(std::move(extensions));
}

void NameTable::declare(const ast::Decl& decl, const Scope& scope, Names& names, Entity* parent) {
  const auto kind = entityKind(decl);
  if (!kind) return;
  Entity& entity = add({*kind, decl.name, parent});
  entity.nameless =
      parent != nullptr ? parent->kind == Entity::Kind::Implicit : &names != &globals_;
  if (const auto earlier = names.emplace(decl.name, &entity); !earlier.second) {
    // A protocol's extension may give an associated type a default.
    entity.nameless = true;
    earlier.first->second->nameless |= earlier.first->second->kind != Entity::Kind::Associated;
  }
  if (parent != nullptr) memberNames_.insert(decl.name);
  if (const ast::Generics* generics = ast::genericsOf(decl)) {
    for (const ast::GenericParameter& parameter : generics->parameters) {
      entity.generics.insert(parameter.name);
      entity.variadic |= parameter.pack;
    }
  }
  if (const auto* alias = decl.as<ast::TypeAliasDecl>()) {
    if (parent != nullptr && parent->kind == Entity::Kind::Protocol)
      protocolAliases_.insert(decl.name);
    const Scope* own = &inside(decl, scope);
    const auto* composition = alias->underlying.as<ast::ExistentialType>();
    for (const ast::Type& part :
         composition != nullptr ? composition->constraints : std::vector{alias->underlying}) {
      entity.clauses.push_back({part, own});
    }
  } else if (decl.as<ast::NominalDecl>() != nullptr) {
    declareBody(decl, scopes_.emplace_back(Scope{&scope, &entity}));
  }
}

void NameTable::declareBody(const ast::Decl& decl, Scope& scope) {
  bodies_.emplace(&decl, &scope);
  Entity& type = *scope.type;
  for (const ast::Type& base : *ast::inheritedOf(decl)) type.clauses.push_back({base, &scope});
  for (const ast::Decl& member : *ast::membersOf(decl)) declare(member, scope, type.members, &type);
}

void NameTable::extend(const ast::Decl& extension, Entity& extended) {
  Entity& type = extended.kind == Entity::Kind::Unknown ? add(unknown_) : extended;
  declareBody(extension, scopes_.emplace_back(Scope{&moduleScope(), &type}));
}

// An extension may extend a type that a later one declares, so this goes round until none is left
// whose type has turned up.
void NameTable::bindExtensions(std::vector<const ast::Decl*> extensions) {
  const auto extendedBy = [&](const ast::Decl* decl) -> Entity& {
    Entity* type = &entityOf(decl->as<ast::ExtensionDecl>()->extended, moduleScope());
    for (std::size_t step = 0; step < maxNesting && type->kind == Entity::Kind::Alias; ++step)
      type = bases(*type).size() == 1 ? bases(*type).front() : &unknown_;
    return type->kind == Entity::Kind::Alias ? unknown_ : *type;
  };
  const auto bindIfDeclared = [&](const ast::Decl* decl) {
    Entity& type = extendedBy(decl);
    if (type.kind == Entity::Kind::Unknown || type.kind == Entity::Kind::Implicit) return false;
    extend(*decl, type);
    return true;
  };
  const auto forgetBases = [&] {
    for (Entity& entity : entities_) entity.bases.reset();
  };
  for (std::size_t round = 0; round < maxNesting && std::erase_if(extensions, bindIfDeclared) > 0;
       ++round) {
    forgetBases();
  }
  for (const ast::Decl* decl : extensions) extend(*decl, extendedBy(decl));
  forgetBases();
}

const Scope& NameTable::inside(const ast::Decl& decl, const Scope& outer) {
  if (const auto body = bodies_.find(&decl); body != bodies_.end()) return *body->second;
  const ast::Generics* generics = ast::genericsOf(decl);
  if (generics == nullptr || generics->parameters.empty()) return outer;
  Scope& scope = scopes_.emplace_back(Scope{&outer});
  for (const ast::GenericParameter& each : generics->parameters) scope.generics.insert(each.name);
  return scope;
}

const Scope& NameTable::block(const std::vector<const ast::Decl*>& locals, const Scope& outer) {
  const auto isType = [](const ast::Decl* decl) { return entityKind(*decl).has_value(); };
  if (std::none_of(locals.begin(), locals.end(), isType)) return outer;
  Scope& scope = scopes_.emplace_back(Scope{&outer});
  for (const ast::Decl* decl : locals) declare(*decl, scope, scope.locals, nullptr);
  return scope;
}

Entity& NameTable::library(std::string_view name) {
  auto type = meaning(libraryAliases, name);
  if (!type) type = ast::libraryNamed(name);
  if (!type) return unknown_;
  const std::string spelling(ast::name(*type));
  if (Entity* known = entityIn(library_, spelling)) return *known;

  const auto kind = ast::isProtocol(*type) ? Entity::Kind::Protocol : Entity::Kind::Nominal;
  Entity& entity = add({kind, spelling, nullptr, type});
  for (std::size_t i = 0; !ast::genericParameterName(*type, i).empty(); ++i)
    entity.generics.emplace(ast::genericParameterName(*type, i));
  if (type == ast::Library::Sequence || type == ast::Library::Collection ||
      type == ast::Library::RandomAccessCollection) {
    entity.members.emplace("Element", &add({Entity::Kind::Associated, "Element", &entity}));
  }
  if (type == ast::Library::Collection || type == ast::Library::RandomAccessCollection)
    entity.members.emplace("Index", &add({Entity::Kind::Associated, "Index", &entity}));
  return *library_.emplace(spelling, &entity).first->second;
}

const std::vector<Entity*>& NameTable::bases(Entity& entity) {
  if (entity.bases) return *entity.bases;
  // A clause that depends on itself sees this empty list.
  std::vector<Entity*>& stored = entity.bases.emplace();
  std::vector<Entity*> found;
  ++resolving_;
  for (const Entity::Clause& clause : entity.clauses) {
    if (found.size() == maxNesting) break;
    Entity* base =
        resolving_ > mostPendingClauses ? &unknown_ : &entityOf(clause.written, *clause.scope);
    if (std::find(found.begin(), found.end(), base) == found.end()) found.push_back(base);
  }
  --resolving_;
  return stored = std::move(found);
}

// `entity` and what it inherits from, nearest first.
std::vector<Entity*> NameTable::lineage(Entity& entity) {
  std::vector<Entity*> found{&entity};
  std::set<const Entity*> seen{&entity};
  for (std::size_t next = 0; next < found.size() && found.size() < maxNesting; ++next) {
    for (Entity* base : bases(*found[next])) {
      if (seen.insert(base).second) found.push_back(base);
    }
  }
  return found;
}

Entity* NameTable::declaredMember(Entity& base, const std::string& name) {
  if (Entity* own = entityIn(base.members, name)) return own;
  if (!memberNames_.contains(name)) return nullptr;
  for (const Entity* type : lineage(base)) {
    if (Entity* inherited = entityIn(type->members, name)) return inherited;
  }
  return nullptr;
}

Entity& NameTable::member(Entity& base, const std::string& name) {
  if (Entity* declared = declaredMember(base, name)) return *declared;
  if (base.kind == Entity::Kind::Unknown) return unknown_;
  Entity*& implicit = implicit_[{&base, name}];
  if (implicit == nullptr) implicit = &add({Entity::Kind::Implicit, name, &base});
  return *implicit;
}

bool NameTable::mayHaveTangent(Entity& entity) {
  if (entity.library || entity.kind == Entity::Kind::Implicit) return true;
  const std::vector<Entity*> types = lineage(entity);
  return std::any_of(types.begin(), types.end(), [](const Entity* type) {
    return type->kind == Entity::Kind::Unknown || type->library == ast::Library::Differentiable;
  });
}

Meaning NameTable::find(const std::string& name, const Scope& scope) {
  const bool tangent = name == ast::tangentVector;
  for (const Scope* each = &scope; each->outer != nullptr; each = each->outer) {
    if (Entity* local = entityIn(each->locals, name)) return {local};
    if (each->generics.contains(name) || hasGenericParameter(each->type, name, *each)) return {};
    if (each->type == nullptr) continue;
    if (Entity* declared = declaredMember(*each->type, name)) return {declared, each->type};
    if (tangent && mayHaveTangent(*each->type)) return {&member(*each->type, name), each->type};
  }
  if (Entity* global = entityIn(globals_, name)) return {global};
  // The conformance may come from a `where` clause.
  if (tangent) return {&member(self(scope), name), &self(scope)};
  return {&library(name)};
}

Entity* NameTable::inLibraryModule(const ast::DeclaredType& written, const Scope& scope) {
  const auto* module = written.parent ? written.parent->as<ast::DeclaredType>() : nullptr;
  if (module == nullptr || module->parent || !module->arguments.empty()) return nullptr;
  if (module->name != "Swift" && module->name != ast::differentiationModule) return nullptr;
  return find(module->name, scope).entity == &unknown_ ? &library(written.name) : nullptr;
}

Entity& NameTable::entityOf(const ast::Type& written, const Scope& scope) {
  if (const auto* sugared = written.as<ast::LibraryType>())
    return library(ast::name(sugared->name));
  if (written.as<ast::SelfType>() != nullptr) return self(scope);
  const auto* named = written.as<ast::DeclaredType>();
  if (named == nullptr) return unknown_;
  if (Entity* qualified = inLibraryModule(*named, scope)) return *qualified;
  if (named->parent) return member(entityOf(*named->parent, scope), named->name);
  Entity* entity = find(named->name, scope).entity;
  return entity != nullptr ? *entity : unknown_;
}

Entity& NameTable::self(const Scope& scope) {
  const Scope* each = &scope;
  while (each != nullptr && each->type == nullptr) each = each->outer;
  return each != nullptr ? *each->type : unknown_;
}

}  // namespace wrtcheck::syntax
