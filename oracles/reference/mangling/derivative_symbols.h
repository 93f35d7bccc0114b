#pragma once

#include <vector>

#include "oracles/reference/mangling/derivatives.h"
#include "oracles/reference/mangling/trees.h"

// Each function appends to `symbols`, and may throw Undecidable or SymbolError part of the way.
namespace wrtcheck::mangling {

// The entry points of a function or accessor: two for the designated initializer of a class.
[[nodiscard]] std::vector<Trees::Entity> entitiesOf(const ast::Lookup& lookup,
                                                    const ast::DeclRef& place,
                                                    std::optional<ast::AccessorKind> accessor);

// The witness, the derivatives, the pullback, and the thunks for vtables and for reordering.
void addDerivativeSymbols(const ast::Lookup& lookup, Trees& trees,
                          const Configuration& configuration, std::vector<Symbol>& symbols);

// The thunks that use a global function with fewer differentiable parameters than it declares.
void addSubsetThunks(const ast::Lookup& lookup, Trees& trees, const Configuration& configuration,
                     const ast::FunctionType& wanted, std::vector<Symbol>& symbols);

}  // namespace wrtcheck::mangling
