#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/signature/case.h"

namespace wrtcheck::syntax {

struct Scope;

// Something that a type name can stand for.
struct Entity {
  enum class Kind : std::uint8_t {
    Nominal,
    Protocol,
    Alias,
    Associated,
    Implicit,  // A member that nobody declares, such as a synthesized `TangentVector`.
    Unknown,
  };
  struct Clause {
    ast::Type written;
    const Scope* scope;
  };

  Kind kind;
  std::string name;
  Entity* parent = nullptr;
  std::optional<ast::Library> library{};
  std::set<std::string, std::less<>> generics{};
  bool variadic = false;
  // Declared in a body, in an unknown type, or twice; the tree has no way to name it.
  bool nameless = false;
  std::map<std::string, Entity*, std::less<>> members{};
  std::vector<Clause> clauses{};                // What it inherits from, or is an alias of.
  std::optional<std::vector<Entity*>> bases{};  // `clauses`, once resolved.
};

struct Scope {
  const Scope* outer = nullptr;
  Entity* type = nullptr;  // Whose body or extension this is.
  std::set<std::string, std::less<>> generics{};
  std::map<std::string, Entity*, std::less<>> locals{};
};

// What an unqualified name means.
struct Meaning {
  Entity* entity = nullptr;   // Null for a generic parameter.
  Entity* context = nullptr;  // The enclosing type that has it as a member, if any.
};

// The types of a module, and Swift's rules for finding them by name. It is built from the tree
// before that is resolved.
class NameTable {
 public:
  explicit NameTable(const ast::Module& module);

  [[nodiscard]] const Scope& moduleScope() const { return scopes_.front(); }
  // The scope of the signature, clauses and members of `decl`.
  [[nodiscard]] const Scope& inside(const ast::Decl& decl, const Scope& outer);
  // The scope of a block that has these declarations.
  [[nodiscard]] const Scope& block(const std::vector<const ast::Decl*>& locals, const Scope& outer);

  [[nodiscard]] Meaning find(const std::string& name, const Scope& scope);
  // Declared, inherited or else implicit.
  [[nodiscard]] Entity& member(Entity& base, const std::string& name);
  // What `Swift.Float` names; null if `written` does not start with a library module.
  [[nodiscard]] Entity* inLibraryModule(const ast::DeclaredType& written, const Scope& scope);
  [[nodiscard]] Entity& entityOf(const ast::Type& written, const Scope& scope);
  // Whether some protocol has a typealias of this name, other than for its tangent.
  [[nodiscard]] bool isProtocolAlias(const std::string& name) const {
    return name != ast::tangentVector && protocolAliases_.contains(name);
  }
  // The innermost type around `scope`.
  [[nodiscard]] Entity& self(const Scope& scope);

 private:
  using Names = std::map<std::string, Entity*, std::less<>>;

  Entity& add(Entity entity) { return entities_.emplace_back(std::move(entity)); }
  void declare(const ast::Decl& decl, const Scope& scope, Names& names, Entity* parent);
  void declareBody(const ast::Decl& decl, Scope& scope);
  void bindExtensions(std::vector<const ast::Decl*> extensions);
  void extend(const ast::Decl& extension, Entity& extended);
  Entity& library(std::string_view name);
  const std::vector<Entity*>& bases(Entity& entity);
  std::vector<Entity*> lineage(Entity& entity);
  Entity* declaredMember(Entity& base, const std::string& name);
  bool mayHaveTangent(Entity& entity);

  std::deque<Entity> entities_;
  std::deque<Scope> scopes_{Scope{}};
  std::unordered_map<const ast::Decl*, const Scope*> bodies_;
  Names globals_;
  Names library_;
  std::map<std::pair<const Entity*, std::string>, Entity*> implicit_;
  std::set<std::string, std::less<>> memberNames_;  // Spares most names a search of base types.
  std::set<std::string, std::less<>> protocolAliases_;
  Entity unknown_{.kind = Entity::Kind::Unknown, .name = "", .nameless = true};
  std::size_t resolving_ = 0;  // How many calls of `bases` are under way.
};

}  // namespace wrtcheck::syntax
