#pragma once

#include <vector>

#include "generators/signature/grammar/signatures.h"

namespace wrtcheck::generators {

// The inputs that a `wrt:` clause lists, before it is spelled.
struct WrtSelection {
  bool self = false;
  std::vector<std::uint32_t> parameters{};
};

// At least one input, mostly those that conform.
[[nodiscard]] WrtSelection drawSelection(Context& context, const Draft& draft);
// `selection` by names and indices, now and then with a mistake.
[[nodiscard]] std::vector<ast::WrtEntry> drawWrt(Context& context, const Draft& draft,
                                                 const WrtSelection& selection);
[[nodiscard]] ast::Differentiability drawKind(Context& context);

// One `@differentiable` or several, for the declaration that `draft` and `scope` describe.
[[nodiscard]] std::vector<ast::Attribute> drawAttributes(Context& context, const Scope& scope,
                                                         const Draft& draft);

}  // namespace wrtcheck::generators
