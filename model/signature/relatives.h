#pragma once

#include <vector>

#include "model/signature/site.h"

// Finds the declarations that another one overrides, implements, repeats or names.
namespace wrtcheck::ast {

// Whether `decl` or one of its accessors has `@differentiable`.
[[nodiscard]] bool isMarkedDifferentiable(const Decl& decl);

// The functions that `member` overrides, or restates in a protocol.
[[nodiscard]] std::vector<DeclRef> findOverridden(const Lookup& lookup, const DeclRef& member);

// One for each `@differentiable` requirement of the conformances that `body` states.
[[nodiscard]] std::vector<WitnessSite> findWitnesses(const Lookup& lookup, const DeclRef& body);

// An earlier sibling whose signature is the same once differentiability is erased from both.
[[nodiscard]] std::optional<DeclRef> findEarlierOverload(const Lookup& lookup,
                                                         const DeclRef& function);

[[nodiscard]] RegistrationSite findOriginals(const Lookup& lookup, const DeclRef& function,
                                             const RegistrationAttribute& attribute);

// Members of `type` with this name: its own, else those of the nearest superclass that has any,
// else those of its declared protocols and their extensions.
[[nodiscard]] std::vector<DeclRef> visibleMembers(const Lookup& lookup, const Type& type,
                                                  std::string_view name);

// Whether `type` could have members that the case does not declare and Swift does not synthesize.
[[nodiscard]] bool hasHiddenMembers(const Lookup& lookup, const Type& type);

}  // namespace wrtcheck::ast
