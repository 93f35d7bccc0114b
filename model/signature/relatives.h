#pragma once

#include <vector>

#include "model/signature/lookup.h"

// Name lookup through superclasses and protocols.
namespace wrtcheck::ast {

// Whether `decl` or one of its accessors has `@differentiable`.
[[nodiscard]] bool isMarkedDifferentiable(const Decl& decl);

// `type` and its superclasses, nearest first.
[[nodiscard]] std::vector<Type> typeAndSuperclasses(const Lookup& lookup, const Type& type);
// The declared protocols that the clauses of those lead to.
[[nodiscard]] std::vector<Type> reachableProtocols(const Lookup& lookup, const Type& type);

// Members of `type` with this name: its own, else those of the nearest superclass that has any,
// else those of its declared protocols and their extensions.
[[nodiscard]] std::vector<DeclRef> visibleMembers(const Lookup& lookup, const Type& type,
                                                  std::string_view name);

// Whether `type` could have members that the case does not declare and Swift does not synthesize.
[[nodiscard]] bool hasHiddenMembers(const Lookup& lookup, const Type& type);

// False for what is private to another file.
[[nodiscard]] bool isVisibleIn(const DeclRef& ref, const SourceFile& file);

}  // namespace wrtcheck::ast
