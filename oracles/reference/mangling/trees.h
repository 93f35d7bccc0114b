#pragma once

#include <map>
#include <optional>
#include <vector>

#include "oracles/reference/mangling/generics.h"
#include "oracles/reference/mangling/mangling.h"
#include "oracles/reference/sil_type.h"

namespace wrtcheck::mangling {

using Tree = const symbols::Node*;

// Builds the trees that the remangler turns into symbols. Types are canonical in the generic
// signature that comes with them. All members may throw Undecidable and SymbolError.
class Trees {
 public:
  Trees(const ast::Lookup& lookup, Spelling spelling) : lookup_(lookup), spelling_(spelling) {}

  [[nodiscard]] symbols::Arena& arena() { return arena_; }
  [[nodiscard]] const Generics& genericsIn(const ast::DeclRef& place);

  // type_trees.cpp
  [[nodiscard]] Tree type(const ast::Type& type, const Generics& generics);
  // What `generics` adds to `outer`, or all of it. Null if that is nothing.
  [[nodiscard]] Tree signature(const Generics& generics, const Generics* outer = nullptr);

  // entity_trees.cpp
  struct Entity {
    ast::DeclRef place;
    std::optional<ast::AccessorKind> accessor{};
    bool allocating = true;  // False for the initializer of a class that is given its object.
  };
  [[nodiscard]] Tree entity(const Entity& entity);

  // sil_trees.cpp
  [[nodiscard]] Tree lowered(const ast::Type& type, const Generics& generics);
  // An escaping closure, with `last` as one more result.
  [[nodiscard]] Tree closure(const reference::SilSignature& signature, const Generics& generics,
                             Tree last = nullptr);

 private:
  // What a function type is the type of.
  enum class Use : std::uint8_t { Value, Variable, Function, Initializer };
  // What only the type of a declaration can have.
  struct Declared {
    bool labelled = false;
    Tree result = nullptr;
  };

  Tree bare(const ast::Type& type, const Generics& generics);
  Tree tuple(const ast::TupleType& tuple, const Generics& generics);
  Tree existential(const std::vector<ast::Type>& constraints, const Generics& generics);
  Tree member(const ast::MemberType& member, const Generics& generics);
  Tree expansion(const ast::PackType& pack, const Generics& generics);
  [[nodiscard]] symbols::Kind functionKind(const ast::FunctionType& function, bool escaping,
                                           bool autoclosure) const;
  Tree function(const ast::FunctionType& function, symbols::Kind kind, const Generics& generics,
                Use use, const Declared& declared);
  Tree parameters(const std::vector<ast::ParameterType>& all, const Generics& generics, Use use,
                  bool labelled);
  Tree parameter(const ast::ParameterType& parameter, const Generics& generics, Use use);
  Tree requirement(const ast::Requirement& requirement, const Generics& generics);

  // nominal_trees.cpp. Without `generics`, a nominal type is left unbound.
  Tree nominal(const ast::Type& type, const Generics* generics);
  Tree impliedNominal(const ast::MemberType& type, const Generics* generics);
  // `extended` as seen from `body`, which is its declaration or an extension.
  Tree context(const ast::DeclRef& body, Tree extended);
  Tree libraryExtension(Tree extended);
  Tree declName(const ast::DeclRef& place, Tree name);
  Tree discriminator(const ast::DeclRef& place);
  void rejectRetroactive(const ast::Type& type);

  Tree declContext(const ast::DeclRef& place);
  Tree functionName(const ast::DeclRef& place);
  Tree labels(const ast::Decl& decl);
  Tree declType(const ast::DeclRef& place);
  Tree declResult(const ast::DeclRef& place, const ast::Type& result, const Generics& generics);
  Tree storage(const ast::DeclRef& place);

  Tree silFunction(const ast::FunctionType& function, bool escaping, const Generics& generics);
  void silParameters(const ast::ParameterType& parameter, const Generics& generics,
                     std::vector<Tree>& parts);
  Tree silValue(symbols::Kind kind, reference::Passing passing, Tree type,
                const ast::ParameterType& flags = {});

  const ast::Lookup& lookup_;
  Spelling spelling_;
  symbols::Arena arena_;
  std::map<const ast::Decl*, Generics> generics_;
};

// The letter that stands for a kind of differentiability.
[[nodiscard]] char codeOf(ast::Differentiability kind);

}  // namespace wrtcheck::mangling
