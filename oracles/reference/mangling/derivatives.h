#pragma once

#include <optional>
#include <vector>

#include "model/signature/verdict.h"
#include "oracles/reference/derivative_type.h"

namespace wrtcheck::mangling {

// One way in which a function of the case is differentiated, with a witness of its own.
struct Configuration {
  ast::DeclRef original;
  ast::Differentiation differentiation;
  // Its `where` clause has the derivative's requirements, in the names of the original.
  ast::DifferentiableAttribute attribute{};
  bool declared = false;  // By `@differentiable` on the original.

  struct Registered {
    ast::DeclRef function;
    reference::LinearMapKind kind;
  };
  std::vector<Registered> registered{};
};

// Those that one site asks for. Throws Undecidable.
[[nodiscard]] std::vector<Configuration> configurationsAt(const ast::Lookup& lookup,
                                                          const ast::Site& site,
                                                          const ast::Legal& legal);

// That of a public stored property, for which the compiler adds an attribute. Throws Undecidable.
[[nodiscard]] std::optional<Configuration> impliedConfiguration(const ast::Lookup& lookup,
                                                                const ast::DeclRef& property);

// The global function that a conversion names, if it names just one.
[[nodiscard]] const ast::Decl* convertedFunction(const ast::Lookup& lookup, const ast::Site& site);

}  // namespace wrtcheck::mangling
