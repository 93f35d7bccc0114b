#pragma once

#include <vector>

#include "generators/signature/grammar/context.h"

// One production for each Topic. Each returns the declarations under test, and leaves those that
// they lean on in the context's Support.
namespace wrtcheck::generators {

[[nodiscard]] std::vector<ast::Decl> drawFunction(Context& context);
[[nodiscard]] std::vector<ast::Decl> drawMemberOfType(Context& context, MemberKind kind);
[[nodiscard]] std::vector<ast::Decl> drawLocalFunction(Context& context);
[[nodiscard]] std::vector<ast::Decl> drawMisplacedAttribute(Context& context);
[[nodiscard]] std::vector<ast::Decl> drawWithoutImport(Context& context);
[[nodiscard]] std::vector<ast::Decl> drawOverride(Context& context);
[[nodiscard]] std::vector<ast::Decl> drawRequirement(Context& context);
[[nodiscard]] std::vector<ast::Decl> drawFunctionTypeUse(Context& context);
[[nodiscard]] std::vector<ast::Decl> drawConversion(Context& context);
[[nodiscard]] std::vector<ast::Decl> drawOverload(Context& context);
[[nodiscard]] std::vector<ast::Decl> drawDerivative(Context& context);
[[nodiscard]] std::vector<ast::Decl> drawTranspose(Context& context);

}  // namespace wrtcheck::generators
