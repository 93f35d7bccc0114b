#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/signature/attribute.h"

// What the standard library and _Differentiation declare.
namespace wrtcheck::reference {

[[nodiscard]] ast::Requirement conformance(ast::Type subject, ast::Type constraint);
[[nodiscard]] ast::Requirement sameType(ast::Type left, ast::Type right);
// `base.TangentVector`, unreduced.
[[nodiscard]] ast::Type tangentMember(ast::Type base);

// The protocols that `protocol` names in its inheritance clause.
[[nodiscard]] std::vector<ast::Library> refinedBy(ast::Library protocol);
[[nodiscard]] bool declaresAssociatedType(ast::Library protocol, std::string_view name);
// What a conformance of `self` to `protocol` promises about its associated types.
[[nodiscard]] std::vector<ast::Requirement> associatedRequirements(ast::Library protocol,
                                                                   const ast::Type& self);

// What `type` demands of its generic arguments, such as `Element: Hashable` for a Set.
[[nodiscard]] std::vector<ast::Requirement> argumentRequirements(const ast::LibraryType& type);

// The conditions under which `type` conforms to `protocol`; none if it never does.
// Throws Undecidable for the few pairs that are not on record.
[[nodiscard]] std::optional<std::vector<ast::Requirement>> libraryConformance(
    const ast::LibraryType& type, ast::Library protocol);

[[nodiscard]] bool isFloatingPoint(ast::Library type);
[[nodiscard]] bool isInteger(ast::Library type);

// The tangent of an array, `Array<X>.DifferentiableView`, is a member of this name.
inline constexpr std::string_view differentiableView = "DifferentiableView";

}  // namespace wrtcheck::reference
