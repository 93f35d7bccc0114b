#pragma once

#include "generators/signature/grammar/hosts.h"
#include "generators/signature/grammar/signatures.h"

namespace wrtcheck::generators {

// A function, initializer, property or subscript, with what is needed to put attributes on it.
struct Member {
  ast::Decl decl;
  Scope scope;
  Draft draft;  // Of the getter, for a property or subscript.
};

[[nodiscard]] Member drawFreeFunction(Context& context, Scope scope, Role role);
// May move the members of `host` into its body, if this one cannot stand in an extension.
[[nodiscard]] Member drawMember(Context& context, Host& host, MemberKind kind, Role role);
// A stored property, for a host that `stores`.
[[nodiscard]] Member drawStoredProperty(Context& context, const Host& host, Accessors form);

// Puts `@differentiable` on the member, or on its accessors.
void addAttributes(Context& context, Member& member);

// The setter that goes with a getter: it takes the value first, and returns nothing.
[[nodiscard]] Draft setterOf(const Draft& getter);

// `func name(parameters) -> result`, with a body that fits.
[[nodiscard]] ast::Decl functionDecl(Context& context, std::string name, ast::Signature signature);

}  // namespace wrtcheck::generators
