#pragma once

#include <optional>
#include <vector>

#include "model/signature/lookup.h"

// Finds where a concrete type states a conformance. Types are canonical.
namespace wrtcheck::reference {

struct Conformance {
  std::vector<ast::Requirement> conditions{};  // In terms of the type's own arguments.
  std::optional<ast::DeclRef> body{};          // The type or extension that states it.
};

// None if `type` cannot satisfy `constraint`, which is a protocol, a class or AnyObject.
// Throws Undecidable.
[[nodiscard]] std::optional<Conformance> findConformance(const ast::Lookup& lookup,
                                                         const ast::Type& type,
                                                         const ast::Type& constraint);

// `constraint`, then all that it refines or is restricted to: protocols, a class, AnyObject.
[[nodiscard]] std::vector<ast::Type> impliedConstraints(const ast::Lookup& lookup,
                                                        const ast::Type& constraint);

// `type`, then its superclasses.
[[nodiscard]] std::vector<ast::Type> classChain(const ast::Lookup& lookup, const ast::Type& type);

[[nodiscard]] bool isClassOrActor(const ast::Lookup& lookup, const ast::Type& type);

// A generic parameter, or a member of one at any depth.
[[nodiscard]] bool isTypeParameter(const ast::Type& type);

// Throws Undecidable, naming the culprit, if `type` is or has a type that cannot be seen.
void requireKnown(const ast::Type& type);

}  // namespace wrtcheck::reference
