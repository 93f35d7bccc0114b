#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "oracles/reference/environment.h"

namespace wrtcheck::mangling {

struct Position {
  std::uint32_t depth = 0;
  std::uint32_t index = 0;
};

// Canonical types name generic parameters so that they sort as the compiler sorts them.
[[nodiscard]] ast::Type parameterAt(Position position);
[[nodiscard]] Position positionOf(const ast::GenericParameterType& parameter);

[[nodiscard]] bool isGeneric(const ast::Type& type);

// The module that declares a library or declared type.
[[nodiscard]] std::string moduleOf(const ast::Lookup& lookup, const ast::Type& nominal);
[[nodiscard]] std::string moduleOf(const ast::Lookup& lookup, const ast::DeclRef& place);

// Protocols that leave no trace at run time.
[[nodiscard]] bool isMarker(const ast::Type& protocol);

// Without those that others imply, and in the compiler's order: classes, AnyObject, then protocols
// by module and name.
[[nodiscard]] std::vector<ast::Type> minimalConstraints(const ast::Lookup& lookup,
                                                        const std::vector<ast::Type>& constraints);

// A generic signature as the compiler keeps it: minimal, sorted, and over positions. All members
// may throw Undecidable.
class Generics {
 public:
  // That inside `place`, which may be empty.
  Generics(const ast::Lookup& lookup, const ast::DeclRef& place);
  // That of the derivative for an attribute on `place`.
  Generics(const ast::Lookup& lookup, const ast::DeclRef& place,
           const ast::DifferentiableAttribute& attribute);
  // That of a library type or protocol.
  Generics(const ast::Lookup& lookup, ast::Library library);

  struct Parameter {
    std::string name;  // As written.
    bool pack = false;
  };
  using Level = std::vector<Parameter>;

  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }
  [[nodiscard]] const std::vector<ast::Requirement>& requirements() const { return requirements_; }
  [[nodiscard]] const reference::Environment& environment() const { return environment_; }

  // Whether same-type requirements leave no parameter open.
  [[nodiscard]] bool isConcrete() const;

  // The canonical form of a type that ast::Lookup has made canonical in this place.
  [[nodiscard]] ast::Type adopt(const ast::Type& type) const;
  [[nodiscard]] bool implies(const ast::Requirement& requirement) const;

  // The protocol that first declares this associated type.
  [[nodiscard]] ast::Type protocolOf(const ast::MemberType& member) const;
  // Whether the name alone could stand for the members of several protocols.
  [[nodiscard]] bool isAmbiguous(const ast::MemberType& member) const;

 private:
  void learn(std::vector<ast::Requirement> facts);
  [[nodiscard]] std::vector<ast::Requirement> candidates() const;
  [[nodiscard]] std::vector<ast::Type> protocolsOf(const ast::Type& parameter) const;

  std::vector<Level> levels_;
  std::vector<ast::Substitution> positions_;
  reference::Environment environment_;
  std::vector<ast::Requirement> requirements_;
};

}  // namespace wrtcheck::mangling
