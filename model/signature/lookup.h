#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/signature/case.h"

namespace wrtcheck::ast {

// A declaration in its place. It points into a Case, which must outlive it.
struct DeclRef {
  const SourceFile* file = nullptr;
  std::vector<const Decl*> path{};  // From the top level down to the declaration itself.

  [[nodiscard]] const Decl& decl() const { return *path.back(); }
  // The nominal type or extension that this is a direct member of, or null.
  [[nodiscard]] const Decl* owner() const;
  // The enclosing declaration; its path is empty at the top level.
  [[nodiscard]] DeclRef parent() const;
  [[nodiscard]] DeclRef child(const Decl& member) const;
  bool operator==(const DeclRef&) const = default;
};

inline constexpr std::string_view selfParameter = "Self";

// Equal for types that have the same declaration, whatever their generic arguments.
[[nodiscard]] std::string lookupKey(const Type& type);

using ModuleNames = std::set<std::string, std::less<>>;

// Finds declarations by name. It knows no rule of differentiation: what conforms, and to what
// tangent, is for the model and the reference to work out, each by itself.
class Lookup {
 public:
  explicit Lookup(const Case& program);

  [[nodiscard]] const Case& program() const { return *program_; }

  // The nominal type, protocol or typealias that `type` names, or null.
  [[nodiscard]] const DeclRef* declaration(const Type& type) const;
  // The body of a declared type, then the extensions of a declared or library type, in order.
  [[nodiscard]] std::vector<DeclRef> bodies(const Type& type) const;
  // Those of them that have an inheritance clause.
  [[nodiscard]] std::vector<DeclRef> conformingBodies(const Type& type) const;
  // Members of `bodies(type)` with this name; inherited ones are not included.
  [[nodiscard]] std::vector<DeclRef> members(const Type& type, std::string_view name) const;
  [[nodiscard]] std::vector<DeclRef> globals(std::string_view name) const;

  // The modules whose names `file` sees: its own imports, and what is `@_exported` to it.
  [[nodiscard]] const ModuleNames& imports(const SourceFile& file) const;
  // The modules that any file imports.
  [[nodiscard]] const ModuleNames& allImports() const { return allImports_; }
  // The first of `modules` that is neither in the case nor comes with every toolchain.
  [[nodiscard]] std::optional<std::string> firstUnseen(const ModuleNames& modules) const;

  // The nominal type or protocol whose body or extension `body` is, with its own generic
  // parameters as arguments.
  [[nodiscard]] Type declaredType(const DeclRef& body) const;
  // `Self` in the innermost type around `place`, or in `place` if that is one: `declaredType`,
  // but the generic parameter "Self" in a protocol or its extension.
  [[nodiscard]] std::optional<Type> selfType(const DeclRef& place) const;
  // The kind of `type`, if it is a declared or library nominal type or protocol.
  [[nodiscard]] std::optional<NominalKind> nominalKind(const Type& type) const;

  // `type` without typealiases, sugar and `Self`, and with the arguments that a generic type
  // leaves out inside its own body. A MemberType stays one unless the case declares that member.
  // Circular typealiases and expansions past the size limit give an UnknownType.
  [[nodiscard]] Type canonical(const Type& type, const DeclRef& place) const;
  // The inheritance clause of a type or extension, canonical, with compositions taken apart.
  [[nodiscard]] std::vector<Type> inherited(const DeclRef& body) const;
  // The generic arguments of canonical `type` and its parents, by their parameters' names.
  [[nodiscard]] std::vector<Substitution> substitutions(const Type& type) const;
  [[nodiscard]] std::optional<Type> superclass(const Type& type) const;
  // The declared protocols that the clauses of `body` name, directly or by refinement.
  [[nodiscard]] std::vector<Type> declaredProtocols(const DeclRef& body) const;

  // The generic parameters visible in `place`, outermost first.
  [[nodiscard]] std::vector<std::string> genericParameters(const DeclRef& place) const;
  // Every requirement written on `place` or around it, canonical: `<T: P>`, `where` clauses, those
  // of an extended type, and `Self: P` in a protocol. Nothing is inferred.
  [[nodiscard]] std::vector<Requirement> requirements(const DeclRef& place) const;
  // `written` made canonical, with one requirement for each part of a composition, and a
  // same-type requirement for each primary associated type that is given.
  [[nodiscard]] std::vector<Requirement> canonical(const std::vector<Requirement>& written,
                                                   const DeclRef& place) const;

 private:
  class Canonicalizer;
  void indexTypes(const DeclRef& ref, const std::string& prefix);
  void indexExtension(const DeclRef& ref);
  void indexBody(const DeclRef& body, const std::string& key);
  void indexImports(const Module& module, std::map<std::string, ModuleNames>& exported);
  // What `extension` extends, canonical, with the generic arguments that it leaves out.
  [[nodiscard]] Type resolveExtended(const DeclRef& extension) const;
  // The generic parameters that `type` itself declares.
  [[nodiscard]] std::vector<std::string> ownParameters(const Type& type) const;
  // The declarations whose generic parameters and requirements reach `place`, outermost first.
  [[nodiscard]] std::vector<DeclRef> genericContexts(const DeclRef& place) const;

  const Case* program_;
  std::map<std::string, DeclRef, std::less<>> types_;  // By qualified name.
  std::map<std::string, std::vector<DeclRef>, std::less<>> extensions_;
  std::map<std::string, std::vector<DeclRef>, std::less<>> globals_;
  std::map<std::string, std::vector<DeclRef>, std::less<>> conformingBodies_;
  std::map<std::string, std::vector<DeclRef>, std::less<>> members_;  // By qualified name.
  std::map<const Decl*, Type> extended_;
  std::map<const SourceFile*, ModuleNames> imports_;
  ModuleNames allImports_;
};

}  // namespace wrtcheck::ast
