#pragma once

#include <optional>
#include <string_view>

#include "model/signature/lookup.h"

// What the compiler works out about a declaration before it looks at differentiation.
namespace wrtcheck::reference {

// Whether `@differentiable` and its kin may be used in `file`. Throws Undecidable.
[[nodiscard]] bool importsDifferentiation(const ast::Lookup& lookup, const ast::SourceFile& file);

// The result of a function or subscript, or the type of a variable. Throws Undecidable if that
// is left to inference.
[[nodiscard]] ast::Type writtenResult(const ast::Decl& decl);

[[nodiscard]] bool hasModifier(const ast::Decl& decl, std::string_view modifier);
[[nodiscard]] bool isStorage(const ast::Decl& decl);
[[nodiscard]] bool isSettable(const ast::Decl& storage);
// A static or class member, or an initializer.
[[nodiscard]] bool isCalledOnType(const ast::Decl& decl);
// Directly inside a body of code.
[[nodiscard]] bool isLocal(const ast::DeclRef& place);
[[nodiscard]] bool isRequirement(const ast::DeclRef& place);
// Of a class or an actor.
[[nodiscard]] bool isClassMember(const ast::Lookup& lookup, const ast::DeclRef& place);
// Whether both are members of one nominal type, or both of none.
[[nodiscard]] bool inSameType(const ast::Lookup& lookup, const ast::DeclRef& left,
                              const ast::DeclRef& right);

[[nodiscard]] bool hasOpaqueResult(const ast::Decl& decl);
[[nodiscard]] bool isNonFinalClassInitializer(const ast::Lookup& lookup, const ast::DeclRef& place);
[[nodiscard]] bool returnsDynamicSelf(const ast::Lookup& lookup, const ast::DeclRef& place);

// Never `Default`.
[[nodiscard]] ast::Access formalAccess(const ast::DeclRef& place,
                                       std::optional<ast::AccessorKind> accessor = {});

}  // namespace wrtcheck::reference
