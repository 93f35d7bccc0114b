#pragma once

#include <optional>
#include <vector>

#include "model/spec/judge.h"

// What `@derivative` and `@transpose` have in common: finding the original.
namespace wrtcheck::spec {

// A registration's checks, and what it registers if they pass.
struct Registration {
  Checks checks;
  std::optional<Callable> original{};
  std::optional<Signature> signature{};  // Of a derivative's original.
  Terms wrt{};
};

// The function that a registration asks for, in the generic context of the registering function.
struct WantedOriginal {
  Term mutating;
  std::vector<ast::ParameterType> parameters;
  ast::Type result;
};

// Adds the checks of `deriv-lookup`, and the original if there is just one.
void lookUpOriginal(const Court& court, TypeEncoder& types, const ast::Site& site,
                    const WantedOriginal& wanted, Registration& registration);

[[nodiscard]] bool isStaticOrInitializer(const ast::Decl& decl);

// The two are types of a derivative's closure, as they are spelled.
[[nodiscard]] Checks linearMapChecks(const Theory& theory, Term written, Term due);
// `clashes` if an earlier one has its original, its kind of closure and its wrt set.
[[nodiscard]] Checks duplicateDerivativeChecks(const Theory& theory, Term clashes);

[[nodiscard]] Registration encodeDerivative(const Court& court, const ast::Site& site);
[[nodiscard]] Registration encodeTranspose(const Court& court, const ast::Site& site);

}  // namespace wrtcheck::spec
