#pragma once

#include <optional>
#include <vector>

#include "generators/signature/grammar/scope.h"

namespace wrtcheck::generators {

// The type that members under test belong to.
struct Host {
  ast::NominalKind kind = ast::NominalKind::Struct;
  Standing standing = Standing::Conforming;  // Of `Self`.
  Scope scope{};                             // What its members start from.
  std::optional<Recipe> recipe{};            // Of a type that the case declares.
  ast::Type extended{};                      // Of any other.
  std::vector<ast::Requirement> where{};     // Of the extension.
  bool inBody = false;                       // The members go into a type of their own.

  [[nodiscard]] bool isReference() const {
    return kind == ast::NominalKind::Class || kind == ast::NominalKind::Actor;
  }
};

struct HostNeeds {
  bool stores = false;  // It has to take another stored property.
  bool shared = false;  // Its members have to go into an extension.
};

[[nodiscard]] Host drawHost(Context& context, const HostNeeds& needs = {});

// The declarations that give `members` to `host`.
[[nodiscard]] std::vector<ast::Decl> place(Context& context, const Host& host,
                                           std::vector<ast::Decl> members);

// `Self` in an extension of `host`, in a spelling that is valid in every position.
[[nodiscard]] ast::Type sharedType(Context& context, const Host& host);

// Whether a member is static, mutating and so on.
[[nodiscard]] ast::Modifiers drawReceiver(Context& context, const Host& host);
// `self` as a member with these modifiers sees it.
[[nodiscard]] std::optional<Standing> selfOf(const Host& host, const ast::Modifiers& modifiers);

// Also tells `scope` whether the declaration is public.
[[nodiscard]] ast::Access drawAccess(Context& context, Scope& scope);

}  // namespace wrtcheck::generators
