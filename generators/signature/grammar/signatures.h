#pragma once

#include <optional>
#include <vector>

#include "generators/signature/grammar/scope.h"

namespace wrtcheck::generators {

// What else has to be written about a declaration.
enum class Role : std::uint8_t {
  Alone,
  Restated,  // An override or a witness repeats its signature.
  Original,  // A derivative names each of its types.
};

// What the place of a signature allows.
struct SignatureNeeds {
  MemberKind kind = MemberKind::Method;
  Role role = Role::Alone;
  bool mutatesSelf = false;
  bool dynamicSelf = false;  // It is a class's, and may return `Self`.
};

// A signature with what the grammar takes its parameters to be.
struct Draft {
  ast::Signature signature{};
  std::vector<Standing> standings{};  // One for each parameter.
  std::optional<Standing> self{};     // Of an instance member.
};

[[nodiscard]] Draft drawSignature(Context& context, Scope& scope, const SignatureNeeds& needs);

// Moves the generic parameters of `scope` into the draft, and adds a parameter for each that the
// signature does not reveal.
void closeGenerics(const Scope& scope, Draft& draft);

[[nodiscard]] ast::Effects drawEffects(Context& context, const Scope& scope, bool mayRethrow);

// A body that returns a value of `result`.
[[nodiscard]] ast::Body bodyReturning(Context& context, const ast::Type& result);
// A variable with some value of a function type.
[[nodiscard]] ast::VariableDecl drawConstant(Context& context, const ast::Type& type);

}  // namespace wrtcheck::generators
